/** A finished match's steps as scenes, for the replay and the review. */

import { useEffect, useMemo } from "preact/hooks";
import { type Scene, sceneOf } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import type { ReplayPage } from "@/protocol/frames.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { type Cursor, ReplaySteps } from "./replay_steps.ts";

/** It redraws as each page comes. */
export function useReplaySteps(client: RoomClient): ReplaySteps {
  const redraw = useRedraw();
  const steps = useMemo(() => {
    const fetchPage = (viewer: Cursor["viewer"], start: number) =>
      client.ask<ReplayPage>({ type: "replay", viewer, start });
    return new ReplaySteps(fetchPage, () => redraw());
  }, [client]);
  useEffect(() => () => void steps.want(null), [steps]);
  return steps;
}

/** Null until it has come. Its `version` is the step's number. */
export function sceneAt(
  { seated, state }: RoomClient,
  steps: ReplaySteps,
  cursor: Cursor,
  history = steps.historyAt(cursor),
): Scene | null {
  const step = steps.at(cursor);
  if (!(seated && state && step && history)) return null;
  const then = { ...state, ...step, version: cursor.step };
  return sceneOf({ ...seated, seat: cursor.viewer }, then, history, { isReplay: true });
}
