/** Against a rival, asks the server for a good move and selects it on the board. */

import { useEffect, useState } from "preact/hooks";
import { nameOfMove } from "@/board/game.ts";
import type { Preset } from "@/board/table_context.ts";
import type { Failure } from "@/connection/failure.ts";
import type { Hint } from "@/protocol/frames.ts";
import { announce } from "@/ui/announcer.tsx";
import { Icon } from "@/ui/icon.tsx";
import { useKeys } from "@/ui/keys.ts";
import { Question } from "@/ui/question.tsx";
import { percent } from "@/ui/words.ts";
import { hasRival, type MatchView } from "./match_view.ts";

export interface Hinting {
  /** The hint for the open prompt. It is a new object each time that it is asked for. */
  given: Hint & Preset | null;
  isWaiting: boolean;
  /** What the button and the key do. It is null where the match has no hints. */
  press: (() => void) | null;
  /** The question before the hint that would make the match practice. Null unless it is open. */
  question: { onYes(): void; onNo(): void } | null;
}

function hasHints(match: MatchView): boolean {
  return hasRival(match) && match.client.features.includes("hint") && match.state.status === "playing";
}

export function useHinting(match: MatchView): Hinting {
  const { client, state, scene, tell } = match;
  const prompt = scene.prompt?.id;
  const [hint, setHint] = useState<Hint | null>(null);
  const [awaited, setAwaited] = useState<number | null>(null);
  const [questioned, setQuestioned] = useState<number | null>(null);
  const given = hint?.prompt === prompt ? hint : null;

  function ask(prompt: number): void {
    setQuestioned(null);
    // A request that waited for the connection would make the match practice long after the tap.
    if (!client.isInRoom) return tell("A hint needs the server, which cannot be reached.");
    setAwaited(prompt);
    client.ask<Hint>({ type: "hint", prompt })
      .then(setHint, (failure: Failure) => client.state?.prompt?.id === prompt && tell(failure.message))
      .finally(() => setAwaited((latest) => latest === prompt ? null : latest));
  }

  function press(): void {
    if (prompt === undefined || scene.isSending) tell("A hint is for your own move.");
    else if (given) setHint({ ...given });
    else if (!state.is_practice) setQuestioned(prompt);
    else if (awaited !== prompt) ask(prompt);
  }

  useKeys({ h: hasHints(match) && press });
  return {
    given,
    isWaiting: awaited === prompt,
    press: hasHints(match) ? press : null,
    question: questioned === prompt ? { onYes: () => ask(prompt), onNo: () => setQuestioned(null) } : null,
  };
}

export function HintButton({ match, hinting: { press } }: { match: MatchView; hinting: Hinting }) {
  const label = match.state.is_practice ? "Hint" : "Hint, which marks the match as practice";
  return press && (
    <button
      type="button"
      class="icon-button hint-button"
      aria-label={label}
      title={`${label} (H)`}
      aria-keyshortcuts="H"
      aria-disabled={!match.scene.prompt}
      onClick={press}
    >
      <Icon name="bulb" />
      <span>Hint</span>
    </button>
  );
}

export function HintQuestion({ hinting: { question } }: { hinting: Hinting }) {
  return question && (
    <Question title="Take a hint?" yes="Show the hint" no="Not now" {...question}>
      <p>It shows a good move, worked out only from what you know.</p>
      <p>It marks this match as practice, which counts in no score.</p>
    </Question>
  );
}

/** It takes the place of any tip, above the board. */
export function HintStrip(
  { match: { game, scene }, hinting: { given } }: { match: MatchView; hinting: Hinting },
) {
  const words = given
    ? `${nameOfMove(game, scene, given.action)}. Your winning chance is then about ${percent(given.chance)}.`
    : "Thinking…";
  useEffect(() => announce(`Hint: ${words}`), [given]);
  return (
    <aside class="hint-strip" aria-label="Hint" aria-busy={!given}>
      <Icon name="bulb" />
      <p>
        <b>Hint:</b> {words}
      </p>
    </aside>
  );
}
