import { useState } from "preact/hooks";
import { eventTextOf, type Game } from "@/board/game.ts";
import { isPracticeEvent } from "@/board/practice.ts";
import { nearOrFar, type Scene } from "@/board/scene.ts";
import { isTakeback } from "@/board/takebacks.ts";
import type { Event } from "@/protocol/frames.ts";
import { Log } from "./log.tsx";

/** So that a long match is no slower to draw. */
const EVENTS_AT_A_TIME = 300;

export function History({ game, scene }: { game: Game; scene: Scene }) {
  const { allEvents: history, catalogue } = scene;
  const standing = new Set(scene.history);
  const [shown, setShown] = useState(EVENTS_AT_A_TIME);
  const start = Math.max(history.length - shown, 0);
  return (
    <Log label="What has happened" length={history.length}>
      {start > 0 && (
        <button type="button" class="button" onClick={() => setShown(shown + EVENTS_AT_A_TIME)}>
          Show earlier
        </button>
      )}
      {history.length === 0 && <p class="aside">Nothing has happened yet.</p>}
      <ol class="history">
        {history.slice(start).map((event, index) => (
          <li key={start + index} data-mover={moverOf(scene, event)}>
            {standing.has(event) || isTakeback(event) || isPracticeEvent(event)
              ? <EventText game={game} event={event} catalogue={catalogue} />
              : (
                <s>
                  <span class="visually-hidden">Taken back:</span>{" "}
                  <EventText game={game} event={event} catalogue={catalogue} />
                </s>
              )}
          </li>
        ))}
      </ol>
    </Log>
  );
}

/** For the colour of an event's line in a history. Undefined unless it is a move. */
export function moverOf(scene: Scene, { mover }: Event): string | undefined {
  return mover === undefined ? undefined : nearOrFar(scene, mover as number);
}

export function EventText({ game, event, catalogue }: { game: Game; event: Event; catalogue: unknown }) {
  return <>{eventTextOf(game, event, catalogue)} {event.private && <span class="only-you">(secret)</span>}</>;
}
