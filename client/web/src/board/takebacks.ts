/** The history that takebacks leave standing. It is the twin of `duelhall_protocol.events.takebacks`. */

import type { Event } from "@/protocol/frames.ts";

/** A game from another package may have a kind of this name too. */
export function isTakeback(event: Event | undefined): event is Event & { seat: number; events: number } {
  return event?.kind === "takeback" && Number.isInteger(event.events);
}

/** A whole history as it would be if the moves that were taken back had never been made. */
export function standingEvents(events: readonly Event[]): readonly Event[] {
  const standing: Event[] = [];
  for (const event of events) {
    if (isTakeback(event)) standing.splice(Math.max(standing.length - event.events, 0));
    else standing.push(event);
  }
  return standing;
}
