/** How a match ended, and how its series stands, in words. */

import type { Game } from "@/board/game.ts";
import { practiceCauses } from "@/board/practice.ts";
import { isYou, label, type Scene } from "@/board/scene.ts";
import { isClaim } from "@/connection/sealing.ts";
import type { Series, State } from "@/protocol/frames.ts";
import { readable } from "@/ui/terms.ts";
import { count, list } from "@/ui/words.ts";

/** One sentence. */
export function whyItEnded(game: Game, scene: Scene, state: State): string {
  if (!scene.outcome) return "";
  const [{ winner, reason }, { players }] = [scene.outcome, state];
  const loser = winner === null ? null : label(scene, 1 - winner);
  if (isClaim(state)) {
    const who = winner === null ? "both players" : isYou(scene, 1 - winner) ? "you" : loser;
    const claims = new Map([["timeout", `${who} ran out of time`], ["resigned", loser && `${who} resigned`]]);
    const claim = claims.get(reason) ?? `the match ${reason === "aborted" ? "was aborted" : "is over"}`;
    return `The server says that ${claim}. No signed post bears that out.`;
  }
  switch (reason) {
    case "resigned":
      if (loser) return `${loser} resigned${scene.view ? "" : " before the deal"}.`;
      return players.every(Boolean) ? "The room was closed." : "It was closed before an opponent sat down.";
    case "timeout":
      if (state.clock?.days && winner !== null) {
        return `${loser} missed the deadline, and ${
          isYou(scene, winner) ? "you" : label(scene, winner)
        } claimed the win.`;
      }
      return `${loser ?? "Both players"} ran out of time.`;
    case "agreed":
      return `${scene.viewer === null ? "The players" : "You both"} agreed to a draw.`;
    case "aborted":
      return "It counts for neither player.";
    case "spoiled-deck":
      return `${loser} spoiled a deck, so that a card could not be read.`;
    default:
      return game.explainOutcome?.(scene) ?? `${readable(reason)}.`;
  }
}

const PRACTICE_CAUSES = {
  start: "it began from a position",
  hint: "a hint was taken",
  takeback: "a move was undone",
};

/** `Practice: a hint was taken, so it counts in no score.` */
export function whyItIsPractice({ allEvents }: Scene): string {
  const causes = list(practiceCauses(allEvents).map((cause) => PRACTICE_CAUSES[cause]));
  return `Practice: ${causes && `${causes}, so `}it counts in no score.`;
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
