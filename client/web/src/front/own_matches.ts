/** The matches in which this browser has or had a seat, kept up to date from the server. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Server } from "@/connection/server.ts";
import type { Peeked } from "@/protocol/frames.ts";
import { noteResult, type Result, savedResults } from "@/seats/results.ts";
import { findSeat, type SavedSeat, savedSeats, seatId } from "@/seats/saved_seats.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { canPeek, peek } from "./peek.ts";
import { usePolling } from "./polling.ts";
import { followRematch, forgetWholeSeat, isGone, noteWhetherGone } from "./seat_marks.ts";
import { describeResult, describeSeat, type OwnMatch } from "./standings.ts";
import { SILENT, type Trouble } from "./trouble.ts";

const REFRESH_MS = 4_000;
/** A server that is switched off may refuse nothing, and a connection waits far longer than this for it. */
const SILENCE_MS = 1_500;
/** A finished match changes only when a rematch is agreed. */
const FINISHED_REFRESH_MS = 60_000;
/** A server allows an address 20 wrong codes a minute. This leaves half of them for invites. */
const [MOST_GONE_AT_ONCE, AFTER_GONE_MS] = [5, 30_000];

interface Answer {
  peeked: Peeked;
  at: number;
}

interface OwnMatches {
  /** The latest first. */
  matches: OwnMatch[];
  results: Result[];
  trouble: Trouble | null;
  redraw(): void;
}

export function useOwnMatches(server: Server): OwnMatches {
  const redraw = useRedraw();
  const answers = useMemo(() => new Map<string, Answer>(), []);
  const [isSilent, setIsSilent] = useState(false);
  useEffect(() => {
    addEventListener("storage", redraw);
    return () => removeEventListener("storage", redraw);
  }, []);
  const failed = usePolling(async (signal) => {
    const expectAnswer = () => setTimeout(() => signal.aborted || setIsSilent(true), SILENCE_MS);
    let timer = expectAnswer();
    const onAnswer = () => {
      clearTimeout(timer);
      timer = expectAnswer();
      setIsSilent(false);
      redraw();
    };
    try {
      const wait = await refresh(server, answers, signal, onAnswer);
      setIsSilent(false);
      return wait;
    } finally {
      clearTimeout(timer);
    }
  }, []);
  const trouble = failed ?? (isSilent ? SILENT : null);
  const results = savedResults();
  return {
    matches: describeAll(results, answers, trouble?.isUnreachable ?? false),
    results,
    trouble,
    redraw,
  };
}

function describeAll(results: Result[], answers: Map<string, Answer>, isUnreachable: boolean): OwnMatch[] {
  const seatless = new Map(results.map((result) => [result.id, result]));
  const dated = savedSeats().map((seat): [number, OwnMatch | null] => {
    const id = seatId(seat.ticket);
    const result = seatless.get(id);
    seatless.delete(id);
    const match = describeSeat(seat, { peeked: answers.get(id)?.peeked, result, isUnreachable });
    return [match?.result?.endedAt ?? seat.savedAt, match];
  });
  for (const result of seatless.values()) dated.push([result.endedAt, describeResult(result)]);
  return dated.sort(([first], [second]) => second - first).flatMap(([, match]) => match ?? []);
}

/** Returns the milliseconds until the next refresh. */
async function refresh(
  server: Server,
  answers: Map<string, Answer>,
  signal: AbortSignal,
  onAnswer: () => void,
): Promise<number | null> {
  let [gone, hasNewSeat] = [0, false];
  for (const seat of savedSeats().filter((seat) => !isGone(seat))) {
    const [{ ticket }, id] = [seat, seatId(seat.ticket)];
    const last = answers.get(id);
    if (last?.peeked.outcome && Date.now() - last.at < FINISHED_REFRESH_MS) continue;
    if (!canPeek(await server.hello())) return null;
    const peeked = await peek(server, ticket.room, ticket.token);
    if (signal.aborted) return null;
    // It may have been forgotten meanwhile.
    if (!findSeat(id)) continue;
    if (peeked) answers.set(id, { peeked, at: Date.now() });
    else if (ticket.seat === null) forgetWholeSeat(ticket);
    else noteWhetherGone(ticket, true);
    if (peeked?.rematch && peeked.seat !== null && followRematch(ticket, peeked.rematch)) hasNewSeat = true;
    if (peeked) noteEnding(seat, peeked);
    onAnswer();
    if (!peeked && ++gone === MOST_GONE_AT_ONCE) return AFTER_GONE_MS;
  }
  return hasNewSeat ? 0 : REFRESH_MS;
}

/** An earlier release listed no results, so a match may have ended long before its first `peek`. */
function noteEnding({ ticket, progress, savedAt }: SavedSeat, peeked: Peeked): void {
  if (peeked.seat === null) return;
  const ending = { is_practice: progress?.isPractice, ...peeked };
  // A sealed match is never against a rival, whatever the server says.
  if (ticket.mode === "trusting") ending.is_practice = false;
  noteResult(ticket, peeked.seat, ending, progress?.status === "over" ? savedAt : Date.now());
}
