/** A seat as a file, which is the one that `duelhall seat export` writes. A sealed one carries its journal. */

import { cleanCode, socketUrl } from "@/address.ts";
import { Failure } from "@/connection/failure.ts";
import type { Pledges, Terms } from "@/protocol/frames.ts";
import { pledgeOf } from "@/seats/fair_deal.ts";
import { importSeat } from "@/seats/import_seat.ts";
import { isTerms, noteTermsOffered } from "@/seats/rematches.ts";
import { findSeat, seatId } from "@/seats/saved_seats.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { saveAs } from "@/ui/download.ts";
import { Chain, firstHead } from "./chain.ts";
import { BadPost } from "./encoding.ts";
import { type Content, Journal, readContent } from "./journal.ts";
import type { SealedMatch } from "./match.ts";
import type { Poster } from "./poster.ts";

/** Format 3 is for a terminal's seat with a clock of days, which a seat in a room has no need to keep. */
const [SEALED_FORMAT, NEWEST_FORMAT] = [2, 3];
const MOVED = "This seat has been moved to a file, which now has its only secret.";
const NOT_A_SEAT = "That is not a seat's file, or it is damaged. " +
  "Choose the one that “Move this seat” or “duelhall seat export” saved.";

export interface SeatFile {
  ticket: Ticket;
  journal: Content | null;
  termsOffered: Terms[];
  /** It was played by a client that checks the server, or is to be, and no page has had its secret. */
  isChecked: boolean;
}

/** Saves the file, and deletes the secret here. Resolves to a function that saves the file again. */
export async function moveSeatOut(ticket: Ticket, match: SealedMatch, poster: Poster): Promise<() => void> {
  const { journal, latest: { pledges } } = match;
  if (!journal) throw new Failure("halted", "This browser does not have the seat's secret.");
  // From here on nothing is signed, so the file lacks nothing that the server has been sent.
  match.hasMovedOut = true;
  poster.halt(MOVED);
  await journal.confirm().catch(({ message }: Failure) => {
    throw new Failure("halted", `${message} Reload this page.`);
  });
  const text = `${JSON.stringify(fieldsOf(ticket, journal.content, pledges))}\n`;
  const save = () => saveAs(`duelhall-seat-${ticket.room}.json`, text);
  save();
  await journal.delete().catch(() => {
    throw new Failure(
      "halted",
      "The secret could not be deleted here. Delete the file, and reload this page.",
    );
  });
  return save;
}

function fieldsOf(ticket: Ticket, content: Content, pledges: Pledges | null): object {
  const { name, token, entropy, invite, sealed = "prefer" } = ticket;
  const { room, game, options, seat } = content;
  return {
    format: SEALED_FORMAT,
    server: invite ? new URL(".", invite).href.replace(/^http/, "ws") : socketUrl(),
    ...{ name, token, entropy, room, game, options, seat, pledges },
    pledges_are_final: pledges !== null,
    is_pledged_elsewhere: pledges?.seats[seat] !== pledgeOf(entropy),
    sealed,
    mode: "trusting",
    terms_offered: findSeat(seatId(ticket))?.termsOffered ?? [],
    sealed_journal: content,
  };
}

/** Throws a `Failure` that says what is wrong with it. */
export function readSeatFile(text: string): SeatFile {
  const fields = Object(parsed(text));
  const {
    format,
    name,
    token,
    entropy,
    seat = null,
    pledges = null,
    sealed,
    mode,
    terms_offered: termsOffered = [],
  } = fields;
  if (format > NEWEST_FORMAT) {
    throw new Failure("bad_file", "That seat was saved by a newer Duelhall than this.");
  }
  const room = typeof fields.room === "string" && cleanCode(fields.room);
  const isWhole = format >= 1 && typeof name === "string" && [0, 1, null].includes(seat) &&
    typeof token === "string" && typeof entropy === "string" && /^[0-9a-f]{64}$/.test(entropy) &&
    (pledges === null || Array.isArray(pledges.seats)) && Array.isArray(termsOffered) &&
    termsOffered.every(isTerms);
  const journal = fields.sealed_journal ? readContent(fields.sealed_journal) : null;
  const isSound = journal
    ? journal.room === room && journal.seat === seat && isChain(journal)
    : !fields.sealed_journal;
  if (!(room && isWhole && isSound)) throw new Failure("bad_file", NOT_A_SEAT);
  const isSealed = journal || mode === "sealed" || mode === "trusting";
  const ticket: Ticket = {
    ...{ room, name, token, entropy, seat, pledges, invite: null },
    pledgesAreFinal: fields.pledges_are_final === true,
    isPledgedElsewhere: fields.is_pledged_elsewhere === true,
    ...(sealed || isSealed) && { sealed: sealed === "require" ? "require" : "prefer" },
    ...isSealed ? { mode: "trusting" } : mode === "ordinary" && { mode },
  };
  return {
    ticket,
    journal,
    termsOffered,
    isChecked: journal ? mode === "sealed" : !mode && sealed === "require",
  };
}

/** Returns the ticket to use. Rejects with a `Failure` if the journal cannot be stored. */
export async function adoptSeatFile({ ticket, journal, termsOffered }: SeatFile): Promise<Ticket> {
  if (journal) await Journal.adopt(seatId(ticket), journal);
  const imported = importSeat(ticket);
  if (termsOffered.length) noteTermsOffered(imported, termsOffered);
  return imported;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A stored journal's signatures are not checked again, so a file's are checked before it is stored. */
function isChain(content: Content): boolean {
  const chain = new Chain(firstHead(content));
  try {
    for (const post of content.posts) chain.add(post);
    return true;
  } catch (error) {
    if (error instanceof BadPost) return false;
    throw error;
  }
}
