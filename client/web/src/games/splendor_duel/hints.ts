/** What to do next, and why a tapped thing cannot be played. The listed actions decide. */

import { count, list, sentences } from "@/ui/words.ts";
import type { SplendorBuilder } from "./builder.ts";
import { crownsToRoyal, excessTokens, reservationOf, sideOf, type SplendorScene } from "./position.ts";
import { whyUnaffordable } from "./words.ts";

export function hintFor(scene: SplendorScene, { selection }: SplendorBuilder): string {
  if (selection.isSpending) return "Tap any gem or pearl to spend a privilege on.";
  if (selection.gold) return "Tap a card or a deck to reserve with this gold.";
  if (duty(scene)) return sentences(duty(scene), scene.view.extra_turn && "An extra turn follows.");
  return stallWarning(scene) || invitation(scene);
}

/** It names only the moves that are listed. */
function invitation({ actions }: SplendorScene): string {
  const isListed = (verb: string) => actions.some((action) => action.startsWith(verb));
  const uses = list(["buy", "reserve"].filter(isListed), "or");
  const targets = [isListed("take") && "tokens in a line", uses && `a card to ${uses}`].filter(Boolean);
  return `Tap ${targets.join(", or ") || "Replenish"}.`;
}

function duty(scene: SplendorScene): string {
  const { phase, resolving } = scene.view;
  const duties: Record<string, string> = {
    colour: "Choose the joker's colour: tap one in your panel.",
    match: `Your card brings a token. Tap a ${
      scene.catalogue.jewels[resolving ?? ""]?.bonus
    } one on the board.`,
    steal: "Tap a token in your opponent's panel to steal it.",
    royal: "Your crowns have earned a royal. Tap one.",
    discard: `You hold ${count(excessTokens(scene), "token")} too many. Tap one in your panel to discard it.`,
  };
  return duties[phase] ?? "";
}

export function stallWarning({ view, catalogue }: SplendorScene): string {
  const left = catalogue.stalled_after_turns - view.turns_without_purchase;
  const isNear = left > 0 && left <= catalogue.stalled_after_turns / 5;
  return isNear ? `A draw in ${count(left, "turn")} unless a card is bought.` : "";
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
  if (reservationOf(scene, scene.far, card)) return "Your opponent has reserved this card.";
  if (reservationOf(scene, scene.near, card)) return whyUnaffordable(scene, card);
  return sentences(whyUnaffordable(scene, card), whyNoReserving(scene)) ||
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
