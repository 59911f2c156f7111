import type { ScoreRow } from "@/board/game.ts";
import { does } from "@/board/scene.ts";
import type { Score } from "@/protocol/seven_wonders_duel_view.ts";
import { cityOf, type WondersScene } from "./position.ts";

const CATEGORIES: Record<keyof Score, string> = {
  blue: "Blue cards",
  green: "Green cards",
  yellow: "Yellow cards",
  purple: "Guilds",
  wonders: "Wonders",
  progress: "Progress tokens",
  coins: "Coins",
  military: "Military",
  total: "Total",
};

export function scoreRows(scene: WondersScene): ScoreRow[] {
  return (Object.keys(CATEGORIES) as (keyof Score)[]).map((key) => ({
    label: CATEGORIES[key],
    values: [cityOf(scene, 0).score[key], cityOf(scene, 1).score[key]],
  }));
}

export function explainOutcome(scene: WondersScene): string {
  const { winner = null, reason, scores = [] } = scene.outcome ?? {};
  if (winner === null) return "A shared victory: the totals are equal, and so are the blue points.";
  const wins = does(scene, winner, "win");
  if (reason === "military") return `${wins} by reaching the capital.`;
  if (reason === "science") return `${wins} with six different science symbols.`;
  const [most, fewest] = [scores[winner], scores[1 - winner]];
  return most === fewest
    ? `${wins} the tie on points from blue cards.`
    : `${wins} on points, ${most} to ${fewest}.`;
}
