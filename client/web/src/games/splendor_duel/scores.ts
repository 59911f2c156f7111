/** The scoresheet's rows, and how the match ended. */

import type { ScoreRow } from "@/board/game.ts";
import { label } from "@/board/scene.ts";
import type { Side } from "@/protocol/splendor_duel_view.ts";
import { royalOf, sideOf, type SplendorScene, total } from "./position.ts";

export function scoreRows(scene: SplendorScene): ScoreRow[] {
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

export function explainOutcome(scene: SplendorScene): string {
  const { winner = null, reason } = scene.outcome ?? {};
  if (winner === null) return `Nobody bought a card for ${scene.catalogue.stalled_after_turns} turns.`;
  const { progress, colour_points } = sideOf(scene, winner);
  const reached = `${label(scene, winner)} reached`;
  if (reason === "crowns") return `${reached} ${progress.crowns} crowns.`;
  if (reason === "points") return `${reached} ${progress.points} prestige points.`;
  const best = scene.catalogue.colours.find((colour) => colour_points[colour] === progress.colour);
  return `${reached} ${progress.colour} points in ${best}.`;
}
