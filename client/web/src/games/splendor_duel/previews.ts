/** Each action in words, short enough for the move bar. */

import type { Proposal } from "@/board/move_builder.ts";
import type { Price } from "@/protocol/splendor_duel_view.ts";
import { capitalised, count, sentences } from "@/ui/words.ts";
import {
  crownsToRoyal,
  excessTokens,
  jewelOf,
  royalOf,
  sideOf,
  type SplendorScene,
  tally,
  tokenAt,
  total,
} from "./position.ts";
import { payment } from "./prices.ts";
import { cardName, gains, spelled, whyUnaffordable } from "./words.ts";

/** The characters that fit beside the move bar's buttons on a small phone. */
const ROOM = 118;
const VERBS: Record<string, string> = { privilege: "Spend", colour: "Choose", match: "Take", royal: "Take" };

export function propose(scene: SplendorScene, action: string): Proposal {
  const [verb = "", ...words] = action.split(" ");
  const preview = sentences(describe(scene, verb, words), concession(scene, action));
  return { action, preview, verb: VERBS[verb] ?? capitalised(verb) };
}

function describe(scene: SplendorScene, verb: string, words: string[]): string {
  const [first = "", second = ""] = words;
  switch (verb) {
    case "take":
    case "match":
      return sentences(
        `Take ${spelled(tally(words.map((cell) => tokenAt(scene, cell))))}.`,
        overflow(scene, words.length),
      );
    case "privilege":
      return sentences(
        `Spend a privilege on 1 ${tokenAt(scene, first)}. Your turn goes on.`,
        excessTokens(scene) >= 0 && `You will be ${excessTokens(scene) + 1} over the token limit.`,
      );
    case "replenish":
      return `Put the bag's ${count(total(scene.view.bag), "token")} on the board, then move.`;
    case "reserve":
      return sentences(reservation(scene, second), overflow(scene, 1));
    case "buy":
      return purchase(scene, first, words.slice(2));
    case "colour":
      return colouring(scene, first);
    case "steal":
      return sentences(`Steal 1 ${first} from your opponent.`, overflow(scene, 1));
    case "royal":
      return `Take this royal: ${gains(scene, royalOf(scene, first))}`;
    default:
      return sentences(
        `Discard 1 ${first}.`,
        excessTokens(scene) > 1 && `Then ${excessTokens(scene) - 1} more must go.`,
      );
  }
}

function overflow(scene: SplendorScene, gained: number): string {
  const excess = excessTokens(scene) + gained;
  return excess > 0 ? `You must then discard ${excess}.` : "";
}

function concession({ view }: SplendorScene, action: string): string {
  if (!view.concession?.actions.includes(action)) return "";
  return `Your opponent ${
    view.concession.source === "supply" ? "gains a privilege" : "takes a privilege from you"
  }.`;
}

function reservation(scene: SplendorScene, source: string): string {
  const jewel = scene.catalogue.jewels[source];
  const what = jewel ? `the ${cardName(jewel)}` : `the top level ${source.at(-1)} card, unseen,`;
  return sentences(
    whyUnaffordable(scene, source),
    `Reserve ${what} and take this gold.`,
  );
}

function purchase(scene: SplendorScene, card: string, kept: string[]): string {
  const jewel = jewelOf(scene, card);
  const paid = payment(scene.view.prices[card] as Price, kept);
  const { progress, colour_points } = sideOf(scene, scene.near);
  const { victory } = scene.catalogue;
  const wins = progress.points + jewel.points >= victory.points ||
    progress.crowns + jewel.crowns >= victory.crowns ||
    (colour_points[jewel.bonus ?? ""] ?? 0) + jewel.points >= victory.colour;
  const earnsRoyal = jewel.crowns >= (crownsToRoyal(scene, scene.near) ?? Infinity);
  const loot = sideOf(scene, scene.far).tokens;
  const bringsToken = jewel.ability === "take_matching"
    ? scene.view.board.includes(jewel.bonus)
    : jewel.ability === "steal" && total(loot) > (loot.gold ?? 0);
  const text = sentences(
    `Buy the ${cardName(jewel)} for ${spelled(paid)}.`,
    wins ? "This wins the match." : earnsRoyal && "It earns a royal.",
    overflow(scene, Number(bringsToken) - total(paid)),
  );
  const hasSpareGold = !scene.isReplay &&
    scene.actions.some((action) => action.startsWith(`buy ${card} gold`));
  const advised = sentences(text, hasSpareGold && "To keep a token, tap it and pay gold.");
  return advised.length <= ROOM ? advised : text;
}

function colouring(scene: SplendorScene, colour: string): string {
  const side = sideOf(scene, scene.near);
  const joker = jewelOf(scene, scene.view.resolving ?? "");
  const bonuses = count((side.bonuses[colour] ?? 0) + joker.bonus_count, "bonus", "bonuses");
  const points = count((side.colour_points[colour] ?? 0) + joker.points, "point");
  return `Make the joker ${colour}, for good. You will have ${bonuses} and ${points} in ${colour}.`;
}
