/** Asks for a room's review until it is ready. The server stops work when nobody asks, so leaving cancels it. */

import { useEffect, useState } from "preact/hooks";
import type { RoomClient } from "@/connection/room_client.ts";
import type { ReviewProgress } from "@/protocol/frames.ts";

const POLL_MS = 500;
const NOT_BEGUN: ReviewProgress = { type: "review", done: 0, total: null, review: null };

/** The server forgets a review once its room is empty, as it is during a match that is played from it. */
let latest: { room: string; progress: ReviewProgress } | null = null;

export function useReview(client: RoomClient): ReviewProgress | Error {
  const known = latest?.room === client.room ? latest.progress : null;
  const [progress, setProgress] = useState<ReviewProgress | Error>(known ?? NOT_BEGUN);
  useEffect(() => {
    let isWanted = !known;
    async function poll(): Promise<void> {
      while (isWanted) {
        const answer = await client.ask<ReviewProgress>({ type: "review" });
        if (isWanted) setProgress(answer);
        // A sealed match's last cards may yet be disclosed, and then more of its moves can be judged.
        const isFinal = answer.review?.moves.every((move) => !move.why_unjudged);
        if (isFinal) latest = { room: client.room, progress: answer };
        if (answer.review) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    poll().catch((error: Error) => isWanted && setProgress(error));
    return () => void (isWanted = false);
  }, [client]);
  return progress;
}
