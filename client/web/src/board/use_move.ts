import { useContext, useState } from "preact/hooks";
import type { MoveBuilder, StartMove } from "./move_builder.ts";
import type { Scene } from "./scene.ts";
import { type Preset, TableContext } from "./table_context.ts";

type Choice = string | Preset;

export interface Move<Builder> {
  builder: Builder;
  /** Does nothing unless the builder offers the choice. */
  choose(choice: string): void;
  /** Undoes the last choice. It is null while nothing is selected. */
  back: (() => void) | null;
}

/** The move that the player is putting together. The opponent's simultaneous move does not undo it. */
export function useMove<View, Catalogue, Builder extends MoveBuilder<Builder>>(
  scene: Scene<View, Catalogue>,
  start: StartMove<View, Catalogue, Builder>,
): Move<Builder> {
  const prompt = `${scene.prompt?.id} ${scene.actions.join()}`;
  const { preset } = useContext(TableContext);
  const atFirst: Choice[] = preset ? [preset] : [];
  const [selection, setSelection] = useState({ prompt, preset, choices: atFirst });
  const choices = selection.prompt === prompt && selection.preset === preset ? selection.choices : atFirst;
  const steps = [start(scene)];
  let builder = steps[0] as Builder;
  for (const choice of choices) {
    builder = typeof choice === "string" ? builder.choose(choice) : builder.select(choice.action);
    steps.push(builder);
  }
  const select = (next: Choice[]) =>
    scene.isSending || scene.isReplay || setSelection({ prompt, preset, choices: next });
  return {
    builder,
    choose(choice) {
      if (!builder.choices.includes(choice)) return;
      // A tap that returns to an earlier selection shortens the way back.
      const key = builder.choose(choice).key;
      const earlier = steps.findIndex((step) => step.key === key);
      select(earlier < 0 ? [...choices, choice] : choices.slice(0, earlier));
    },
    back: choices.length && !scene.isReplay ? () => void select(choices.slice(0, -1)) : null,
  };
}
