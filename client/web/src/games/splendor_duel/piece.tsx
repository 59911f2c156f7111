/** The button that every piece is, and what the parts of the board share. */

import type { ComponentChildren } from "preact";
import { Drawing } from "@/board/drawing.tsx";
import type { SplendorBuilder } from "./builder.ts";
import type { SplendorScene, Tokens } from "./position.ts";
import type { Recap } from "./recap.ts";

export interface Table {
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
  table: Table;
  /** What it is, in the form of a builder's choice. */
  spot: string;
  /** What a screen reader says in place of the drawing. */
  label: string;
  class: string;
  children: ComponentChildren;
  [attribute: `data-${string}`]: string | boolean | undefined;
}

export function Piece({ table, spot, label, children, ...rest }: PieceProps) {
  const isOffered = table.choices.has(spot);
  return (
    <button
      type="button"
      aria-pressed={isOffered ? table.pressed.has(spot) : undefined}
      data-spot={spot}
      data-choice={isOffered ? spot : undefined}
      data-is-invited={table.invited.has(spot)}
      data-is-inspected={table.inspected === spot}
      onClick={() => table.tap(spot)}
      {...rest}
    >
      <Drawing words={label}>{children}</Drawing>
    </button>
  );
}
