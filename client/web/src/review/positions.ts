/** The positions that a review shows: each move's as its maker saw it, and the last as the viewer did. */

import { useEffect, useMemo } from "preact/hooks";
import { eventTextOf, nameOfMove } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { PlaybackProps } from "@/ending/playback.tsx";
import type { Cursor } from "@/ending/replay_steps.ts";
import { sceneAt, useReplaySteps } from "@/ending/use_replay_steps.ts";
import type { JudgedMove, Review } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";

/** A move is put into words from its position. Of a longer match, only the costliest are fetched ahead. */
const MOST_MOVES_FETCHED_AHEAD = 300;

interface Positions {
  /** Null until it has come. */
  scene: Scene | null;
  nameOf(move: JudgedMove, action: string): string;
  failure: Error | null;
}

function cursorOf({ seat, step }: JudgedMove): Cursor {
  return { viewer: seat as Seat, step };
}

/** An unjudged move's action may name a card that nobody knows, so it is told by the step that it led to. */
function cursorForName(move: JudgedMove): Cursor {
  return { ...cursorOf(move), step: move.step + (move.why_unjudged ? 1 : 0) };
}

export function usePositions(
  { client, game, scene: last }: PlaybackProps,
  review: Review,
  index: number,
): Positions {
  const steps = useReplaySteps(client);
  const ahead = useMemo(() => {
    const { moves, players } = review;
    const costliest = players.flatMap((player) => player.costliest).flatMap((at) => moves[at] ?? []);
    return [...costliest, ...moves.length <= MOST_MOVES_FETCHED_AHEAD ? moves : []].map(cursorForName);
  }, [review]);
  const move = review.moves[index];
  const cursor = move ? cursorOf(move) : { viewer: last.viewer, step: Math.max(steps.length - 1, 0) };
  useEffect(() => void steps.want(cursor, ahead), [cursor.viewer, cursor.step]);

  function nameOf(move: JudgedMove, action: string): string {
    if (move.why_unjudged) {
      const [event] = steps.at(cursorForName(move))?.events ?? [];
      return event ? eventTextOf(game, event, last.catalogue).replace(/\.$/, "") : "";
    }
    const before = sceneAt(client, steps, cursorOf(move), []);
    if (!before) return "";
    const name = nameOfMove(game, before, action);
    // Two cards or two lines of tokens may be called the same.
    const isAlike = action !== move.action && name === nameOfMove(game, before, move.action);
    return isAlike ? `${name}, from another place` : name;
  }
  return { scene: sceneAt(client, steps, cursor), nameOf, failure: steps.failure };
}
