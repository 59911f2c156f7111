import { MoveBar } from "@/board/move_bar.tsx";
import { PlayerTag } from "@/board/player_tag.tsx";
import type { Scene } from "@/board/scene.ts";
import { useMove } from "@/board/use_move.ts";
import { startMove } from "./builder.ts";

export function Board({ scene }: { scene: Scene }) {
  const move = useMove(scene, startMove);
  return (
    <div class="generic">
      <PlayerTag scene={scene} seat={scene.far} />
      <div class="generic-actions">
        {move.builder.choices.map((action) => (
          <button
            key={action}
            type="button"
            class="button"
            data-choice={action}
            aria-pressed={move.builder.key === action}
            onClick={() => move.choose(action)}
          >
            {action}
          </button>
        ))}
      </div>
      <PlayerTag scene={scene} seat={scene.near} />
      <MoveBar scene={scene} move={move} hint="Choose a move." />
    </div>
  );
}
