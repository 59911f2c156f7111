/** Short ways to read a Splendor Duel view. */

import type { Scene } from "@/board/scene.ts";
import type { Catalogue, Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Reserved, Side, View } from "@/protocol/splendor_duel_view.ts";

export type SplendorScene = Scene<View, Catalogue>;
/** A number for each kind of token. */
export type Tokens = Record<string, number>;

export const sideOf = (scene: SplendorScene, seat: number) => scene.view.sides[seat] as Side;
export const jewelOf = (scene: SplendorScene, card: string) => scene.catalogue.jewels[card] as Jewel;
export const royalOf = (scene: SplendorScene, royal: string) => scene.catalogue.royals[royal] as Royal;

/** The colour that a bought card counts as: null for one that has only points, `joker` for an undecided one. */
export function colourOf(scene: SplendorScene, seat: number, card: string): string | null {
  return sideOf(scene, seat).joker_colours[card] ?? jewelOf(scene, card).bonus;
}

/** The entry of a player's reserve that holds this card, if the viewer can see one. */
export function reservationOf(scene: SplendorScene, seat: number, card: string): Reserved | undefined {
  return sideOf(scene, seat).reserve.find((reserved) => reserved.card === card);
}

export function tokenAt({ view, catalogue }: SplendorScene, cell: string): string | null {
  return view.board[catalogue.cells.flat().indexOf(cell)] ?? null;
}

export function total(tokens: Tokens): number {
  return Object.values(tokens).reduce((sum, number) => sum + number, 0);
}

export function tally(kinds: readonly (string | null)[]): Tokens {
  const tokens: Tokens = {};
  for (const kind of kinds) if (kind) tokens[kind] = (tokens[kind] ?? 0) + 1;
  return tokens;
}

export function minus(tokens: Tokens, taken: Tokens): Tokens {
  const left = Object.entries(tokens).map(([kind, number]) => [kind, number - (taken[kind] ?? 0)] as const);
  return Object.fromEntries(left.filter(([, number]) => number > 0));
}

/** How many more crowns earn this player a royal, or null if no more can be earned. */
export function crownsToRoyal(scene: SplendorScene, seat: number): number | null {
  const { crowns } = sideOf(scene, seat).progress;
  const next = scene.catalogue.royal_at_crowns.find((needed) => needed > crowns);
  return next === undefined ? null : next - crowns;
}

/** Negative while the mover has room for more tokens. */
export function excessTokens(scene: SplendorScene): number {
  return total(sideOf(scene, scene.view.mover).tokens) - scene.catalogue.token_limit;
}
