/** Steps through a finished match on its own board, as either player or a spectator saw it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { BoardFrame } from "@/board/board_frame.tsx";
import { eventTextOf, type Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import { EventText } from "@/match/history.tsx";
import { Log } from "@/match/log.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL } from "@/match/match_view.ts";
import { announce } from "@/ui/announcer.tsx";
import { useMedia } from "@/ui/hooks.ts";
import { steppingKeys, useKeys } from "@/ui/keys.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { NoReplay, type ReplayProps } from "./replay.tsx";
import { ReplayBar } from "./replay_bar.tsx";
import type { Cursor, ReplaySteps } from "./replay_steps.ts";
import { sceneAt, useReplaySteps } from "./use_replay_steps.ts";

const STEPS_LISTED = 24;

export function ReplayScreen(
  { client, game, scene: { viewer, names, catalogue }, isListed, onClose }: ReplayProps,
) {
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const [areEventsOpen, setAreEventsOpen] = useState(false);
  const [cursor, setCursor] = useState<Cursor>({ viewer, step: 0 });
  const steps = useReplaySteps(client);
  useEffect(() => void steps.want(cursor), [cursor]);

  const last = Math.max(steps.length - 1, 0);
  const jump = (by: number) =>
    setCursor(({ viewer, step }) => ({ viewer, step: Math.min(Math.max(step + by, 0), last) }));
  useKeys({ ...steppingKeys(jump), Escape: onClose });

  // The board that was drawn last stays until the wanted one has come.
  const drawn = useRef<Scene | null>(null);
  const wanted = sceneAt(client, steps, cursor);
  const scene = drawn.current = wanted ?? drawn.current;
  const shown = scene && { viewer: scene.viewer, step: scene.version };
  useEffect(() => {
    const events = shown && steps.at(shown)?.events;
    if (!events) return;
    const told = events.map((event) => eventTextOf(game, event, catalogue));
    announce(`${placeOf(steps, shown.step)}. ${told.join(" ")}`);
  }, [shown?.step, shown?.viewer]);

  if (steps.failure) return <NoReplay reason={steps.failure.message} isListed={isListed} onClose={onClose} />;
  const events = shown && <StepEvents game={game} catalogue={catalogue} steps={steps} cursor={shown} />;
  return (
    <div class="match replay">
      <ReplayBar
        cursor={cursor}
        last={last}
        place={placeOf(steps, cursor.step)}
        names={names}
        onMove={setCursor}
        onShowEvents={hasSidePanel ? undefined : () => setAreEventsOpen(true)}
        onClose={onClose}
      />
      <main class="match-table" aria-busy={!wanted}>
        <h1 class="visually-hidden" tabIndex={-1}>Replay</h1>
        {scene && <BoardFrame game={game} scene={scene} />}
        {!wanted && <p class="replay-wait" role="status">{client.trouble ?? "Fetching the moves…"}</p>}
      </main>
      {hasSidePanel && (
        <aside class="side-panel" aria-label="What happened">
          <h2>What happened</h2>
          {events}
        </aside>
      )}
      {areEventsOpen && (
        <Sheet
          title="What happened"
          class="log-sheet"
          onClose={() => setAreEventsOpen(false)}
        >
          {events}
        </Sheet>
      )}
    </div>
  );
}

function placeOf({ moves, hasStart }: ReplaySteps, step: number): string {
  if (step === 0) return hasStart ? "The start" : "The deal";
  return step > moves ? "The end" : `Move ${step} of ${moves}`;
}

interface StepEventsProps {
  game: Game;
  catalogue: unknown;
  steps: ReplaySteps;
  cursor: Cursor;
}

/** This step's events, below those of the steps just before it. */
function StepEvents({ game, catalogue, steps, cursor: { viewer, step } }: StepEventsProps) {
  const first = Math.max(step - STEPS_LISTED + 1, 0);
  const numbers = Array.from({ length: step - first + 1 }, (_, index) => first + index);
  return (
    <Log label="The latest steps" length={step}>
      <ol class="replay-events">
        {numbers.map((number) => (
          <li key={number} aria-current={number === step ? "step" : undefined}>
            <h3>{placeOf(steps, number)}</h3>
            {steps.at({ viewer, step: number })?.events.map((event, index) => (
              <p key={index}>
                <EventText game={game} event={event} catalogue={catalogue} />
              </p>
            ))}
          </li>
        ))}
      </ol>
    </Log>
  );
}
