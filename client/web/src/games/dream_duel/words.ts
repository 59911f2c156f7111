/** Dream Duel in sentences. */

import { label, type Seat, whoseInSentence } from "@/board/scene.ts";
import type { Clash, Lock } from "@/protocol/dream_duel_view.ts";
import { optionWords } from "@/ui/terms.ts";
import { capitalised, count, list } from "@/ui/words.ts";
import {
  beatenBy,
  beats,
  copiesIn,
  type DreamScene,
  handValues,
  placeOf,
  showingOf,
  sideOf,
  valueOf,
} from "./position.ts";

export const FICTION = "The places are imaginary, and their ratings are fictional.";

export function editionOf({ catalogue: { edition = "1" } }: DreamScene): string {
  return optionWords("dream-duel", "edition", edition).term;
}

export function powerText(scene: DreamScene, card: string): string {
  return scene.catalogue.powers[placeOf(scene, card).power ?? ""]?.text ?? "";
}

/** `in your hand`, or in a replay, `in Ana's hand`. */
export function inHand(scene: DreamScene): string {
  return `in ${whoseInSentence(scene, scene.near)} hand`;
}

/** `Age 3, Height 4, Grandeur 2, Legend 3`. */
export function describeRatings(scene: DreamScene, card: string): string {
  const { ratings } = placeOf(scene, card);
  return Object.entries(ratings).map(([rating, value]) => `${capitalised(rating)} ${value}`).join(", ");
}

export function describeCard(scene: DreamScene, card: string): string {
  const { name, terrain, power } = placeOf(scene, card);
  const effect = power ? `${capitalised(power)}: ${powerText(scene, card)}` : "No power.";
  return `${name}, ${capitalised(terrain)}. ${describeRatings(scene, card)}. ${effect}`;
}

export function describeTerrain(scene: DreamScene, terrain: string): string {
  const [weaker, stronger] = [beats(scene, terrain), beatenBy(scene, terrain)].map(capitalised);
  return `It gets +1 against ${weaker}, and ${stronger} gets +1 against it.`;
}

export function describeCycle(scene: DreamScene): string {
  const terrains = Object.keys(scene.catalogue.terrains);
  return list(terrains.map((name) => `${capitalised(name)} beats ${capitalised(beats(scene, name))}`));
}

export function previewCall(scene: DreamScene, rating: string): string {
  const values = handValues(scene, rating);
  const best = new Set(scene.view.hand?.filter((card) => valueOf(scene, card, rating) === values[0]));
  const names = [...best].map((card) => placeOf(scene, card).name);
  const advice = names.length > 2 ? "" : ` Your best ${names.length > 1 ? "are" : "is"} ${list(names)}.`;
  return `Call ${capitalised(rating)}. Your cards have ${list(values.map(String))}.${advice}`;
}

export function previewLock(scene: DreamScene, { card, spark, rating }: Lock): string {
  const { name, terrain, power } = placeOf(scene, card);
  const used = rating ?? scene.view.called ?? "";
  const start = `Lock ${name} (${capitalised(used)} ${valueOf(scene, card, used)})`;
  if (!spark) return `${start} with no Spark. ${describeTerrain(scene, terrain)}`;
  const effect = rating
    ? `Its ${capitalised(rating)} counts in place of its ${capitalised(scene.view.called ?? "")}.`
    : `${capitalised(power ?? "")}: ${powerText(scene, card)}`;
  return `${start} with ${sideOf(scene, scene.near).sparks > 1 ? "a" : "your last"} Spark. ${effect}`;
}

/** Why the server lists no way to play this card from the hand with a Spark. */
export function whyNoSpark(scene: DreamScene, card: string): string {
  const { name, power } = placeOf(scene, card);
  if (!power) return `${name} has no power, so it takes no Spark.`;
  if (!sideOf(scene, scene.near).sparks) return `You have no Spark left for ${capitalised(power)}.`;
  if (power === "twin") return `Twin needs a second ${name} in your hand.`;
  return `${capitalised(power)} works only on a copy in your discard.`;
}

/** Where a card that was shown has gone. */
export function fateOf(scene: DreamScene, clash: Clash, seat: number): string {
  const { card, spark } = showingOf(clash, seat);
  if (clash.winner === seat) return "Claimed";
  return spark && placeOf(scene, card).power === "lost" ? "Retired" : "Discarded";
}

/** `Coast beats Castle`, or null if neither card gained by its terrain. */
export function terrainWin(scene: DreamScene, clash: Clash): string | null {
  const gainer = clash.cards.find((showing) => showing.terrain_bonus);
  const terrain = gainer && placeOf(scene, gainer.card).terrain;
  return terrain ? `${capitalised(terrain)} beats ${capitalised(beats(scene, terrain))}` : null;
}

export function describeClash(scene: DreamScene, clash: Clash): string {
  const { number, winner, veiled } = clash;
  const totals = clash.cards.map(({ total }) => total).sort((a, b) => b - a).join(" to ");
  if (veiled) return `Veiled turned clash ${number} into a draw, at ${totals}.`;
  if (winner === null) return `Clash ${number} was a draw, ${totals}.`;
  const { name } = placeOf(scene, showingOf(clash, winner).card);
  return `${label(scene, winner)} won clash ${number}, ${totals}, and claimed ${name}.`;
}

/** It is read from the position and not from the history, because the players lock in either order. */
export function lastMove(scene: DreamScene): string {
  const { called, caller, lock, last_clash: clash, sides } = scene.view;
  if (!called) return clash ? describeClash(scene, clash) : "The cards are dealt.";
  if (lock) {
    const source = lock.from_discard ? " from the discard" : "";
    const rating = lock.rating ? `, using ${capitalised(lock.rating)}` : "";
    const spark = lock.spark ? " with a Spark" : "";
    return `${label(scene, scene.near)} locked ${placeOf(scene, lock.card).name}${source}${spark}${rating}.`;
  }
  const call = `${label(scene, caller)} called ${capitalised(called)}`;
  const locker = sides.findIndex((side) => side.locked);
  if (locker < 0) return `${call}.`;
  return `${call}${locker === caller ? " and" : `. ${label(scene, locker)}`} locked a card.`;
}

export function hint({ view }: DreamScene): string {
  if (view.called) return `Lock a card in secret. The higher ${capitalised(view.called)} total wins.`;
  return view.barred
    ? `Call any rating but ${capitalised(view.barred)}.`
    : "Call a rating in which you hold a high card.";
}

export function describeSide(scene: DreamScene, seat: Seat): string {
  const { claims, sparks, discard, retired } = sideOf(scene, seat);
  return `${claims.length} of ${scene.catalogue.claims_to_win} claims, ${count(sparks, "Spark")}, ` +
    `${discard.length} in the discard${retired.length ? `, ${retired.length} retired` : ""}`;
}

/** `Fog Bazaar ×2 and Sister Keeps`. Empty for a player with no claim. */
export function describeClaims(scene: DreamScene, seat: Seat): string {
  const { claims } = sideOf(scene, seat);
  const copies = (card: string) => copiesIn(claims, card) > 1 ? ` ×${copiesIn(claims, card)}` : "";
  return list([...new Set(claims)].map((card) => placeOf(scene, card).name + copies(card)));
}

/** Where the viewer can see a player's copies of a card, such as `1 claimed`. */
export function whereabouts(scene: DreamScene, seat: Seat, card: string): string[] {
  const side = sideOf(scene, seat);
  const piles = {
    claimed: side.claims,
    "in the discard": side.discard,
    retired: side.retired,
    [inHand(scene)]: seat === scene.viewer ? scene.view.hand ?? [] : [],
  };
  return Object.entries(piles).flatMap(([where, pile]) =>
    pile.includes(card) ? `${copiesIn(pile, card)} ${where}` : []
  );
}

export function explainOutcome({ outcome, catalogue, view }: DreamScene): string {
  if (outcome?.reason === "five-claims") {
    return `It took ${view.clash} clashes to reach ${catalogue.claims_to_win} claims.`;
  }
  const rule = outcome?.winner === null ? "the claims were equal" : "the player with more claims wins";
  return `After ${catalogue.max_clashes} clashes, ${rule}.`;
}
