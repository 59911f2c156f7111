/** What to do next, what a tapped thing is, and why it cannot be played. The listed actions decide. */

import { capitalised, count, list } from "@/ui/words.ts";
import type { SplendorBuilder } from "./builder.ts";
import {
  crownsToRoyal,
  excessTokens,
  jewelOf,
  royalOf,
  sideOf,
  type SplendorScene,
  tokenAt,
  total,
} from "./position.ts";
import { cardName, costText, gains, sentences, spelled, standingText } from "./words.ts";

export interface Note {
  title: string;
  lines: string[];
}

export function hintFor(scene: SplendorScene, { selection }: SplendorBuilder): string {
  if (selection.isSpending) return "Tap any gem or pearl to spend a privilege on.";
  if (selection.gold) return "Tap a card or a deck to reserve with this gold.";
  if (duty(scene)) return sentences(duty(scene), scene.view.extra_turn && "An extra turn follows.");
  return stallWarning(scene) || "Tap a card, or both ends of a line of tokens.";
}

function duty(scene: SplendorScene): string {
  const { phase, resolving } = scene.view;
  const duties: Record<string, string> = {
    colour: "Tap one of your colours to give it to the joker.",
    match: `Tap a ${scene.catalogue.jewels[resolving ?? ""]?.bonus} gem on the board to take it.`,
    steal: "Tap one of your opponent's tokens to steal it.",
    royal: "Your crowns have earned a royal. Tap one.",
    discard: `You hold ${count(excessTokens(scene), "token")} too many. Tap one to discard.`,
  };
  return duties[phase] ?? "";
}

export function stallWarning({ view, catalogue }: SplendorScene): string {
  const left = catalogue.stalled_after_turns - view.turns_without_purchase;
  const isNear = left > 0 && left <= catalogue.stalled_after_turns / 5;
  return isNear ? `A draw in ${count(left, "turn")} unless a card is bought.` : "";
}

/** `spot` names a thing on the board, as a builder's choice does. */
export function noteOn(scene: SplendorScene, spot: string, kept: readonly string[] = []): Note {
  const { view, catalogue } = scene;
  const [kind, name = ""] = spot.split(" ");
  const note = (title: string, ...lines: string[]) => ({
    title: capitalised(title),
    lines: lines.filter(Boolean),
  });
  if (kind === "card" && name in catalogue.jewels) {
    const jewel = jewelOf(scene, name);
    const isSecret = view.sides.some(({ reserve }) =>
      reserve.some(({ card, blind }) => blind && card === name)
    );
    return note(
      cardName(jewel) + (isSecret ? ", reserved in secret" : ""),
      gains(scene, jewel),
      costText(scene, name),
      standingText(scene, name, kept),
    );
  }
  switch (kind) {
    case "card":
      return note(
        `Level ${name.at(-1)} deck`,
        `${count(view.pyramid[Number(name.at(-1)) - 1]?.deck_size ?? 0, "card")}.`,
        "A card reserved from it is seen only by its owner.",
      );
    case "blind":
      return note(
        `Hidden level ${name} card`,
        "It was reserved from the deck, so only its owner has seen it.",
      );
    case "royal":
      return note(
        "Royal",
        gains(scene, royalOf(scene, name)),
        `A player chooses one on reaching ${list(catalogue.royal_at_crowns.map(String))} crowns.`,
      );
    case "replenish":
      return note(
        "The bag",
        `It holds ${spelled(view.bag)}.`,
        "Replenishing gives the opponent a privilege.",
      );
    case "cell":
      return note(`${tokenAt(scene, name)} at ${name}`, tokenUse(tokenAt(scene, name)));
    default:
      return note(
        "Privileges",
        `The supply has ${view.supply}.`,
        "Each takes one gem or pearl from the board, before the turn's move.",
      );
  }
}

function tokenUse(kind: string | null): string {
  if (kind === "gold") return "It comes with a reserved card, and pays for any gem or pearl.";
  return kind === "pearl" ? "No bonus ever pays for a pearl." : `It pays for 1 ${kind} in a card's cost.`;
}

/** Why the viewer cannot play this now. Empty for someone who has no move to make. */
export function whyNot(scene: SplendorScene, spot: string): string {
  if (!scene.prompt) return "";
  const [kind, name = ""] = spot.split(" ");
  if (scene.view.phase !== "action") return duty(scene);
  switch (kind) {
    case "card":
      return whyNotCard(scene, name);
    case "cell":
      return whyNoReserving(scene);
    case "royal": {
      const crowns = crownsToRoyal(scene, scene.near);
      return crowns ? `You need ${count(crowns, "more crown")} for a royal.` : "You have both your royals.";
    }
    case "replenish":
      return "The bag is empty, so you cannot replenish.";
    case "privilege":
      return whyNoPrivilege(scene);
    default:
      return "";
  }
}

function whyNotCard(scene: SplendorScene, card: string): string {
  const isIn = (seat: number) => sideOf(scene, seat).reserve.some((reserved) => reserved.card === card);
  if (isIn(scene.far)) return "Your opponent has reserved this card.";
  if (isIn(scene.near)) return "You cannot buy this card yet.";
  return sentences(card in scene.view.prices && "You cannot buy it yet.", whyNoReserving(scene)) ||
    "This deck is empty.";
}

function whyNoReserving(scene: SplendorScene): string {
  if (sideOf(scene, scene.near).reserve.length >= scene.catalogue.reserve_limit) {
    return "Your reserve is full.";
  }
  return scene.view.board.includes("gold") ? "" : "Reserving needs a gold on the board.";
}

function whyNoPrivilege(scene: SplendorScene): string {
  if (!sideOf(scene, scene.near).privileges) return "You have no privilege to spend.";
  const takeable = scene.view.board.filter((token) => token && token !== "gold").length;
  if (!takeable) return "The board has no gem or pearl to take.";
  const hasReplenished = scene.history.findLast((event) => "mover" in event)?.kind === "replenish";
  return takeable === 1 && !hasReplenished
    ? "Taking the last token would leave you with no move."
    : "A privilege cannot be spent after replenishing.";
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
