/** What each part of the board is given. */

import type { Seat } from "@/board/scene.ts";
import type { Move } from "@/board/use_move.ts";
import type { DreamBuilder } from "./builder.ts";
import type { DreamScene } from "./position.ts";

/** Something that a sheet explains. */
export type Topic = { card: string } | { rating: string } | { seat: Seat } | "terrain" | "clashes";

export interface PartProps {
  scene: DreamScene;
  move: Move<DreamBuilder>;
  inspect(topic: Topic): void;
}

/** Makes a button a choice while the builder offers it. At other times, the button explains its topic. */
export function choiceProps({ move, inspect }: PartProps, choice: string, topic: Topic) {
  const { choices, pick, spark } = move.builder;
  if (!choices.includes(choice)) return { "aria-haspopup": "dialog" as const, onClick: () => inspect(topic) };
  return {
    "data-choice": choice,
    "aria-pressed": choice === pick || choice === spark,
    onClick: () => move.choose(choice),
  };
}

/** Names a card in the hand for `board/motion.ts`. */
export function pieceId(card: string, copy: number): string {
  return `${card}-${copy}`;
}
