/** Prices, pieces and cities in words. */

import { does, isYou, label, type Seat, whose, whoseInSentence } from "@/board/scene.ts";
import type { Price } from "@/protocol/seven_wonders_duel_view.ts";
import { count, list, sentences } from "@/ui/words.ts";
import { earnsToken, victoryBy } from "./outlook.ts";
import { cityOf, faceOf, nameOf, ownerOf, priceOf, type WondersScene } from "./position.ts";

export const NUMERALS = ["", "I", "II", "III"];

export function coins(amount: number): string {
  return amount ? count(amount, "coin") : "nothing";
}

export function spaced(id: string): string {
  return id.replaceAll("_", " ");
}

export function printedCost(scene: WondersScene, item: string): string {
  const { coin_cost, resource_cost = {} } = faceOf(scene, item);
  const resources = Object.entries(resource_cost).map(([resource, units]) => `${units} ${resource}`);
  return list(coin_cost ? [coins(coin_cost), ...resources] : resources) || "nothing";
}

/** `3 coins (2 for 1 clay, and 1 printed)`. */
export function priceInWords(scene: WondersScene, item: string, { total, chain, trade }: Price): string {
  const { chain_from, coin_cost } = faceOf(scene, item);
  if (chain && chain_from) return `nothing (chained from ${nameOf(scene, chain_from)})`;
  if (!trade.length) return coins(total);
  const bought = trade.map((each) => `${each.units * each.unit_price} for ${each.units} ${each.resource}`);
  return `${coins(total)} (${bought.join(", ")}${coin_cost ? `, and ${coin_cost} printed` : ""})`;
}

/** What an item costs one player now, and what building it would do for them at once. */
export function priceToSeatInWords(scene: WondersScene, seat: Seat, item: string): string {
  const price = priceOf(scene, seat, item);
  if (!price) return "";
  const purse = cityOf(scene, seat).coins;
  const lack = price.total > purse ? `, but ${isYou(scene, seat) ? "have" : "has"} ${purse || "none"}` : "";
  const cost = priceInWords(scene, item, price);
  const theirs = lack ? `would need ${cost} to build it` : `could build it for ${cost}`;
  return sentences(
    `${label(scene, seat)} ${isYou(scene, seat) ? `would pay ${cost}` : theirs}${lack}.`,
    victoryBy(scene, seat, item)
      ? "That would win the match."
      : earnsToken(scene, seat, item) && "That would make a pair, for a progress token.",
  );
}

export function chainsInWords(scene: WondersScene, item: string): string {
  const { chain_from: from, chain_to: to } = faceOf(scene, item);
  return sentences(from && `Free with ${nameOf(scene, from)}.`, to && `Makes ${nameOf(scene, to)} free.`);
}

export function kindOf(scene: WondersScene, item: string): string {
  const { colour, resource_cost } = faceOf(scene, item);
  return colour ? `${colour} card` : resource_cost ? "wonder" : "progress token";
}

/** Where an item lies, and why it cannot be taken if it cannot. */
export function whereabouts(scene: WondersScene, item: string): string {
  const { view } = scene;
  const slot = view.layout.findIndex((each) => each?.card === item);
  if (slot >= 0) return placeInWords(scene, slot);
  const owned = ownerOf(scene, item);
  if (owned) {
    const unbuilt = owned.status === "lost" ? "lost: seven others are built" : "not yet built";
    return `${whose(scene, owned.seat)} wonder, ${
      owned.card ? `built with ${nameOf(scene, owned.card)}` : unbuilt
    }.`;
  }
  const seat = view.cities.findIndex((city) => [...city.cards, ...city.progress_tokens].includes(item));
  if (seat >= 0) return `In ${whoseInSentence(scene, seat)} city.`;
  if (view.draft?.kept.includes(item)) return "You have kept it in secret.";
  if (view.progress_tokens.includes(item)) return "A pair of science symbols earns it.";
  return view.discard.includes(item) ? "In the discard pile." : "";
}

export function placeInWords(scene: WondersScene, slot: number): string {
  const { layout, age } = scene.view;
  const place = scene.catalogue.layouts[age - 1]?.[slot];
  const above = (place?.covered_by ?? []).flatMap((each) => layout[each] ?? []);
  const covers = above.flatMap(({ card }) => card ? nameOf(scene, card) : []);
  if (covers.length < above.length) covers.push(count(above.length - covers.length, "face-down card"));
  return `Row ${(place?.row ?? 0) + 1}, ${covers.length ? `covered by ${list(covers)}` : "uncovered"}.`;
}

/** All that a piece shows, for a screen reader and a tooltip. */
export function describe(scene: WondersScene, item: string): string {
  const face = faceOf(scene, item);
  return sentences(
    `${face.name}, ${kindOf(scene, item)}.`,
    whereabouts(scene, item),
    face.text,
    face.resource_cost && `Cost: ${printedCost(scene, item)}.`,
    chainsInWords(scene, item),
    priceToSeatInWords(scene, scene.near, item),
    priceToSeatInWords(scene, scene.far, item),
  );
}

export function resourcesInWords(scene: WondersScene, seat: Seat): string[] {
  const city = cityOf(scene, seat);
  const made = [
    ...Object.entries(city.production).flatMap(([resource, units]) => units ? `${units} ${resource}` : []),
    ...city.production_choices.map((choice) => `1 ${list(choice, "or")}`),
  ];
  const prices = Object.entries(city.unit_prices).map(([resource, price]) => `${resource} at ${price}`);
  return [`Produces ${made.join("; ") || "nothing"}.`, `Buys ${list(prices)}.`];
}

export function discardAndScienceInWords(scene: WondersScene, seat: Seat): string[] {
  const city = cityOf(scene, seat);
  const symbols = [...new Set(city.science_symbols)].map(spaced);
  const named = symbols.length ? `: ${list(symbols)}` : "";
  return [
    `A discard pays ${coins(city.discard_coins)}.`,
    `Has ${symbols.length} of ${scene.catalogue.symbols_to_win} science symbols${named}.`,
  ];
}

export function militaryInWords(scene: WondersScene): string[] {
  const { view: { cities }, catalogue } = scene;
  const leader = cities.findIndex((city) => city.lead > 0);
  const ahead = cities[leader];
  return [
    ahead
      ? `${does(scene, leader, "lead")} by ${ahead.lead}, for ${ahead.score.military} points.`
      : "The pawn is at the centre.",
    `A lead of ${catalogue.capital_lead} wins.`,
    ...[scene.near, scene.far].flatMap((seat) =>
      catalogue.military_zones.filter((zone) => cityOf(scene, seat).looting_tokens.includes(zone.loot_coins))
        .map((zone) => `${does(scene, seat, "lose")} ${zone.loot_coins} coins at ${zone.min_lead} behind.`)
    ),
  ];
}
