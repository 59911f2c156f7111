/** A player's name, with whether they are to move, whether they are connected, and their clock. */

import { useContext, useEffect } from "preact/hooks";
import type { RoomClient } from "@/connection/room_client.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { Icon } from "@/ui/icon.tsx";
import { shortSpan, spellSpan } from "@/ui/times.ts";
import { spellTime } from "@/ui/words.ts";
import { label, type Scene, type Seat } from "./scene.ts";
import { TableContext } from "./table_context.ts";

const TICK_MS = 250;

export function PlayerTag({ scene, seat }: { scene: Scene; seat: Seat }) {
  const { client } = useContext(TableContext);
  const isToMove = scene.waitingFor.includes(seat);
  const isAway = client?.presence?.connected[seat] === false;
  return (
    <span class="player-tag" data-is-to-move={isToMove}>
      <span class="turn-mark" role="img" aria-label="To move:" aria-hidden={!isToMove} />
      <bdi class="player-name" title={scene.names[seat]}>{label(scene, seat)}</bdi>
      {isAway && (
        <span class="player-away" role="img" aria-label="not connected" title="Not connected">
          <Icon name="away" />
        </span>
      )}
      {client?.state?.clock && <PlayerClock client={client} seat={seat} isRunning={isToMove} />}
    </span>
  );
}

/** Less is left than 30 seconds or a quarter of the starting time, whichever is smaller. A clock of days is in no hurry. */
export function isShortOfTime(client: RoomClient, seat: number): boolean {
  if (client.state?.clock?.days) return false;
  return (client.secondsLeft(seat) ?? Infinity) < Math.min(30, (client.state?.clock?.seconds ?? 0) / 4);
}

function PlayerClock({ client, seat, isRunning }: { client: RoomClient; seat: Seat; isRunning: boolean }) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = isRunning ? setInterval(redraw, TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  if (client.state?.clock?.days) return <Deadline client={client} seat={seat} />;
  return (
    <span class="player-clock" role="timer" data-is-short={isShortOfTime(client, seat)}>
      {spellTime(client.secondsLeft(seat) ?? 0)}
    </span>
  );
}

function Deadline({ client, seat }: { client: RoomClient; seat: Seat }) {
  const [isLate, left] = [client.isPastDeadline(seat), client.secondsLeft(seat) ?? 0];
  const words = isLate ? "Past the deadline" : `${spellSpan(left)} for this move`;
  return (
    <span class="player-clock" role="timer" aria-label={words} title={words} data-is-short={isLate}>
      {isLate ? "Late" : shortSpan(left)}
    </span>
  );
}
