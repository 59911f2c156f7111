/** Teaches a game, with one tip for a decision. It stands above the board, which shrinks to make room. */

import { useEffect, useRef } from "preact/hooks";
import { preference, setPreference } from "@/preferences.ts";
import { announce } from "@/ui/announcer.tsx";
import { useRedraw } from "@/ui/hooks.ts";
import { IconButton } from "@/ui/icon.tsx";
import { Switch } from "@/ui/settings.tsx";
import type { Game } from "./game.ts";
import type { Scene } from "./scene.ts";
import { firstUnseen, forgetSeen, markSeen, type Tip } from "./tips.ts";

interface TipStripProps {
  gameId: string;
  game: Game;
  scene: Scene;
  /** A hint is shown in its place. */
  isHidden: boolean;
  onTurnOff(): void;
}

export function TipStrip({ gameId, game, scene, isHidden, onTurnOff }: TipStripProps) {
  const redraw = useRedraw();
  const isOn = preference("hasHints");
  const decision = isOn && scene.prompt ? `${scene.prompt.id} ${scene.actions.join()}` : null;
  // It is picked once for a decision, so that dismissing one tip does not bring up another.
  const picked = useRef<{ decision: string | null; tip?: Tip }>({ decision: null });
  if (picked.current.decision !== decision) {
    // A tip counts as seen only when its decision has passed, so that a reload does not lose it.
    if (picked.current.tip) markSeen(gameId, picked.current.tip);
    picked.current = { decision, tip: firstUnseen(gameId, decision && game.tips?.(scene) || []) };
  }
  const { tip } = picked.current;
  useEffect(() => tip && announce(`Tip: ${tip.text}`), [tip]);
  if (!tip || isHidden) return null;
  return (
    <aside class="tip-strip" aria-label="Tip">
      <p>{tip.text}</p>
      <button
        type="button"
        class="button"
        onClick={() => {
          setPreference("hasHints", false);
          onTurnOff();
        }}
      >
        No tips
      </button>
      <IconButton
        icon="check"
        label="Got it"
        onClick={() => {
          markSeen(gameId, tip);
          picked.current = { decision };
          redraw();
        }}
      />
    </aside>
  );
}

/** The menu's row. Turning tips on starts them from the first again. */
export function TipsSetting() {
  return <Switch icon="info" label="Tips" name="hasHints" onTurnOn={forgetSeen} />;
}
