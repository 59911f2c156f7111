/** A seat's requests for a takeback, and its answers to the opponent's. `library/offers.py` is its twin. */

import { isTakeback } from "@/board/takebacks.ts";
import type { State } from "@/protocol/frames.ts";
import { takebackNote } from "@/seats/notes.ts";
import { Failure } from "./failure.ts";
import type { Session } from "./session.ts";

/** The seat whose request stands. */
export function askerIn(state: State | null): number | null {
  return state && !state.outcome ? state.offers.takeback?.[0] ?? null : null;
}

/** Every method rejects with a `Failure` that gives the reason. */
export class Takebacks {
  /** A request or an answer is on its way. */
  isSending = false;

  constructor(private readonly session: Session, private readonly onChange: () => void) {}

  /** A rival agrees at once. A request that crosses with the opponent's move is made afresh. */
  ask(): Promise<void> {
    return this.alone(async () => {
      const { session } = this;
      if (askerIn(session.state) !== null) return;
      if (session.sealed) return await session.sealed.poster.askForTakeback();
      const standing = () => `${this.count} ${session.state?.answered} ${session.connections}`;
      const before = standing();
      while (session.state && !session.state.outcome && askerIn(session.state) === null) {
        const { version } = session.state;
        await this.offer(session.state, session.ticket.seat ?? 0);
        // A request that was sent again may have been declined meanwhile.
        if (session.state.version === version || standing() !== before) return;
      }
    });
  }

  /** It answers only the request that stands now. */
  answer(agrees: boolean): Promise<void> {
    return this.alone(async () => {
      const { session, count } = this;
      const { state, sealed, ticket } = session;
      const asker = askerIn(state);
      if (state && asker !== null && asker !== ticket.seat) {
        if (sealed) await sealed.poster.answerTakeback(agrees, state.version);
        else if (agrees) await this.offer(state, asker);
        else await session.ask({ type: "decline", what: "takeback", version: state.version });
      }
      if (agrees && this.count === count && !session.state?.outcome) {
        throw new Failure("stale_prompt", "The request for a takeback no longer stands.");
      }
    });
  }

  private get count(): number {
    return this.session.history.filter(isTakeback).length;
  }

  private async offer({ answered, version }: State, asker: number): Promise<void> {
    this.session.witness.asks(takebackNote(this.count, asker, answered + 1));
    await this.session.ask({ type: "offer", what: "takeback", version });
  }

  /** Runs one request or answer at a time, and none when a takeback is impossible. */
  private async alone(work: () => Promise<void>): Promise<void> {
    const { features, state, isSending } = this.session;
    const refusal = !features.includes("takeback")
      ? "This server is too old to take a move back."
      : state?.outcome
      ? "The match is over."
      : isSending && "Your move is still on its way.";
    if (refusal) throw new Failure("illegal_action", refusal);
    if (this.isSending) return;
    this.isSending = true;
    try {
      await work();
    } finally {
      this.isSending = false;
      this.onChange();
    }
  }
}
