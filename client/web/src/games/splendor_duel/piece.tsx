/** The button that every piece is, and what the parts of the board share. */

import type { ComponentChildren } from "preact";
import { Drawing } from "@/board/drawing.tsx";
import type { SplendorBuilder } from "./builder.ts";
import type { SplendorScene, Tokens } from "./position.ts";
import type { Recap } from "./recap.ts";

/** What every part of the board is given. */
export interface Controls {
  scene: SplendorScene;
  builder: SplendorBuilder;
  recap: Recap;
  choices: Set<string>;
  pressed: Set<string>;
  invited: Set<string>;
  /** The spot that the inspector describes. */
  inspected: string;
  /** The tokens that the selected move would bring. */
  gained: Tokens;
  /** Chooses a spot that the builder offers, and inspects any other. */
  tap(spot: string): void;
}

interface PieceProps {
  controls: Controls;
  /** What it is, in the form of a builder's choice. */
  spot: string;
  /** What a screen reader says in place of the drawing. */
  label: string;
  class: string;
  children: ComponentChildren;
  [attribute: `data-${string}`]: string | boolean | undefined;
}

export function Piece({ controls, spot, label, children, ...rest }: PieceProps) {
  const isOffered = controls.choices.has(spot);
  return (
    <button
      type="button"
      aria-pressed={isOffered ? controls.pressed.has(spot) : undefined}
      data-spot={spot}
      data-choice={isOffered ? spot : undefined}
      data-is-invited={controls.invited.has(spot)}
      data-is-inspected={controls.inspected === spot}
      onClick={() => controls.tap(spot)}
      {...rest}
    >
      <Drawing words={label}>{children}</Drawing>
    </button>
  );
}
