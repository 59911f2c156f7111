import type { ComponentChildren } from "preact";
import type { Game } from "@/board/game.ts";
import { headline, type Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Sheet } from "@/ui/sheet.tsx";

interface ScoresheetProps {
  client: RoomClient;
  game: Game;
  /** Its `view` is null if the match ended before the deal. */
  scene: Scene;
  /** The match screen's button for a rematch. */
  rematch: ComponentChildren;
  onReplay(): void;
  onClose(): void;
}

export function Scoresheet({ scene, rematch, onClose }: ScoresheetProps) {
  return (
    <Sheet title={headline(scene)} onClose={onClose} actions={rematch}>
      <p>{scene.outcome?.scores.join(" to ")}</p>
    </Sheet>
  );
}
