/** A card, wonder or token on the board. A tap chooses it if it is on offer, and otherwise inspects it. */

import type { ComponentChildren } from "preact";
import { Drawing } from "@/board/drawing.tsx";
import type { Seat } from "@/board/scene.ts";
import type { Move } from "@/board/use_move.ts";
import type { WondersBuilder } from "./builder.ts";
import { Face } from "./faces.tsx";
import { isRecent, type WondersScene } from "./position.ts";
import { describe } from "./words.ts";

export type Subject = { item: string } | { city: Seat } | { faceDown: number } | { area: "pile" | "track" };

/** What every part of the board is given. */
export interface Controls {
  scene: WondersScene;
  move: Move<WondersBuilder>;
  inspect(subject: Subject): void;
}

interface PieceProps {
  controls: Controls;
  item: string;
  class?: string;
  style?: Record<string, number>;
  /** The piece is also drawn among the options of a decision, and is chosen there. */
  isCopy?: boolean;
  children?: ComponentChildren;
}

export function Piece({ controls, item, class: extra = "", style, isCopy, children }: PieceProps) {
  const { scene, move, inspect } = controls;
  const isOffered = !isCopy && move.builder.choices.includes(item);
  const isNew = isRecent(scene, item);
  const words = describe(scene, item) + (isNew ? " Part of the last move." : "");
  return (
    <button
      type="button"
      class={`sw-piece ${extra}`}
      style={style}
      aria-pressed={isOffered ? move.builder.has(item) : undefined}
      data-choice={isOffered ? item : undefined}
      data-piece={isCopy ? undefined : item}
      data-is-recent={isNew}
      onClick={() => isOffered ? move.choose(item) : inspect({ item })}
    >
      <Drawing hasTooltip words={words}>
        <Face scene={scene} item={item} />
        {children}
      </Drawing>
    </button>
  );
}
