/** The page's half of a fair deal: it reveals its entropy for one set of pledges, ever. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { Failure } from "@/connection/failure.ts";
import type { Pledges, State } from "@/protocol/frames.ts";
import type { Seat, Ticket } from "./ticket.ts";

export function pledgeOf(entropy: string): string {
  return bytesToHex(sha256(hexToBytes(entropy)));
}

/** Nothing checks a frame's shape, so a list of pledges may be short, and must not equal a longer one. */
export function areSamePledges(first: Pledges, second: Pledges): boolean {
  return first.server === second.server && [0, 1].every((seat) => first.seats[seat] === second.seats[seat]);
}

function unfairDeal(fault: string): Failure {
  return new Failure(
    "unfair_deal",
    `The server ${fault}, so this deal cannot be trusted. Start a new match.`,
  );
}

function pledgedElsewhere(isDealt: boolean): Failure {
  const begun = "The server says that you began this rematch in another browser or in a terminal.";
  return isDealt
    ? new Failure("dealt_elsewhere", `${begun} If that is so, you can play on here, but not check the deal.`)
    : new Failure("pledged_elsewhere", `${begun} Only that one can finish the deal, so open it there first.`);
}

/** Returns the ticket with the pledges shown, which must be saved before any reveal. */
export function notePledges(ticket: Ticket, seat: Seat, state: State): Ticket {
  const shown = state.pledges;
  const isOwn = shown?.seats[seat] === pledgeOf(ticket.entropy);
  if (!shown || !(isOwn || ticket.isPledgedElsewhere)) {
    const isNewRematch = shown && state.series && !ticket.pledges;
    throw isNewRematch
      ? pledgedElsewhere(state.status !== "waiting")
      : unfairDeal("does not list your pledge");
  }
  if (!isOwn && state.status === "waiting") throw pledgedElsewhere(false);
  const saved = ticket.pledges;
  if (saved && !(ticket.pledgesAreFinal ? areSamePledges(saved, shown) : saved.server === shown.server)) {
    throw unfairDeal("has changed a pledge");
  }
  return {
    ...ticket,
    pledges: shown,
    pledgesAreFinal: ticket.pledgesAreFinal || state.players.every(Boolean),
    isPledgedElsewhere: !isOwn,
  };
}

/** Throws if any of these tickets may have revealed the same entropy for other pledges. */
export function checkOnlyDeal({ entropy, pledges }: Ticket, others: readonly Ticket[]): void {
  const isOtherDeal = (other: Ticket) =>
    other.entropy === entropy && other.pledgesAreFinal && other.pledges &&
    !(pledges && areSamePledges(other.pledges, pledges));
  if (others.some(isOtherDeal)) throw unfairDeal("has asked for your share of the shuffle twice");
}

/**
 * One ticket from two copies of a seat. It forgets nothing of the deal that `saved` knows, since that copy
 * may have sent its pledge or revealed its entropy.
 */
export function mergeTickets(saved: Ticket, given: Ticket): Ticket {
  const { sealed: _, ...merged } = mergeDeals(saved, given);
  // The copy that was here first made the choice, and a later one can only make it stricter.
  const sealed = given.sealed === "require" && !saved.mode ? given.sealed : saved.sealed;
  const [mode, isWarned] = [saved.mode ?? given.mode, saved.isWarned || given.isWarned];
  const earlierRooms = saved.earlierRooms ?? given.earlierRooms;
  const choices = { ...sealed && { sealed }, ...mode && { mode }, ...isWarned && { isWarned } };
  return { ...merged, ...choices, ...earlierRooms && { earlierRooms } };
}

function mergeDeals(saved: Ticket, given: Ticket): Ticket {
  const places = { seat: saved.seat ?? given.seat, invite: given.invite ?? saved.invite };
  if (saved.pledges && saved.isPledgedElsewhere) {
    // Entropy that was revealed for other pledges is known to the server, which chose these afterwards.
    const isSpent = given.pledgesAreFinal && !(given.pledges && areSamePledges(saved.pledges, given.pledges));
    const wasPledged = !isSpent && saved.pledges.seats.includes(pledgeOf(given.entropy));
    return { ...saved, ...places, ...wasPledged && { entropy: given.entropy, isPledgedElsewhere: false } };
  }
  // The player has agreed to take over a rematch, which a copy that has seen no pledges cannot undo.
  if (saved.isPledgedElsewhere && !given.pledges) return { ...saved, ...places };
  // Two copies that each entered a rematch have made different entropy, and only one was pledged.
  const knowsMore = saved.pledges
    ? given.pledgesAreFinal && !saved.pledgesAreFinal && !given.isPledgedElsewhere
    : given.entropy === saved.entropy || (given.pledges && !given.isPledgedElsewhere);
  return { ...knowsMore ? given : saved, ...places };
}
