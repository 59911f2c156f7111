/** The board of a game that the page does not know: its view as facts, and its actions as a list. */

import { MoveBar } from "@/board/move_bar.tsx";
import { PlayerTag } from "@/board/player_tag.tsx";
import type { Scene } from "@/board/scene.ts";
import { useMove } from "@/board/use_move.ts";
import { Actions } from "./actions.tsx";
import { startMove } from "./builder.ts";
import { Facts } from "./facts.tsx";

const EVENTS_SHOWN = 4;

export function Board({ scene }: { scene: Scene }) {
  const move = useMove(scene, startMove);
  return (
    <div class="generic">
      <div class="generic-players">
        {/* A view may name a player by seat. */}
        {([0, 1] as const).map((seat) => (
          <p key={seat}>
            <span class="aside">Seat {seat}</span>
            <PlayerTag scene={scene} seat={seat} />
          </p>
        ))}
      </div>
      <section class="generic-panel" aria-label="The position" tabIndex={0} data-may-scroll>
        <h2>The position</h2>
        <Facts value={scene.view} />
        {scene.history.length > 0 && <h2>Latest</h2>}
        {scene.history.slice(-EVENTS_SHOWN).map(({ text }, index) => <p key={index}>{text}</p>)}
      </section>
      {scene.actions.length > 0 && <Actions key={scene.prompt?.id} move={move} />}
      <MoveBar scene={scene} move={move} hint="Choose a move." />
    </div>
  );
}
