/** How a game turns taps into one of the listed actions. A builder has no DOM, and never changes. */

import type { Scene } from "./scene.ts";

/** A move that has been put together but not sent. */
export interface Proposal {
  action: string;
  /** What the move will do and cost, in whole sentences. */
  preview: string;
  /** A word or two for the button that sends it, such as `Build`. */
  verb: string;
}

export interface MoveBuilder<Self = unknown> {
  /** The same for two builders exactly if the same things are selected. */
  readonly key: string;
  /** What can be tapped next. The board has a button for each, with the choice as its `data-choice`. */
  readonly choices: readonly string[];
  readonly proposal: Proposal | null;
  choose(choice: string): Self;
  /** With a whole action selected. It must work if no other action is listed, as in a review. */
  select(action: string): Self;
}

/** Each game's `builder.ts` exports one, named `startMove`. With no prompt, its builder has no choices. */
export type StartMove<View, Catalogue, Builder> = (scene: Scene<View, Catalogue>) => Builder;
