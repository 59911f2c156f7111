/** Shows moves one at a time. A computer answers within a tenth of a second, which would hide the move before. */

import type { Event, State } from "@/protocol/frames.ts";

/** With more than this waiting, the oldest are skipped, so that the board is never far behind the match. */
const MOST_WAITING = 4;

export interface Position {
  state: State;
  history: readonly Event[];
}

export class Pacer {
  private waiting: Position[] = [];
  private heldUntil = 0;

  constructor(public shown: Position) {}

  /**
   * Takes the latest position, and moves on as far as `now` allows. `holdMs` says how long a position should
   * stay. Returns the milliseconds until it should be called again, or null if nothing is waiting.
   */
  update(latest: Position, now: number, holdMs: (position: Position) => number): number | null {
    // A state with no events, such as an offer's, is the same position.
    if (latest.history !== (this.waiting.at(-1) ?? this.shown).history) this.waiting.push(latest);
    else if (this.waiting.length) this.waiting.splice(-1, 1, latest);
    else this.shown = latest;
    this.waiting = this.waiting.slice(-MOST_WAITING);

    while (this.waiting.length && (now >= this.heldUntil || holdMs(this.shown) === 0)) {
      this.shown = this.waiting.shift() as Position;
      this.heldUntil = now + holdMs(this.shown);
    }
    return this.waiting.length ? this.heldUntil - now : null;
  }
}
