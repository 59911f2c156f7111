/** Requests that the server has not answered yet. Each is safe to send any number of times. */

import { isTakeback } from "@/board/takebacks.ts";
import type { Event, Frame, State } from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";
import { randomHex } from "@/random.ts";
import { Failure } from "./failure.ts";

type Ref = Request["ref"];

export class PendingRequests {
  private readonly waiting = new Map<Ref, { request: Request; settle(answer: Frame | Failure): void }>();
  /** The requests that were waiting when a takeback came. */
  private perhapsVoid = new Set<Ref>();

  get requests(): Request[] {
    return [...this.waiting.values()].map(({ request }) => request);
  }

  typeOf(ref: Ref): Request["type"] | undefined {
    return this.waiting.get(ref)?.request.type;
  }

  has(type: Request["type"]): boolean {
    return this.requests.some((request) => request.type === type);
  }

  /** Returns the request as it is to be sent, and its answer. */
  add(bare: Request): [Request, Promise<Frame>] {
    // A counter would restart with each reload, and the server drops a chat line whose ref it has seen.
    const request = { ...bare, ref: randomHex(8) };
    const answer = new Promise<Frame>((resolve, reject) => {
      const settle = (result: Frame | Failure) =>
        result instanceof Failure ? reject(result) : resolve(result);
      this.waiting.set(request.ref, { request, settle });
    });
    return [request, answer];
  }

  settle(ref: Ref, answer: Frame | Failure): void {
    const found = this.waiting.get(ref);
    this.waiting.delete(ref);
    found?.settle(answer);
  }

  /** A state confirms every move up to its `answered`, whichever request it answers. */
  confirmMoves(state: State, newEvents: readonly Event[]): void {
    // A takeback raises `answered` too, so only the server's own answer tells whether the move was made.
    if (newEvents.some(isTakeback)) this.perhapsVoid = new Set(this.waiting.keys());
    for (const request of this.requests) {
      const isPast = request.type === "act" && request.prompt <= state.answered;
      if (isPast && !this.perhapsVoid.has(request.ref)) this.settle(request.ref, state);
    }
  }

  /** Rejects every waiting request, or with `only`, those of one type. */
  failAll(failure: Failure, only?: Request["type"]): void {
    for (const { ref, type } of this.requests) {
      if (type === (only ?? type)) this.settle(ref, failure);
    }
  }
}
