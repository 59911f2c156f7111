import { useState } from "preact/hooks";
import type { Scene } from "@/board/scene.ts";
import type { Event } from "@/protocol/frames.ts";
import { Log } from "./log.tsx";

/** So that a long match is no slower to draw. */
const EVENTS_AT_A_TIME = 300;

export function History({ scene: { history, near } }: { scene: Scene }) {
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
          <li
            key={start + index}
            data-mover={event.mover === undefined ? undefined : event.mover === near ? "near" : "far"}
          >
            <EventText event={event} />
          </li>
        ))}
      </ol>
    </Log>
  );
}

export function EventText({ event }: { event: Event }) {
  return <>{event.text} {event.private && <span class="only-you">(secret)</span>}</>;
}
