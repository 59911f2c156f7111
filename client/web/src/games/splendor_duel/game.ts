import type { Game, ScoreRow } from "@/board/game.ts";
import { label } from "@/board/scene.ts";
import type { Catalogue } from "@/protocol/splendor_duel_catalogue.ts";
import type { Side, View } from "@/protocol/splendor_duel_view.ts";
import { Board } from "./board.tsx";
import { Legend, Symbols } from "./legend.tsx";
import { nameMove } from "./move_names.ts";
import { royalOf, sideOf, type SplendorScene, total } from "./position.ts";
import { tips } from "./tips.ts";
import { eventText } from "./words.ts";

function scoreRows(scene: SplendorScene): ScoreRow[] {
  const row = (label: string, value: (side: Side) => number): ScoreRow => ({
    label,
    values: [value(sideOf(scene, 0)), value(sideOf(scene, 1))],
  });
  const fromRoyals = (side: Side) =>
    side.royals.reduce((sum, royal) => sum + royalOf(scene, royal).points, 0);
  return [
    row("Cards bought", (side) => side.cards.length),
    row("Crowns", (side) => side.progress.crowns),
    ...scene.catalogue.colours.map((colour) =>
      row(`Points in ${colour}`, (side) => side.colour_points[colour] ?? 0)
    ),
    row("Points in no colour", (side) => side.progress.points - total(side.colour_points) - fromRoyals(side)),
    row("Points from royals", fromRoyals),
    row("Prestige points", (side) => side.progress.points),
  ];
}

function explainOutcome(scene: SplendorScene): string {
  const { winner = null, reason } = scene.outcome ?? {};
  if (winner === null) return `Nobody bought a card for ${scene.catalogue.stalled_after_turns} turns.`;
  const { progress, colour_points } = sideOf(scene, winner);
  const reached = `${label(scene, winner)} reached`;
  if (reason === "crowns") return `${reached} ${progress.crowns} crowns.`;
  if (reason === "points") return `${reached} ${progress.points} prestige points.`;
  const best = scene.catalogue.colours.find((colour) => colour_points[colour] === progress.colour);
  return `${reached} ${progress.colour} points in ${best}.`;
}

export const GAME: Game<View, Catalogue> = {
  Board,
  Legend,
  Symbols,
  tips,
  loadReference: () => import("./reference.tsx"),
  eventText,
  nameMove,
  scoreRows,
  explainOutcome,
};
