import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import type { Scene } from "@/board/scene.ts";

/** For a game that the page does not know: each listed action is one choice. */
export class GenericBuilder implements MoveBuilder<GenericBuilder> {
  constructor(readonly choices: readonly string[], private readonly prefix: string, readonly key = "") {}

  get proposal(): Proposal | null {
    return this.key ? { action: this.key, preview: this.prefix + this.key, verb: "Play" } : null;
  }

  choose(choice: string): GenericBuilder {
    return new GenericBuilder(this.choices, this.prefix, choice === this.key ? "" : choice);
  }

  select(action: string): GenericBuilder {
    return new GenericBuilder(this.choices, this.prefix, action);
  }
}

export function startMove(scene: Scene): GenericBuilder {
  return new GenericBuilder(scene.actions, scene.isReplay ? "" : "Your move: ");
}
