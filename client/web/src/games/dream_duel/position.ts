/** Looks things up in Dream Duel's view and catalogue. */

import type { Scene, Seat } from "@/board/scene.ts";
import type { Catalogue, Place } from "@/protocol/dream_duel_catalogue.ts";
import type { Clash, Lock, Showing, Side, View } from "@/protocol/dream_duel_view.ts";

export type DreamScene = Scene<View, Catalogue>;

export function placeOf(scene: Pick<DreamScene, "catalogue">, card: string): Place {
  return scene.catalogue.places[card] as Place;
}

export function valueOf(scene: DreamScene, card: string, rating: string): number {
  return placeOf(scene, card).ratings[rating] ?? 0;
}

export function sideOf(scene: DreamScene, seat: number): Side {
  return scene.view.sides[seat] as Side;
}

export function showingOf(clash: Clash, seat: number): Showing {
  return clash.cards[seat] as Showing;
}

export function beats(scene: DreamScene, terrain: string): string {
  return scene.catalogue.terrains[terrain]?.beats ?? "";
}

export function beatenBy(scene: DreamScene, terrain: string): string {
  return Object.keys(scene.catalogue.terrains).find((other) => beats(scene, other) === terrain) ?? "";
}

/** The viewer's hand in one rating, the highest first. */
export function handValues(scene: DreamScene, rating: string): number[] {
  return (scene.view.hand ?? []).map((card) => valueOf(scene, card, rating)).sort((a, b) => b - a);
}

export function copiesIn(pile: readonly string[], card: string): number {
  return pile.filter((each) => each === card).length;
}

/** How many copies are still in that player's hand or deck. */
export function copiesLeft(scene: DreamScene, seat: Seat, card: string): number {
  const { claims, discard, retired } = sideOf(scene, seat);
  return placeOf(scene, card).copies - copiesIn([...claims, ...discard, ...retired], card);
}

export function clashesOf(scene: DreamScene): Clash[] {
  return scene.history.flatMap((event) => event.kind === "clash" ? [event.clash as Clash] : []);
}

/** The lock that an action such as `lock quarter spark height` makes. */
export function lockOf(scene: Pick<DreamScene, "catalogue">, action: string): Lock {
  const [, card = "", spark, rating = null] = action.split(" ");
  return { card, spark: !!spark, rating, from_discard: !!spark && placeOf(scene, card).power === "lost" };
}
