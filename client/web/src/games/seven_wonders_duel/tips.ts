/** The tips of a first match. */

import type { Tip } from "@/board/tips.ts";
import { effectOf, priceOf, type WondersScene } from "./position.ts";

const TEXTS = {
  draft: "Draft four wonders, to build later for strong effects. Tap one, then Draft. " +
    "Those that let you play again are a good start.",
  keep: "You each keep wonders in secret and pass the rest, until you have four. " +
    "They are built later, for strong effects. Tap one, then Keep.",
  turn: "Take an uncovered card: build it, or discard it for coins. " +
    "Win by shields, by six science symbols, or on points after Age III.",
  trade: "The price under a card's top includes buying the resources that you lack. " +
    "Brown and grey cards make them, for every later build.",
  wonder: "You can afford a wonder. Tap it and any uncovered card, which is used up. " +
    "Only seven of the eight wonders can be built.",
  chain: "A link in place of a price is a chain: a card in your city makes this one free.",
  shields: "Each shield on a red card pushes the pawn up the track. " +
    "A lead scores points and loots coins, and reaching the top wins at once.",
  science:
    "Green cards have science symbols. Two alike earn a progress token, and six different win at once.",
  progress: "Your pair of science symbols earns a progress token, which is yours for the whole match. " +
    "Tap one, then Take.",
  library: "These three progress tokens were in the box, and only you see them. Tap one, then Take.",
  destroy: "Your wonder sends one of these opposing cards to the discard pile. " +
    "Pick a resource that your opponent still needs.",
  revive: "Your wonder builds any one discarded card, and you pay nothing for it. Tap one, then Build.",
  start: "You choose who starts this age. Starting gives the first pick, " +
    "but may uncover a good card for your opponent.",
};

type Kind = keyof typeof TEXTS;

function kindsOf(scene: WondersScene): (Kind | false)[] {
  const { draft, decision } = scene.view;
  if (draft) return [draft.method === "pass" ? "keep" : "draft"];
  if (decision) return [decision.kind];
  const actions = scene.actions.map((action) => action.split(" "));
  const mayBuild = (has: (card: string) => unknown) =>
    actions.some(([verb, card = ""]) => verb === "build" && has(card));
  return [
    "turn",
    mayBuild((card) => priceOf(scene, scene.near, card)?.trade.length) && "trade",
    actions.some(([verb]) => verb === "wonder") && "wonder",
    mayBuild((card) => priceOf(scene, scene.near, card)?.chain) && "chain",
    mayBuild((card) => effectOf(scene, card, "shields")) && "shields",
    mayBuild((card) => effectOf(scene, card, "science")) && "science",
  ];
}

export function tips(scene: WondersScene): Tip[] {
  return kindsOf(scene).flatMap((id) => id ? { id, text: TEXTS[id] } : []);
}
