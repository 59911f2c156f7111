import { useState } from "preact/hooks";
import { MoveBar } from "@/board/move_bar.tsx";
import { useMove } from "@/board/use_move.ts";
import { Arena } from "./arena.tsx";
import { startMove } from "./builder.ts";
import { Controls } from "./controls.tsx";
import { Hand } from "./hand.tsx";
import type { Topic } from "./parts.ts";
import type { DreamScene } from "./position.ts";
import { TopicSheet } from "./sheets.tsx";
import { PlayerSide } from "./side.tsx";
import { Status } from "./status.tsx";
import { hint, lastMove } from "./words.ts";

export function Board({ scene }: { scene: DreamScene }) {
  const move = useMove(scene, startMove);
  const [topic, inspect] = useState<Topic | null>(null);
  const part = { scene, move, inspect };
  return (
    <div class="dream" data-has-hand={scene.view.hand !== null}>
      <PlayerSide {...part} seat={scene.far} />
      <Status {...part} />
      <PlayerSide {...part} seat={scene.near} />
      <div class="dd-table">
        <Arena {...part} />
        {scene.view.hand && <Hand {...part} hand={scene.view.hand} />}
        <Controls {...part} />
      </div>
      <MoveBar scene={scene} move={move} hint={hint(scene)} lastMove={lastMove(scene)} />
      {topic && <TopicSheet scene={scene} topic={topic} onClose={() => inspect(null)} />}
    </div>
  );
}
