import { BoardFrame } from "@/board/board_frame.tsx";
import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";

interface ReplayProps {
  client: RoomClient;
  game: Game;
  /** The last position. */
  scene: Scene;
  onClose(): void;
}

/** It takes the place of the whole match screen. */
export function Replay({ game, scene }: ReplayProps) {
  return <BoardFrame game={game} scene={scene} />;
}
