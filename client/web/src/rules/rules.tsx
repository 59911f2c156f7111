/** A game's rules, as the server gives them, and then how to use its board. */

import { useRef } from "preact/hooks";
import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { Seated } from "@/protocol/frames.ts";
import { useLoaded } from "@/ui/hooks.ts";
import { rulesIn } from "./guide.ts";

interface RulesProps {
  seated: Seated;
  game: Game;
  /** Its `view` is null before the deal. */
  scene: Scene;
}

export function Rules({ seated, game: { Legend }, scene }: RulesProps) {
  const rules = rulesIn(seated.game, seated.guide);
  // The Markdown library is large, so it is fetched only when the rules are first opened.
  const drawn = useLoaded(rules, async () => (await import("./markdown.tsx")).drawMarkdown(rules));
  const isDrawn = drawn !== null && !(drawn instanceof Error);
  const boardHeading = useRef<HTMLHeadingElement>(null);
  const skipToBoard = () => {
    boardHeading.current?.scrollIntoView();
    boardHeading.current?.focus();
  };
  return (
    <>
      <button type="button" class="button rules-skip" onClick={skipToBoard}>Skip to using the board</button>
      <div class="rules" data-state={isDrawn ? "drawn" : drawn ? "failed" : "loading"}>
        {isDrawn ? drawn : rules}
      </div>
      <h3 class="rules-heading" ref={boardHeading} tabIndex={-1}>Using the board</h3>
      {Legend && <Legend scene={scene} />}
      <p class="rules-keys">
        <b>With a keyboard,</b> <kbd>Tab</kbd> and the arrow keys move, <kbd>Enter</kbd> or <kbd>Space</kbd>
        {" "}
        chooses, <kbd>Esc</kbd> undoes a choice, and <kbd>Ctrl</kbd>+<kbd>Enter</kbd> sends the move.
      </p>
    </>
  );
}
