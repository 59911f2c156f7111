/** What building something would bring about at once. It is for marks and previews, and decides no move. */

import type { Seat } from "@/board/scene.ts";
import type { Effect } from "@/protocol/seven_wonders_duel_catalogue.ts";
import { count, list } from "@/ui/words.ts";
import {
  cityOf,
  effectOf,
  faceOf,
  nameOf,
  ofColour,
  priceOf,
  tokenEffect,
  type WondersScene,
} from "./position.ts";

export function leadAfter(scene: WondersScene, seat: Seat, item: string): number {
  const shields = effectOf(scene, item, "shields")?.amount ?? 0;
  const bonus = faceOf(scene, item).colour === "red" && tokenEffect(scene, seat, "red_card_bonus_shields");
  const lead = cityOf(scene, seat).lead + shields + (bonus ? bonus.amount ?? 0 : 0);
  return Math.min(lead, scene.catalogue.capital_lead);
}

export function victoryBy(scene: WondersScene, seat: Seat, item: string): "military" | "science" | null {
  if (scene.outcome) return null;
  if (leadAfter(scene, seat, item) === scene.catalogue.capital_lead) return "military";
  const symbol = effectOf(scene, item, "science")?.symbol;
  const symbols = new Set([...cityOf(scene, seat).science_symbols, symbol]);
  return symbol && symbols.size >= scene.catalogue.symbols_to_win ? "science" : null;
}

export function earnsToken(scene: WondersScene, seat: Seat, item: string): boolean {
  const symbol = effectOf(scene, item, "science")?.symbol ?? "";
  return scene.view.progress_tokens.length > 0 && cityOf(scene, seat).science_symbols.includes(symbol);
}

/** Sentences on what the viewer's build does beyond its printed effect. */
export function consequences(scene: WondersScene, item: string): string[] {
  const { near, far } = scene;
  const victory = victoryBy(scene, near, item);
  if (victory) {
    return [`You ${victory === "military" ? "reach the capital" : "have a sixth symbol"} and win!`];
  }
  const price = priceOf(scene, near, item);
  const trade = sum(price?.trade.map((each) => each.units * each.unit_price) ?? []);
  const handedOver = tokenEffect(scene, far, "collect_opponent_trade") ? trade : 0;
  const chainCoins = price?.chain && tokenEffect(scene, near, "coins_on_chain")?.amount;
  const lead = leadAfter(scene, near, item);
  const loot = Math.min(lootAt(scene, lead), cityOf(scene, far).coins + handedOver);
  return [
    worthNow(scene, item),
    earnsToken(scene, near, item) && "A pair: take a progress token.",
    lead !== cityOf(scene, near).lead &&
    `You will ${lead ? `${lead > 0 ? "lead" : "trail"} by ${Math.abs(lead)}` : "be level"}` +
      `${loot ? ` and loot ${count(loot, "coin")}` : ""}.`,
    chainCoins && `Urbanism pays you ${count(chainCoins, "coin")}.`,
    handedOver && `Economy gives your opponent ${count(handedOver, "coin")}.`,
    ...(item in scene.catalogue.wonders ? wonderConsequences(scene, item) : []),
  ].filter((sentence): sentence is string => Boolean(sentence));
}

function wonderConsequences(scene: WondersScene, wonder: string): (string | false | undefined)[] {
  const { view, near, far } = scene;
  const playsAgain = effectOf(scene, wonder, "extra_turn");
  const theology = tokenEffect(scene, near, "wonders_give_extra_turn");
  const isLastCard = view.layout.filter(Boolean).length === 1;
  const [lost, another] = view.cities.flatMap((city) => city.wonders)
    .filter((each) => each.status === "unbuilt" && each.wonder !== wonder);
  const target = effectOf(scene, wonder, "destroy")?.colour;
  return [
    isLastCard && (playsAgain ?? theology) && "No extra turn: the age ends.",
    !isLastCard && !playsAgain && theology && "Play again.",
    target && !ofColour(scene, cityOf(scene, far).cards, target).length && "There is none to destroy.",
    effectOf(scene, wonder, "build_from_discard") && !view.discard.length && "The pile is empty.",
    lost && !another && `Seventh wonder: ${nameOf(scene, lost.wonder)} is lost.`,
  ];
}

function lootAt(scene: WondersScene, lead: number): number {
  const tokens = cityOf(scene, scene.far).looting_tokens;
  const zones = scene.catalogue.military_zones;
  return sum(
    zones.map((zone) => lead >= zone.min_lead && tokens.includes(zone.loot_coins) ? zone.loot_coins : 0),
  );
}

/** What a card that counts other cards or wonders comes to. Coins are not counted, as paying changes them. */
function worthNow(scene: WondersScene, item: string): string {
  const { effects, colour } = faceOf(scene, item);
  const worth = ({ amount = 0, count: things = [], city }: Effect) =>
    amount * Math.max(...(city === "best" ? [scene.near, scene.far] : [scene.near]).map((seat) => {
      const { cards, wonders } = cityOf(scene, seat);
      const held = seat === scene.near ? [...cards, item] : cards;
      const built = wonders.filter((each) => each.card);
      return sum(things.map((thing) => (thing === "wonder" ? built : ofColour(scene, held, thing)).length));
    }));
  const parts = effects.filter((effect) => colour && effect.count && !effect.count.includes("three_coins"))
    .map((effect) => count(worth(effect), effect.kind === "coins_per" ? "coin" : "point"));
  return parts.length ? `Now worth ${list(parts)}.` : "";
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
