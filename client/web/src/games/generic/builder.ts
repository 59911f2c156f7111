import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import type { Scene } from "@/board/scene.ts";

/** For a game that the page does not know: each listed action is one choice. */
export class ActionPicker implements MoveBuilder<ActionPicker> {
  constructor(readonly choices: readonly string[], private readonly prefix: string, readonly key = "") {}

  get proposal(): Proposal | null {
    return this.key ? { action: this.key, preview: this.prefix + this.key, verb: "Play" } : null;
  }

  choose(choice: string): ActionPicker {
    return new ActionPicker(this.choices, this.prefix, choice === this.key ? "" : choice);
  }

  select(action: string): ActionPicker {
    return new ActionPicker(this.choices, this.prefix, action);
  }
}

export function startMove(scene: Scene): ActionPicker {
  return new ActionPicker(scene.actions, scene.isReplay ? "" : "Your move: ");
}
