import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { Seated } from "@/protocol/frames.ts";
import { Sheet } from "@/ui/sheet.tsx";

interface RulesSheetProps {
  seated: Seated;
  game: Game;
  /** Its `view` is null before the deal. */
  scene: Scene;
  onClose(): void;
}

export function RulesSheet({ seated, game: { Legend }, scene, onClose }: RulesSheetProps) {
  return (
    <Sheet title={`How to play ${seated.title}`} onClose={onClose}>
      <p>{seated.guide}</p>
      {Legend && <Legend scene={scene} />}
    </Sheet>
  );
}
