/** Notes what a player was shown and what they sent, to hold against the record afterwards. */

import type { Event, State } from "@/protocol/frames.ts";
import type { Sighting } from "@/protocol/record.ts";
import { dropNotes, dropOldNotes, Journal, type Place, saveDoubt } from "./journal.ts";
import type { Notes, TakebackNote } from "./notes.ts";
import { seatId } from "./saved_seats.ts";
import type { Seat, Ticket } from "./ticket.ts";

export type Since = "held" | "rewound" | "resumed";
type History = Pick<Place, "events" | "checksum">;

const NO_HISTORY: History = { events: 0, checksum: 0 };

export class Witness {
  private readonly journal: Journal;
  private place: Place | null;
  private history = NO_HISTORY;
  private lastSeen = "";

  /** It never throws, and waits for no storage: notes that are lost only leave the match unverifiable. */
  constructor(ticket: Ticket) {
    dropOldNotes(seatId(ticket));
    this.journal = new Journal(seatId(ticket));
    this.place = this.journal.loadPlace();
  }

  /** `events` are those that are new to this visit, which after a rewind is all of them. */
  saw(state: State, seat: Seat, since: Since, events: readonly Event[]): void {
    const { version, view, prompt, answered, outcome } = state;
    const offers_draw = state.offers.draw.includes(seat);
    const sighting: Sighting = { version, view, prompt, answered, outcome, offers_draw };
    const seen = JSON.stringify(sighting);
    if (since !== "held" || seen !== this.lastSeen) this.journal.add(["seen", { ...sighting, since }]);
    this.lastSeen = seen;
    this.history = extended(this.history, events);
    this.journal.savePlace(this.place = { version, answered, ...this.history });
  }

  /** Whether a connection's first state lacks something that was seen, perhaps on an earlier visit. */
  sawBeyond(first: State): boolean {
    if (!this.place) return false;
    const { version, answered, events, checksum } = this.place;
    return first.version < version || first.answered < answered ||
      extended(NO_HISTORY, first.events.slice(0, events)).checksum !== checksum;
  }

  sends(prompt: number, action: string): void {
    this.journal.add(["sent", { prompt, action }]);
  }

  wasRefused(prompt: number, action: string): void {
    this.journal.add(["refused", { prompt, action }]);
  }

  asks(request: "resign" | "draw" | "abort" | TakebackNote): void {
    this.journal.add(["asked", request]);
  }

  doubts(doubt: "rewound" | "moved"): void {
    if (doubt === "rewound") this.history = NO_HISTORY;
    this.journal.add(["doubts", doubt]);
  }

  /** All that this browser has noted of the seat, on any visit. */
  notes(ticket: Ticket): Promise<Notes> {
    return this.journal.read(ticket.isPledgedElsewhere ? [["doubts", "pledged-elsewhere"]] : []);
  }
}

/** The checksum only has to notice an honest server's loss. It is stored, so it must never change. */
function extended(history: History, events: readonly Event[]): History {
  let { checksum } = history;
  for (const { text } of events) {
    for (let index = 0; index < text.length; index++) {
      checksum = Math.imul(checksum, 31) + text.charCodeAt(index) | 0;
    }
  }
  return { events: history.events + events.length, checksum };
}

/** The seat came by a seat link or code, so a move that this browser did not send may be the player's own. */
export function noteImport(ticket: Ticket): void {
  saveDoubt(seatId(ticket), "moved");
}

export function forgetNotes(ticket: Ticket): Promise<void> {
  const forgotten = seatId(ticket);
  return dropNotes((seat) => seat === forgotten);
}
