/** Short ways to read a Splendor Duel view. */

import type { Scene } from "@/board/scene.ts";
import type { Catalogue, Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Price, Side, View } from "@/protocol/splendor_duel_view.ts";

export type SplendorScene = Scene<View, Catalogue>;
/** A number for each kind of token. */
export type Tokens = Record<string, number>;

export const sideOf = (scene: SplendorScene, seat: number) => scene.view.sides[seat] as Side;
export const jewelOf = (scene: SplendorScene, card: string) => scene.catalogue.jewels[card] as Jewel;
export const royalOf = (scene: SplendorScene, royal: string) => scene.catalogue.royals[royal] as Royal;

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

/** What a purchase hands over. `kept` lists the held tokens that the buyer replaces with gold. */
export function payment({ cost, lacking }: Price, kept: readonly string[]): Tokens {
  return { ...minus(minus(cost, lacking), tally(kept)), gold: total(lacking) + kept.length };
}

/** How many tokens a card would still be short of, once these had been gained. */
export function shortfallAfter({ lacking, shortfall }: Price, gained: Tokens): number {
  return Math.max(0, shortfall - (gained.gold ?? 0) - total(lacking) + total(minus(lacking, gained)));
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
