/** Which sheet is open over a match. The scoresheet opens by itself at the end. */

import { useEffect, useRef, useState } from "preact/hooks";
import { animationMsOf, type Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { SheetName } from "./match_view.ts";

/** How long the last position is in sight, after its animation, before the scoresheet covers it. */
const SCORES_DELAY_MS = 700;
const ENDINGS_WITH_NO_MOVE = ["resigned", "timeout", "agreed", "aborted"];
/** These close by themselves when the match ends. */
const QUESTIONS: (SheetName | null)[] = ["draw", "resign", "abort", "claim", "takeback", "halted"];

export function useSheet(game: Game, scene: Scene): [SheetName | null, (sheet: SheetName | null) => void] {
  const { outcome } = scene;
  const [wanted, show] = useState<SheetName | null>(outcome && "scores");
  const hasShownScores = useRef(false);
  hasShownScores.current = outcome !== null && (hasShownScores.current || wanted === "scores");
  useEffect(() => {
    if (!outcome) return;
    const animationMs = ENDINGS_WITH_NO_MOVE.includes(outcome.reason) ? 0 : animationMsOf(game, scene);
    const timer = setTimeout(() => {
      if (hasShownScores.current || isTyping()) return;
      show((open) => open === "chat" || open === "move" ? open : "scores");
    }, animationMs + SCORES_DELAY_MS);
    return () => clearTimeout(timer);
  }, [outcome === null]);
  return [outcome && QUESTIONS.includes(wanted) ? null : wanted, show];
}

function isTyping(): boolean {
  return document.activeElement instanceof HTMLInputElement && document.activeElement.value !== "";
}
