/** What cards, royals and prices are called. */

import { does } from "@/board/scene.ts";
import type { Jewel, Royal } from "@/protocol/splendor_duel_catalogue.ts";
import { count, list } from "@/ui/words.ts";
import { jewelOf, minus, payment, type SplendorScene, type Tokens, total } from "./position.ts";

/** `2 red, 1 blue and 1 pearl`. */
export function spelled(tokens: Tokens): string {
  const held = Object.entries(tokens).filter(([, number]) => number);
  return list(held.map(([kind, number]) => kind === "pearl" ? count(number, kind) : `${number} ${kind}`)) ||
    "nothing";
}

export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** The cards have no names, so one is called by its level and bonus, as in the history. */
export function cardName(jewel: Jewel): string {
  return `level ${jewel.level} ${jewel.bonus ?? "plain"}`;
}

/** `1 bonus, 2 points. Gain a privilege.` */
export function gains(scene: SplendorScene, face: Royal & Partial<Jewel>): string {
  const parts = [
    face.bonus_count && count(face.bonus_count, "bonus", "bonuses") +
      (face.bonus === "joker" ? " in a colour already owned" : ""),
    face.points && count(face.points, "point"),
    face.crowns && count(face.crowns, "crown"),
  ];
  return sentences(
    `${parts.filter(Boolean).join(", ")}.`,
    scene.catalogue.abilities[face.ability ?? ""]?.text,
  );
}

/** The printed cost, and what the viewer's bonuses take off it. */
export function costText(scene: SplendorScene, card: string): string {
  const { cost } = jewelOf(scene, card);
  const saved = minus(cost, scene.view.prices[card]?.cost ?? cost);
  return `Costs ${spelled(cost)}${total(saved) ? `; bonuses cover ${spelled(saved)}` : ""}.`;
}

/** What the viewer would pay and where gold stands in, or what they lack. Empty for a card with no price. */
export function standingText(scene: SplendorScene, card: string, kept: readonly string[] = []): string {
  const price = scene.view.prices[card];
  if (!price) return "";
  const { lacking, shortfall } = price;
  if (shortfall) {
    const gold = total(lacking) - shortfall;
    return `${does(scene, scene.near, "lack")} ${spelled(lacking)}${
      gold ? `: ${shortfall} short after ${gold} gold` : ""
    }.`;
  }
  if (!price.buyable) return `${does(scene, scene.near, "need")} a bonus before buying a joker.`;

  const paid = payment(price, kept);
  const replaced = paid.gold ? `, with gold in place of ${spelled(minus(price.cost, paid))}` : "";
  return `${does(scene, scene.near, "pay")} ${spelled(paid)}${replaced}.`;
}
