/** How a match ended, and how its series stands, in words. */

import type { Game } from "@/board/game.ts";
import { label, type Scene } from "@/board/scene.ts";
import type { Series, State } from "@/protocol/frames.ts";
import { readable } from "@/ui/terms.ts";
import { count } from "@/ui/words.ts";

/** One sentence. */
export function whyItEnded(game: Game, scene: Scene, players: State["players"]): string {
  if (!scene.outcome) return "";
  const { winner, reason } = scene.outcome;
  const loser = winner === null ? null : label(scene, 1 - winner);
  switch (reason) {
    case "resigned":
      if (loser) return `${loser} resigned${scene.view ? "" : " before the deal"}.`;
      return players.every(Boolean) ? "The room was closed." : "It was closed before an opponent sat down.";
    case "timeout":
      return `${loser ?? "Both players"} ran out of time.`;
    case "agreed":
      return `${scene.viewer === null ? "The players" : "You both"} agreed to a draw.`;
    case "aborted":
      return "It counts for neither player.";
    default:
      return game.explainOutcome?.(scene) ?? `${readable(reason)}.`;
  }
}

/** `You lead the series 2–1, with 1 draw.` */
export function seriesScore(scene: Scene, { wins, draws }: Series): string {
  const leader = wins[0] > wins[1] ? 0 : 1;
  const standing = wins[0] === wins[1]
    ? "The series is level at"
    : `${label(scene, leader)} ${leader === scene.viewer ? "lead" : "leads"} the series`;
  const score = `${Math.max(...wins)}–${Math.min(...wins)}`;
  return `${standing} ${score}${draws ? `, with ${count(draws, "draw")}` : ""}.`;
}
