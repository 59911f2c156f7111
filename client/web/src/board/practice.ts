/** What has made a match against a rival practice. It is the twin of `duelhall_protocol.events.practice`. */

import type { Event } from "@/protocol/frames.ts";
import { isTakeback } from "./takebacks.ts";

export type PracticeCause = "start" | "hint" | "takeback";

/** A game from another package may have a kind of this name too. */
export function isPracticeEvent({ kind, cause }: Event): boolean {
  return kind === "practice" && (cause === "start" || cause === "hint");
}

/** In the order in which they came. Whatever is before a start position belongs to another match. */
export function practiceCauses(allEvents: readonly Event[]): PracticeCause[] {
  const causes = allEvents.flatMap((event) =>
    isTakeback(event) ? "takeback" : isPracticeEvent(event) ? event.cause as PracticeCause : []
  );
  return [...new Set(causes.slice(Math.max(causes.lastIndexOf("start"), 0)))];
}
