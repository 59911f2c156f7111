/** Takes up a sealed seat. This is what the page fetches for one, with `import()`. */

import { Failure } from "@/connection/failure.ts";
import type { Seal, Seated } from "@/protocol/frames.ts";
import { saveSeat, seatId } from "@/seats/saved_seats.ts";
import { openJournals } from "@/seats/sealed_database.ts";
import type { Seat, Ticket } from "@/seats/ticket.ts";
import { isSigned } from "./chain.ts";
import { SIZE } from "./encoding.ts";
import { DAMAGED, Journal, type Settings, UNWRITABLE } from "./journal.ts";
import { SealedMatch } from "./match.ts";
import { Secret } from "./secret.ts";

export { Poster } from "./poster.ts";
export { checkSealedRecord, ownPostsOf } from "./record_checks.ts";
export { adoptSeatFile, moveSeatOut, readSeatFile } from "./seat_file.ts";

/** The first signature and the first check each build a table, which the deal need not wait for. */
export function warmUp(): void {
  const [secret, head] = [new Secret(new Uint8Array(SIZE)), new Uint8Array(SIZE)];
  isSigned(secret.publicKey, head, secret.sign(head));
  openJournals().catch(() => {});
}

/** `seal` is from the first state that has one. A match that has no journal is halted, and says why. */
export async function openMatch(
  ticket: Ticket,
  seat: Seat,
  seated: Seated,
  seal?: Seal,
): Promise<SealedMatch> {
  const { room, game, options } = seated;
  const settings: Settings = { room, seat, game, rules: seal?.rules ?? 1, options };
  // Whichever copy of the seat posts the `hello` makes the secret.
  const isNew = !ticket.mode && seal?.after === 0 && !seal.posts.some(([by]) => by === seat);
  try {
    const journal = await Journal.open(seatId(ticket), isNew ? settings : null);
    const { content } = journal;
    if (content.room !== room || content.seat !== seat) throw new Failure("halted", DAMAGED);
    // The journal is written before the mode, so a saved mode with no journal means that it is lost.
    if (!saveSeat({ ...ticket, seat, mode: "trusting" }) && !ticket.mode) {
      throw new Failure("halted", UNWRITABLE);
    }
    return new SealedMatch({
      ...settings,
      game: content.game,
      rules: content.rules,
      options: content.options,
    }, journal);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const match = new SealedMatch(settings, null);
    match.halt(error.message);
    return match;
  }
}
