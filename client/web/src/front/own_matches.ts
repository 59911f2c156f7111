/** The matches in which this browser has a seat, and how each stands. */

import { useEffect, useMemo } from "preact/hooks";
import type { Server } from "@/connection/server.ts";
import type { Peeked } from "@/protocol/frames.ts";
import { findSeat, type SavedSeat, savedSeats, seatId } from "@/seats/saved_seats.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { nameAt } from "@/ui/words.ts";
import { canPeek, peek } from "./peek.ts";
import { usePolling } from "./polling.ts";
import { followRematch, forgetWholeSeat, isGone, noteWhetherGone } from "./seat_marks.ts";
import type { Trouble } from "./trouble.ts";

const REFRESH_MS = 4_000;
/** A finished match changes only when a rematch is agreed. */
const FINISHED_REFRESH_MS = 60_000;
/** A server allows an address 20 wrong codes a minute. This leaves half of them for invites. */
const [MOST_GONE_AT_ONCE, AFTER_GONE_MS] = [5, 30_000];

/** `due` waits for this player, and `lost` cannot be entered. */
export type Stage = "due" | "running" | "finished" | "lost";

export interface OwnMatch {
  id: string;
  ticket: Ticket;
  game: string | undefined;
  title: string;
  opponent: string | null;
  stage: Stage;
  standing: string;
  /** The server has just said that the token has a seat, so joining cannot take another. */
  isConfirmed: boolean;
}

interface Answer {
  peeked: Peeked;
  at: number;
}

export function useOwnMatches(
  server: Server,
): { matches: OwnMatch[]; trouble: Trouble | null; redraw(): void } {
  const redraw = useRedraw();
  const answers = useMemo(() => new Map<string, Answer>(), []);
  useEffect(() => {
    addEventListener("storage", redraw);
    return () => removeEventListener("storage", redraw);
  }, []);
  const trouble = usePolling((signal) => refresh(server, answers, signal, redraw), []);
  const matches = savedSeats().flatMap((seat) =>
    describe(seat, answers.get(seatId(seat.ticket))?.peeked) ?? []
  );
  return { matches, trouble, redraw };
}

/** Returns the milliseconds until the next refresh. */
async function refresh(
  server: Server,
  answers: Map<string, Answer>,
  signal: AbortSignal,
  redraw: () => void,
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
    redraw();
    if (!peeked && ++gone === MOST_GONE_AT_ONCE) return AFTER_GONE_MS;
  }
  return hasNewSeat ? 0 : REFRESH_MS;
}

/** Null for an attempt to sit down that never reached the server. */
function describe(seat: SavedSeat, peeked: Peeked | undefined): OwnMatch | null {
  const { ticket, progress } = seat;
  if (peeked?.seat === null && ticket.seat === null) return null;
  const own = isGone(seat) ? null : peeked?.seat ?? null;
  const [stage, standing] = peeked && own !== null
    ? standingNow(peeked, own, ticket)
    : standingAsSaved(seat, peeked);
  const opponent = peeked && own !== null ? nameAt(peeked.players, 1 - own) : null;
  return {
    id: seatId(ticket),
    ticket,
    game: peeked?.game ?? progress?.game,
    title: peeked?.title ?? progress?.title ?? "A match",
    opponent: opponent ?? progress?.opponent ?? null,
    stage,
    standing,
    isConfirmed: own !== null,
  };
}

function standingNow(room: Peeked, seat: number, ticket: Ticket): [Stage, string] {
  const { outcome, players } = room;
  if (outcome && !players.every(Boolean)) return ["finished", "Closed"];
  if (outcome?.winner === null) return ["finished", outcome.reason === "aborted" ? "Aborted" : "Drawn"];
  if (outcome) return ["finished", outcome.winner === seat ? "You won" : "You lost"];
  if (room.waiting_for.includes(seat)) return ["due", "Your move"];
  if (room.status === "playing") return ["running", "Their move"];
  if (!players[seat]) return ["due", "Rematch agreed"];
  if (!players.every(Boolean)) return ["running", "Waiting for an opponent"];
  // The deal needs this browser's share of the shuffle, which it gives only from the seat.
  return ticket.pledgesAreFinal || ticket.mode === "trusting"
    ? ["running", "Waiting for the deal"]
    : ["due", "Ready to start"];
}

function standingAsSaved(seat: SavedSeat, peeked: Peeked | undefined): [Stage, string] {
  if (isGone(seat)) return ["lost", "No longer on this server"];
  if (peeked) return ["lost", "Seat not recognised"];
  if (seat.progress?.status === "over") return ["finished", "Finished"];
  return seat.progress?.isYourMove ? ["due", "Was your move"] : ["running", "Unfinished"];
}
