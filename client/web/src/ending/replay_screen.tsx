/** Steps through a finished match on its own board, as either player or a spectator saw it. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { eventTextOf, type Game } from "@/board/game.ts";
import { EventText } from "@/match/history.tsx";
import { Log } from "@/match/log.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL } from "@/match/match_view.ts";
import { announce } from "@/ui/announcer.tsx";
import { useMedia } from "@/ui/hooks.ts";
import { steppingKeys, useKeys } from "@/ui/keys.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { NoPlayback, type PlaybackProps } from "./playback.tsx";
import { PlaybackTable, useShown } from "./playback_parts.tsx";
import { ReplayBar } from "./replay_bar.tsx";
import type { Cursor, ReplaySteps } from "./replay_steps.ts";
import { sceneAt, useReplaySteps } from "./use_replay_steps.ts";

const STEPS_LISTED = 24;

export function ReplayScreen(props: PlaybackProps) {
  const { client, game, scene: { viewer, names, catalogue }, onClose } = props;
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const [areEventsOpen, setAreEventsOpen] = useState(false);
  const [cursor, setCursor] = useState<Cursor>({ viewer, step: 0 });
  const steps = useReplaySteps(client);
  useEffect(() => void steps.want(cursor), [cursor]);

  const last = Math.max(steps.length - 1, 0);
  const jump = (by: number) =>
    setCursor(({ viewer, step }) => ({ viewer, step: Math.min(Math.max(step + by, 0), last) }));
  // Where a key leads depends on the match's length, so one that is pressed before that has come waits for it.
  const earlyJumps = useRef<number[]>([]);
  useLayoutEffect(() => earlyJumps.current.splice(0).forEach(jump), [steps.length]);
  useKeys({ ...steppingKeys(steps.length ? jump : (by) => earlyJumps.current.push(by)), Escape: onClose });

  const wanted = sceneAt(client, steps, cursor);
  const shown = useShown(wanted && { scene: wanted });
  const shownAt = shown && { viewer: shown.scene.viewer, step: shown.scene.version };
  useEffect(() => {
    const events = shownAt && steps.at(shownAt)?.events;
    if (!events) return;
    const told = events.map((event) => eventTextOf(game, event, catalogue));
    announce(`${placeOf(steps, shownAt.step)}. ${told.join(" ")}`);
  }, [shownAt?.step, shownAt?.viewer]);

  if (steps.failure) return <NoPlayback reason={steps.failure.message} {...props} />;
  const events = shownAt && <StepEvents game={game} catalogue={catalogue} steps={steps} cursor={shownAt} />;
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
      <PlaybackTable game={game} shown={shown} isWaiting={!wanted} trouble={client.trouble}>
        <h1 class="visually-hidden" tabIndex={-1}>Replay</h1>
      </PlaybackTable>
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
