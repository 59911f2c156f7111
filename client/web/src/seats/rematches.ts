/**
 * The terms and the ticket of a rematch. A series keeps its token, so a server could pass an earlier room of it
 * off as the next, with a weaker deal.
 */

import type { Seated, State, Terms } from "@/protocol/frames.ts";
import { findSeat, savedSeats, saveSeat, seatId } from "./saved_seats.ts";
import { rematchTicket, type Seat, type Ticket } from "./ticket.ts";

export const EARLIER_MATCH = "The server names an earlier match as the rematch, so it is not entered.";

/** The terms of the match itself, which a rematch has unless an offer names others. */
export function termsPlayed({ game, options }: Seated, { clock, is_sealed = false }: State): Terms {
  const control: Terms["clock"] = clock &&
    (clock.days ? { days: clock.days } : { seconds: clock.seconds, increment: clock.increment });
  return { game, options, clock: control, sealed: is_sealed };
}

/** Null unless the seat has offered a rematch on other terms than this match's. */
export function termsProposedBy(seat: number, { offers }: State): Terms | null {
  return offers.terms?.[seat] ?? null;
}

export function isTerms(found: unknown): found is Terms {
  const { game, options, sealed } = Object(found);
  return typeof game === "string" && options instanceof Object && typeof sealed === "boolean";
}

/** Call it before the offer is sent. */
export function noteTermsOffered(ticket: Ticket, offered: readonly Terms[]): void {
  const all = [...findSeat(seatId(ticket))?.termsOffered ?? [], ...offered];
  saveSeat(ticket, { termsOffered: [...new Map(all.map((each) => [JSON.stringify(each), each])).values()] });
}

/** The seat's standing offer as the server names it, if the seat did make it. A server could else end its sealing. */
export function believedTerms(ticket: Ticket, seat: Seat, state: State): Terms | undefined {
  const named = termsProposedBy(seat, state);
  // A clock is the server's word in any case, and it rounds one.
  const spell = ({ game, options, sealed }: Terms) =>
    JSON.stringify([game, Object.entries(options).sort(), sealed]);
  const isOwn = named && findSeat(seatId(ticket))?.termsOffered?.map(spell).includes(spell(named));
  // Another copy of an ordinary seat may have made the offer, and believing this one only makes the seat stricter.
  const isStricter = named?.sealed && ticket.mode !== "trusting";
  return isOwn || isStricter ? named : undefined;
}

function nextTicket(ticket: Ticket, room: string): [next: Ticket, leavesSealing: boolean] {
  const { rematchTerms: terms, termsOffered = [] } = findSeat(seatId(ticket)) ?? {};
  const leavesSealing = terms?.sealed === false;
  // An earlier release did not list a series' rooms, whose sealing the player is now leaving too.
  const earlierRooms = ticket.earlierRooms ?? (leavesSealing ? otherFinishedRooms(ticket, room) : undefined);
  const next = rematchTicket({ ...ticket, earlierRooms }, room, terms);
  // A server could drop the terms of a player who has asked to begin sealing, who must then be warned.
  const wantsSealing = !terms && !next.sealed && termsOffered.some(({ sealed }) => sealed);
  return [wantsSealing ? { ...next, sealed: "prefer", isWarned: false } : next, leavesSealing];
}

function otherFinishedRooms({ token, room }: Ticket, next: string): string[] {
  return savedSeats()
    .filter(({ ticket, progress }) => ticket.token === token && progress?.status === "over")
    .map(({ ticket }) => ticket.room)
    .filter((each) => each !== room && each !== next);
}

/** The ticket for the room that a match names as its rematch. Null if that room cannot be one. */
export function ticketForRematch(ticket: Ticket, room: string): Ticket | null {
  const [next] = nextTicket(ticket, room);
  const isWeaker = next.sealed === "require" && findSeat(seatId(next))?.ticket.mode === "ordinary";
  return isWeaker || next.earlierRooms?.includes(room) ? null : next;
}

/** For a rematch that is reached by its address. No scoresheet has warned, and the match before is not known. */
export function ticketForUnseenRematch(ticket: Ticket, room: string): Ticket {
  const [next, leavesSealing] = nextTicket(ticket, room);
  // The player has already come past these rooms, and left their sealing if they had any.
  const passed = leavesSealing ? next.earlierRooms : ticket.earlierRooms;
  const wasSealed = savedSeats().some(({ ticket: { token, mode, room } }) =>
    token === ticket.token && mode === "trusting" && !passed?.includes(room)
  );
  const sealed = wasSealed ? "require" : next.sealed;
  return sealed ? { ...next, sealed, isWarned: false } : next;
}
