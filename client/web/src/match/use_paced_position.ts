import { useEffect, useMemo } from "preact/hooks";
import { animationMsOf, type Game } from "@/board/game.ts";
import { areAnimationsSeen } from "@/board/motion.ts";
import { isShortOfTime } from "@/board/player_tag.tsx";
import { sceneOf } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import type { Seated, State } from "@/protocol/frames.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { Pacer, type Position } from "./pacer.ts";

/** How long a position stands still after its animation, before the next move is shown. */
const PAUSE_MS = 400;

/** The position to draw, which is the latest unless an earlier move is still being shown. */
export function usePacedPosition(client: RoomClient, seated: Seated, latest: State, game: Game): Position {
  const redraw = useRedraw();
  const position = { state: latest, history: client.history };
  const pacer = useMemo(() => new Pacer(position), [client]);
  const isHurried = !areAnimationsSeen() || (seated.seat !== null && isShortOfTime(client, seated.seat));
  // A position with a prompt is never held, so nobody can choose a move in one that is out of date.
  const holdMs = ({ state, history }: Position) =>
    isHurried || state.prompt || !state.view
      ? 0
      : animationMsOf(game, sceneOf(seated, state, history)) + PAUSE_MS;
  const wait = pacer.update(position, performance.now(), holdMs);
  useEffect(() => {
    const timer = wait === null ? undefined : setTimeout(redraw, wait);
    return () => clearTimeout(timer);
  });
  return pacer.shown;
}
