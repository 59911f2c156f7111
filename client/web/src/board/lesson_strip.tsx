/** Teaches a game, with one tip for a decision. It stands above the board, which shrinks to make room. */

import { useEffect, useRef } from "preact/hooks";
import { preference, setPreference } from "@/preferences.ts";
import { announce } from "@/ui/announcer.tsx";
import { useRedraw } from "@/ui/hooks.ts";
import { Icon, IconButton } from "@/ui/icon.tsx";
import type { Game } from "./game.ts";
import { firstUnseen, forgetSeen, type Lesson, markSeen } from "./lessons.ts";
import type { Scene } from "./scene.ts";

interface LessonStripProps {
  gameId: string;
  game: Game;
  scene: Scene;
  /** Something else has its place. */
  isHidden: boolean;
  onTurnOff(): void;
}

export function LessonStrip({ gameId, game, scene, isHidden, onTurnOff }: LessonStripProps) {
  const redraw = useRedraw();
  const isOn = preference("hasHints");
  const decision = isOn && scene.prompt ? `${scene.prompt.id} ${scene.actions.join()}` : null;
  // It is picked once for a decision, so that dismissing one tip does not bring up another.
  const picked = useRef<{ decision: string | null; lesson?: Lesson }>({ decision: null });
  if (picked.current.decision !== decision) {
    // A tip counts as seen only when its decision has passed, so that a reload does not lose it.
    if (picked.current.lesson) markSeen(gameId, picked.current.lesson);
    picked.current = { decision, lesson: firstUnseen(gameId, decision && game.lessons?.(scene) || []) };
  }
  const { lesson } = picked.current;
  useEffect(() => lesson && announce(`Tip: ${lesson.text}`), [lesson]);
  if (!lesson || isHidden) return null;
  return (
    <aside class="lesson-strip" aria-label="Tip">
      <p>{lesson.text}</p>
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
          markSeen(gameId, lesson);
          picked.current = { decision };
          redraw();
        }}
      />
    </aside>
  );
}

/** The menu's row. Turning tips on starts them from the first again. */
export function LessonsSetting() {
  const redraw = useRedraw();
  return (
    <label class="row">
      <Icon name="info" />
      <span>Tips</span>
      <input
        type="checkbox"
        checked={preference("hasHints")}
        onChange={({ currentTarget: { checked } }) => {
          setPreference("hasHints", checked);
          if (checked) forgetSeen();
          redraw();
        }}
      />
    </label>
  );
}
