/** Steps through a finished match on its own board, as either player or a spectator saw it. */

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { BoardFrame } from "@/board/board_frame.tsx";
import { eventTextOf, type Game } from "@/board/game.ts";
import { type Scene, sceneOf } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { EventText } from "@/match/history.tsx";
import { Log } from "@/match/log.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL } from "@/match/match_view.ts";
import type { ReplayPage } from "@/protocol/frames.ts";
import { announce } from "@/ui/announcer.tsx";
import { useMedia, useRedraw } from "@/ui/hooks.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { NoReplay, type ReplayProps } from "./replay.tsx";
import { ReplayBar } from "./replay_bar.tsx";
import { type Cursor, ReplaySteps } from "./replay_steps.ts";

const STEPS_LISTED = 24;
const JUMPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export function ReplayScreen(
  { client, game, scene: { viewer, names, catalogue }, isListed, onClose }: ReplayProps,
) {
  const redraw = useRedraw();
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const [areEventsOpen, setAreEventsOpen] = useState(false);
  const [cursor, setCursor] = useState<Cursor>({ viewer, step: 0 });
  const steps = useMemo(() => {
    const fetchPage = (viewer: Cursor["viewer"], start: number) =>
      client.ask<ReplayPage>({ type: "replay", viewer, start });
    return new ReplaySteps(fetchPage, () => redraw());
  }, [client]);
  useEffect(() => void steps.want(cursor), [cursor]);
  useEffect(() => () => void steps.want(null), []);

  const last = Math.max(steps.length - 1, 0);
  useReplayKeys(onClose, (jump) => {
    setCursor(({ viewer, step }) => ({ viewer, step: Math.min(Math.max(step + jump, 0), last) }));
  });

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

/** Its `version` is the step's number. */
function sceneAt({ seated, state }: RoomClient, steps: ReplaySteps, cursor: Cursor): Scene | null {
  const [step, history] = [steps.at(cursor), steps.historyAt(cursor)];
  if (!(seated && state && step && history)) return null;
  const then = { ...state, ...step, version: cursor.step };
  return sceneOf({ ...seated, seat: cursor.viewer }, then, history, { isReplay: true });
}

function placeOf({ moves }: ReplaySteps, step: number): string {
  return step === 0 ? "The deal" : step > moves ? "The end" : `Move ${step} of ${moves}`;
}

function useReplayKeys(onClose: () => void, onJump: (steps: number) => void): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (isModified || event.defaultPrevented || (event.target as Element).closest("dialog, select")) return;
      const jump = JUMPS[event.key];
      if (event.key === "Escape") onClose();
      else if (jump) onJump(jump);
      else return;
      // The slider would take a step of its own, and Escape would close the sheet that it has just opened.
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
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
