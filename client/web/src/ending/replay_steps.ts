/** The steps of a finished match. It fetches those around the one that is wanted, a page at a time. */

import { practiceCauses } from "@/board/practice.ts";
import type { Event, ReplayPage, ReplayStep } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";

export interface Cursor {
  viewer: Seat | null;
  step: number;
}

/** Pages are asked for at multiples of this, so that stepping back needs as few as stepping on does. */
const PAGE_STEPS = 32;
/** A board finds the last moves in the events before a step. */
const STEPS_BEHIND = 32;
const STEPS_AHEAD = 16;
const MOST_STEPS_KEPT = 1_000;

export class ReplaySteps {
  /** Both are 0 until the first step has come. */
  length = 0;
  moves = 0;
  /** The first step is a position that practice began with, and no deal. */
  hasStart = false;
  failure: Error | null = null;

  private readonly steps = new Map<string, ReplayStep>();
  private wanted: Cursor | null = null;
  private later: readonly Cursor[] = [];
  private isFetching = false;

  constructor(
    private readonly fetchPage: (viewer: Seat | null, start: number) => Promise<ReplayPage>,
    private readonly onChange: () => void,
  ) {}

  at({ viewer, step }: Cursor): ReplayStep | undefined {
    return this.steps.get(`${viewer} ${step}`);
  }

  /** The events that lead up to a step, its own included. Null until they have all come. */
  historyAt({ viewer, step }: Cursor): Event[] | null {
    const steps = range(Math.max(step - STEPS_BEHIND, 0), step).map((step) => this.at({ viewer, step }));
    return steps.every(Boolean) ? steps.flatMap((step) => step?.events ?? []) : null;
  }

  /**
   * One request is out at a time, so dragging a slider asks only for where it has got to. Null stops. The `later`
   * steps are fetched once each, when nothing else is wanted.
   */
  async want(cursor: Cursor | null, later: readonly Cursor[] = []): Promise<void> {
    [this.wanted, this.later] = [cursor, later];
    if (this.isFetching || this.failure) return;
    this.isFetching = true;
    try {
      for (let next = this.nextToFetch(); next; next = this.nextToFetch()) {
        this.take(next, await this.fetchPage(next.viewer, next.step));
        this.onChange();
      }
    } catch (error) {
      this.failure = error as Error;
      this.onChange();
    }
    this.isFetching = false;
  }

  private nextToFetch(): Cursor | null {
    if (!this.wanted) return null;
    const { viewer, step } = this.wanted;
    const last = Math.max(Math.min(step + STEPS_AHEAD, this.length - 1), 0);
    const near = range(Math.max(Math.min(step, last) - STEPS_BEHIND, 0), last).map((step) => ({
      viewer,
      step,
    }));
    this.later = this.later.filter((cursor) => !this.at(cursor));
    const missing = [...near, ...this.later].find((cursor) => !this.at(cursor));
    return missing ? this.startOfPage(missing) : null;
  }

  private startOfPage({ viewer, step }: Cursor): Cursor {
    const isMissing = (step: number) => !this.at({ viewer, step });
    return { viewer, step: range(step - step % PAGE_STEPS, step).find(isMissing) ?? step };
  }

  private take({ viewer, step }: Cursor, page: ReplayPage): void {
    // The server is still playing through a long match, and goes on when it is asked again.
    if (page.length === null) return;
    if (!page.steps.length) throw new Error("The server has left a part of the match out.");
    [this.length, this.moves] = [page.length, page.moves];
    if (step === 0) this.hasStart = practiceCauses(page.steps[0]?.events ?? []).includes("start");
    page.steps.forEach((each, index) => this.steps.set(`${viewer} ${step + index}`, each));
    for (const oldest of this.steps.keys()) {
      if (this.steps.size > MOST_STEPS_KEPT) this.steps.delete(oldest);
    }
  }
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
