/** What the move bar says: the preview of a move, or what to do next. */

import { lastMoveText, lastRun } from "@/board/last_move.ts";
import { label } from "@/board/scene.ts";
import { capitalised, sentences } from "@/ui/words.ts";
import { consequences, victoryBy } from "./outlook.ts";
import { cityOf, faceOf, nameOf, priceOf, type WondersScene } from "./position.ts";
import { coins, NUMERALS, priceInWords, printedCost } from "./words.ts";

/** So many letters fit beside the buttons on a small phone. What is left out is in the piece's details. */
const ROOM = 190;

export const TASKS = {
  progress: "take a progress token",
  library: "keep one of three boxed tokens",
  destroy: "destroy an opposing card",
  revive: "build a discarded card for nothing",
  start: "choose who starts this age",
};

/** What a pick of the rulebook's draft leads to, by the number of wonders on offer. */
const PICKS: Record<number, string> = {
  4: "Draft a wonder. Your opponent takes two, and you get the last.",
  3: "Draft two wonders, one at a time. Your opponent gets the last.",
  2: "Draft one more wonder. Your opponent gets the last.",
};

/** The versions run from the fullest to the shortest. */
function fitting(...versions: string[]): string {
  return versions.find((version) => version.length <= ROOM) ?? versions.at(-1) ?? "";
}

export function preview(scene: WondersScene, action: string): string {
  const [verb, item = "", card] = action.split(" ");
  if (verb === "start") {
    return `${item === "me" ? "You take" : "Your opponent takes"} the first turn of Age ${
      NUMERALS[scene.view.age]
    }.`;
  }
  const { name, text, chain_to } = faceOf(scene, item);
  switch (verb) {
    case "draft":
      return `${scene.view.draft?.method === "pass" ? "Keep" : "Draft"} ${name}. ${text} ` +
        `Cost: ${printedCost(scene, item)}.`;
    case "discard":
      return sentences(
        `Discard ${name} and take ${coins(cityOf(scene, scene.near).discard_coins)}.`,
        opponentsPrice(scene, item),
      );
    case "destroy":
      return `Destroy your opponent's ${name}. It ${text.toLowerCase()}`;
    case "progress":
      return sentences(`Take ${name}.`, text, ...consequences(scene, item));
  }
  const price = priceOf(scene, scene.near, item);
  const start = `Build ${name}${card ? ` with ${nameOf(scene, card)}` : ""} for`;
  const brief = `${start} ${coins(price?.total ?? 0)}.`;
  const full = price ? `${start} ${priceInWords(scene, item, price)}.` : brief;
  const follows = sentences(...consequences(scene, item));
  const effect = sentences(text, follows);
  const theirs = opponentsPrice(scene, item);
  return fitting(
    sentences(full, effect, chain_to && `Makes ${nameOf(scene, chain_to)} free.`, theirs),
    sentences(full, effect, theirs),
    sentences(full, effect),
    sentences(brief, effect),
    sentences(brief, text.replace(/\d+ (point|shield)s?\./g, "").trim(), follows),
    sentences(brief, follows),
  );
}

/** It is an aside about a move of their own, so that it is never read as a part of the viewer's. */
function opponentsPrice(scene: WondersScene, item: string): string {
  const price = priceOf(scene, scene.far, item);
  if (!price) return "";
  const wins = victoryBy(scene, scene.far, item) ? ", and win" : "";
  return price.total > cityOf(scene, scene.far).coins
    ? `(Your opponent would need ${coins(price.total)} to build it${wins}.)`
    : `(Your opponent could build it for ${coins(price.total)}${wins}.)`;
}

/** `item` is a selection that is not yet a move: a wonder with no card, or a card that costs too much. */
export function hint(scene: WondersScene, item?: string): string {
  const { view: { draft, decision, extra_turn }, near } = scene;
  const price = item && priceOf(scene, near, item);
  const mayBuildWonder = scene.actions.some((action) => action.startsWith("wonder "));
  if (price) {
    const { name, text, colour } = faceOf(scene, item);
    const lack = colour ? `, and you have ${cityOf(scene, near).coins || "none"}` : "";
    const next = colour ? `Discard it${mayBuildWonder ? ", or choose a wonder" : ""}.` : "Now choose a card.";
    const costs = (words: string) => `${name} costs ${words}${lack}. ${text}`;
    const full = costs(priceInWords(scene, item, price));
    return fitting(
      sentences(full, opponentsPrice(scene, item), next),
      sentences(full, next),
      sentences(costs(coins(price.total)), next),
    );
  }
  if (decision) return `${capitalised(TASKS[decision.kind])}${extra_turn ? ", then play again" : ""}.`;
  if (draft?.method === "rulebook") return PICKS[draft.offer.length] ?? "";
  if (draft) {
    const wanted = draft.kept.length ? "one more wonder" : draft.round > 1 ? "two wonders" : "one wonder";
    return `Keep ${wanted} in secret. Your opponent gets the ${draft.round > 1 ? "last" : "other three"}.`;
  }
  const again = scene.history.at(-1)?.kind === "extra_turn" ? "Play again. " : "";
  return `${again}Choose a card to build${mayBuildWonder ? ", discard or use for a wonder" : " or discard"}.`;
}

/** A run of extra turns can be longer than the bar, and then only its end is told. */
export function recap(scene: WondersScene): string {
  const { decision } = scene.view;
  const pending = decision && !scene.prompt && !scene.outcome ? `Next: ${TASKS[decision.kind]}.` : "";
  const moves = lastRun(scene.history).filter((event) => event.brief);
  const ends = moves.map((_, index) =>
    `${label(scene, moves[0]?.mover as number)} … ${
      moves.slice(index).map((move) => move.brief).join(", then ")
    }.`
  );
  return fitting(...[lastMoveText(scene), ...ends.slice(1)].map((text) => sentences(text, pending)));
}
