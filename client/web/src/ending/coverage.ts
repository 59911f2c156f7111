/**
 * What a player's notes can prove. This browser knows what its seat did only while it held the seat.
 * `records/notes.py` in the server has the same rules, for `duelhall verify`.
 */

import type { Sighting } from "@/protocol/record.ts";

function isHeld({ since }: Sighting): boolean {
  return since === "held" || since === "rewound";
}

/** For each of the seat's moves, whether the seat was held when it was last shown as newly made. */
export function heldAtEachMove(seen: readonly Sighting[], moves: number): boolean[] {
  const held: boolean[] = [];
  for (const [index, sighting] of seen.entries()) {
    const answered = Math.min(Math.max(sighting.answered, 0), moves);
    held.length = Math.min(held.length, answered);
    while (held.length < answered) held.push(index > 0 && isHeld(sighting));
  }
  return held;
}

/** Whether the seat was held without a break, from before its first move until the end. */
export function wasHeldThroughout(seen: readonly Sighting[]): boolean {
  const playing = seen.filter(({ outcome }) => !outcome).length;
  return playing > 0 && heldUntilTheEnd(seen).length === playing && seen[0]?.answered === 0;
}

/** The sightings that came before the outcome, with no break between them and it. */
export function heldUntilTheEnd(seen: readonly Sighting[]): Sighting[] {
  let [held, atTheEnd]: [Sighting[], Sighting[]] = [[], []];
  let isOver = false;
  for (const sighting of seen) {
    if (!isHeld(sighting)) held = [];
    if (sighting.outcome && !isOver) atTheEnd = [...held];
    isOver = sighting.outcome !== null;
    if (!isOver) held.push(sighting);
  }
  return atTheEnd;
}
