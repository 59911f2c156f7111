import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import type { Scene } from "@/board/scene.ts";

/** For a game that the page does not know: each listed action is one choice. */
export class ActionPicker implements MoveBuilder<ActionPicker> {
  constructor(readonly choices: readonly string[], readonly key = "") {}

  get proposal(): Proposal | null {
    return this.key ? { action: this.key, preview: `Your move: ${this.key}`, verb: "Play" } : null;
  }

  choose(choice: string): ActionPicker {
    return new ActionPicker(this.choices, choice === this.key ? "" : choice);
  }
}

export function startMove(scene: Scene): ActionPicker {
  return new ActionPicker(scene.actions);
}
