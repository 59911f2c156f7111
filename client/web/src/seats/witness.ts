/** Notes what a player was shown and what they sent, to hold against the record afterwards. */

import type { State } from "@/protocol/frames.ts";
import type { Testimony } from "@/protocol/record.ts";
import type { Seat, Ticket } from "./ticket.ts";

export type Since = "held" | "rewound" | "resumed";
type Notes = Required<Omit<Testimony, "seat" | "pledges">>;

export class Witness {
  readonly notes: Notes = { seen: [], sent: [], refused: [], asked: [], doubts: [] };

  /** It never rejects: notes that cannot be read only leave the match unverifiable. */
  static open(_ticket: Ticket): Promise<Witness> {
    return Promise.resolve(new Witness());
  }

  saw(state: State, seat: Seat, since: Since): void {
    const { version, view, prompt, answered, outcome } = state;
    const offers_draw = state.offers.draw.includes(seat);
    this.notes.seen.push({ version, view, prompt, answered, outcome, offers_draw, since });
  }

  /** Whether this state comes before the last one that was seen, perhaps on an earlier visit. */
  sawBeyond(state: State): boolean {
    const last = this.notes.seen.at(-1);
    return last !== undefined && (state.version < last.version || state.answered < last.answered);
  }

  sends(prompt: number, action: string): void {
    this.notes.sent.push({ prompt, action });
  }

  wasRefused(prompt: number, action: string): void {
    this.notes.refused.push({ prompt, action });
  }

  asks(ending: "resign" | "draw" | "abort"): void {
    this.notes.asked.push(ending);
  }

  doubts(doubt: "rewound" | "moved"): void {
    this.notes.doubts.push(doubt);
  }
}
