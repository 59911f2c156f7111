/** What a tapped thing is, in sentences, for the inspector and for a screen reader. */

import { isYou } from "@/board/scene.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { capitalised, count, list, sentences } from "@/ui/words.ts";
import {
  crownsToRoyal,
  jewelOf,
  minus,
  reservationOf,
  royalOf,
  sideOf,
  type SplendorScene,
  tokenAt,
  total,
} from "./position.ts";
import { payment, priceFor } from "./prices.ts";
import { abilityText, cardName, lackText, spelled, worth } from "./words.ts";

export interface Line {
  /** The player whom the text is about. It then follows `subjectOf` that seat. */
  seat?: number;
  text: string;
  /** More about it, for where there is room. */
  aside?: string;
}

export interface Note {
  title: string;
  lines: Line[];
}

function note(title: string, ...lines: (Line | string)[]): Note {
  return {
    title: capitalised(title),
    lines: lines.filter(Boolean).map((line) => typeof line === "string" ? { text: line } : line),
  };
}

export function subjectOf(scene: SplendorScene, seat: number): string {
  if (!isYou(scene, scene.near)) return scene.names[seat] ?? "";
  return seat === scene.near ? "You" : "Opponent";
}

/** A line as a whole sentence, without its aside. */
export function sentenceOf(scene: SplendorScene, { seat, text }: Line): string {
  return sentences(seat !== undefined && subjectOf(scene, seat), text);
}

/** `spot` names a thing on the board, as a builder's choice does. `kept` is as in `payment`. */
export function noteOn(scene: SplendorScene, spot: string, kept: readonly string[] = []): Note {
  const { view, catalogue } = scene;
  const [kind, name = ""] = spot.split(" ");
  switch (kind) {
    case "card":
      return name in catalogue.jewels ? cardNote(scene, name, kept) : deckNote(scene, Number(name.at(-1)));
    case "blind":
      return note(
        `Hidden level ${name} card`,
        "It was reserved from the deck, so only its owner has seen it.",
      );
    case "royal":
      return note(
        "Royal",
        `Gives ${worth(royalOf(scene, name))}.`,
        abilityText(scene, royalOf(scene, name)),
        `A player chooses one on reaching ${
          list(catalogue.royal_at_crowns.map(String), "and again at")
        } crowns.`,
      );
    case "replenish":
      return note(
        "The bag",
        `It holds ${spelled(view.bag)}.`,
        "Replenishing puts its tokens on the board, and gives the opponent a privilege.",
      );
    case "cell":
      return note(`${tokenAt(scene, name)} token`, tokenUse(tokenAt(scene, name)));
    default:
      return note(
        "Privileges",
        `The supply has ${view.supply}.`,
        "Each takes one gem or pearl from the board, before the turn's move.",
      );
  }
}

function cardNote(scene: SplendorScene, card: string, kept: readonly string[]): Note {
  const jewel = jewelOf(scene, card);
  const isSecret = reservationOf(scene, scene.near, card)?.blind;
  const discount = jewel.bonus === "joker"
    ? "It joins a colour that its buyer already owns."
    : jewel.bonus && `Later cards cost ${jewel.bonus_count} ${jewel.bonus} less.`;
  const prices = [scene.near, scene.far].map((seat) => {
    const price = priceFor(scene, seat, card);
    return price ? priceLine(scene, seat, card, price, seat === scene.near ? kept : []) : "";
  });
  return note(
    cardName(jewel),
    { text: `Gives ${worth(jewel)}.`, aside: sentences(discount) },
    abilityText(scene, jewel),
    `Full cost: ${spelled(jewel.cost)}.`,
    ...prices,
    isSecret ? "It was reserved in secret." : "",
  );
}

/** What a player would pay or what they lack, and what their bonuses and gold have to do with it. */
function priceLine(
  scene: SplendorScene,
  seat: number,
  card: string,
  price: Price,
  kept: readonly string[],
): Line {
  const ending = isYou(scene, seat) ? "" : "s";
  const saved = minus(jewelOf(scene, card).cost, price.cost);
  const bonuses = total(saved) ? `Bonuses cover ${spelled(saved)}.` : "";
  if (price.shortfall) return { seat, text: `lack${ending} ${lackText(price)}.`, aside: bonuses };
  if (!price.buyable) return { seat, text: `need${ending} a bonus before buying a joker.` };
  const paid = payment(price, kept);
  const gold = paid.gold ? `Gold replaces ${spelled(minus(price.cost, paid))}.` : "";
  // The other player's line stands beside a preview, and must not read as a part of that purchase.
  const verb = isYou(scene, seat) ? "would pay" : "could buy it for";
  return { seat, text: `${verb} ${spelled(paid)}.`, aside: sentences(bonuses, gold) };
}

function deckNote({ view }: SplendorScene, level: number): Note {
  return note(
    `Level ${level} deck`,
    `It has ${count(view.pyramid[level - 1]?.deck_size ?? 0, "card")}.`,
    "A card reserved from it is seen only by its owner.",
  );
}

export function tokenUse(kind: string | null): string {
  if (kind === "gold") return "It comes with a reserved card, and pays for any gem or pearl.";
  return kind === "pearl" ? "No bonus ever pays for a pearl." : `It pays for 1 ${kind} in a card's cost.`;
}

/** A player's three races to victory, and what else they hold. */
export function standingOf(scene: SplendorScene, seat: number): string[] {
  const { progress, privileges, royals, tokens } = sideOf(scene, seat);
  const { victory, token_limit } = scene.catalogue;
  const crowns = crownsToRoyal(scene, seat);
  return [
    `${progress.points} of ${victory.points} points`,
    `${progress.crowns} of ${victory.crowns} crowns${crowns ? ` (${crowns} more for a royal)` : ""}`,
    `${progress.colour} of ${victory.colour} points in one colour`,
    count(privileges, "privilege"),
    count(royals.length, "royal"),
    `${total(tokens)} of ${token_limit} tokens`,
  ];
}
