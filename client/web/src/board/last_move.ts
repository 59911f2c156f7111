/** The latest moves in any game's history, in the server's words. */

import type { Event } from "@/protocol/frames.ts";
import { label, type Scene } from "./scene.ts";

/** The events since one player began their latest run of moves, with the effects of those moves. */
export function lastRun(history: readonly Event[]): readonly Event[] {
  let start = history.length;
  for (let index = start - 1; index >= 0; index--) {
    const mover = history[index]?.mover;
    if (mover === undefined) continue;
    if (start < history.length && mover !== history[start]?.mover) break;
    start = index;
  }
  // Release 0.1, and a game from another package, may mark no event as a move.
  return start < history.length ? history.slice(start) : history.slice(-1);
}

/** `Ana built The Great Library with Aqueduct, then took Law.` */
export function lastMoveText(scene: Scene): string {
  const run = lastRun(scene.history);
  const briefs = run.flatMap((event) => typeof event.brief === "string" ? event.brief : []);
  if (!briefs.length) return run[0]?.text ?? "";
  return `${label(scene, run[0]?.mover as number)} ${briefs.join(", then ")}.`;
}
