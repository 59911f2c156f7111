/** Looks things up in the view and the catalogue. An item is the id of a card, wonder or progress token. */

import type { Scene, Seat } from "@/board/scene.ts";
import type { Card, Catalogue, Effect, Face } from "@/protocol/seven_wonders_duel_catalogue.ts";
import type { City, OwnedWonder, Price, View } from "@/protocol/seven_wonders_duel_view.ts";

export type WondersScene = Scene<View, Catalogue>;

export function faceOf({ catalogue }: WondersScene, item: string): Face & Partial<Card> {
  return catalogue.cards[item] ?? catalogue.wonders[item] ?? catalogue.progress_tokens[item] as Face;
}

export function nameOf(scene: WondersScene, item: string): string {
  return faceOf(scene, item).name;
}

export function cityOf(scene: WondersScene, seat: number): City {
  return scene.view.cities[seat] as City;
}

/** A wonder that has been drafted, with its owner. */
export function ownerOf(
  scene: WondersScene,
  wonder: string,
): (OwnedWonder & { seat: number; city: City }) | undefined {
  return scene.view.cities.flatMap((city, seat) => city.wonders.map((owned) => ({ ...owned, seat, city })))
    .find((owned) => owned.wonder === wonder);
}

/** Only a face-up card and a player's own unbuilt wonder have a price. */
export function priceOf(scene: WondersScene, seat: Seat, item: string): Price | undefined {
  return cityOf(scene, seat).prices[item];
}

export function effectOf(scene: WondersScene, item: string, kind: string): Effect | undefined {
  return faceOf(scene, item).effects.find((effect) => effect.kind === kind);
}

/** The effect of this kind among a player's progress tokens. */
export function tokenEffect(scene: WondersScene, seat: Seat, kind: string): Effect | undefined {
  return cityOf(scene, seat).progress_tokens.map((token) => effectOf(scene, token, kind)).find(Boolean);
}

export function byColour(scene: WondersScene, cards: readonly string[]): string[] {
  return scene.catalogue.colours.flatMap((colour) => ofColour(scene, cards, colour));
}

export function ofColour(scene: WondersScene, cards: readonly string[], colour: string): string[] {
  return cards.filter((card) => faceOf(scene, card).colour === colour);
}

/** The cards that are still to come, or on the table, and that a city's chains make free. */
export function openChains(scene: WondersScene, seat: Seat): string[] {
  const { age, layout } = scene.view;
  const isFaceDown = layout.some((slot) => slot && !slot.card);
  const isTaken = (card: string) =>
    scene.view.discard.includes(card) ||
    scene.view.cities.some((city) => city.cards.includes(card) || city.wonders.some((w) => w.card === card));
  return cityOf(scene, seat).cards.flatMap((card) => faceOf(scene, card).chain_to ?? []).filter((card) => {
    const itsAge = faceOf(scene, card).age ?? 0;
    return itsAge > age || priceOf(scene, seat, card) || (itsAge === age && isFaceDown && !isTaken(card));
  });
}

export function isRecent(scene: WondersScene, item: string): boolean {
  return scene.view.last_moves.some(({ action }) => action.split(" ")[1] === item);
}
