/** What tokens, cards and royals are called, and what they give. */

import type { Event } from "@/protocol/frames.ts";
import type { Catalogue, Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { count, list, sentences } from "@/ui/words.ts";
import { type SplendorScene, type Tokens, total } from "./position.ts";

type Face = Royal & Partial<Jewel>;

/** `2 red, 1 blue and 1 pearl`. */
export function spelled(tokens: Tokens): string {
  const held = Object.entries(tokens).filter(([, number]) => number);
  return list(held.map(([kind, number]) => kind === "pearl" ? count(number, kind) : `${number} ${kind}`)) ||
    "nothing";
}

/** The cards have no names, so one is called by its level and bonus, as in the history. */
export function cardName(jewel: Jewel): string {
  return `level ${jewel.level} ${jewel.bonus ?? "plain"} card`;
}

/** An older server's text calls a card by the id that a terminal's player types, which this board never shows. */
export function eventText({ text, kind, card, from_reserve }: Event, { jewels }: Catalogue): string {
  if (typeof card !== "string" || kind === "colour") return text;
  // A player's name comes first, and may be anything.
  const at = text.lastIndexOf(card);
  if (at < 0) return text;
  const jewel = jewels[card];
  const article = from_reserve ? "" : at === 0 ? "A " : "a ";
  return text.slice(0, at) + article + (jewel ? cardName(jewel) : "royal") + text.slice(at + card.length);
}

/** `2 points, 1 crown and 1 red bonus`. */
export function worth({ points, crowns, bonus, bonus_count }: Face): string {
  const parts = [
    points && count(points, "point"),
    crowns && count(crowns, "crown"),
    bonus_count && count(bonus_count, `${bonus} bonus`, `${bonus} bonuses`),
  ];
  return list(parts.filter((part) => typeof part === "string"));
}

/** Empty for a face with no ability. */
export function abilityText(scene: SplendorScene, { ability, bonus }: Face): string {
  if (ability === "take_matching") return `Take 1 ${bonus} from the board.`;
  return scene.catalogue.abilities[ability ?? ""]?.text ?? "";
}

/** `2 points and 1 red bonus. Gain a privilege.` */
export function gains(scene: SplendorScene, face: Face): string {
  return sentences(`${worth(face)}.`, abilityText(scene, face));
}

/** `4 red; gold covers 2`, for a price with a shortfall. */
export function lackText({ lacking, shortfall }: Price): string {
  const gold = total(lacking) - shortfall;
  return spelled(lacking) + (gold ? `; gold covers ${gold}` : "");
}

/** Why the viewer cannot buy a card. Empty if they can, and for a deck. */
export function whyUnaffordable({ view }: SplendorScene, card: string): string {
  const price = view.prices[card];
  if (!price || price.buyable) return "";
  if (!price.shortfall) return "You need a bonus to buy a joker.";
  return `You need ${count(price.shortfall, "more token")} to buy it.`;
}
