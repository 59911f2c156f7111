/** How each of one's own matches stands, in words. */

import { isPastDeadline } from "@/connection/room_client.ts";
import type { Peeked } from "@/protocol/frames.ts";
import type { Result } from "@/seats/results.ts";
import { type SavedSeat, seatId } from "@/seats/saved_seats.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { spellDay, spellSpan } from "@/ui/times.ts";
import { nameAt } from "@/ui/words.ts";
import { isGone } from "./seat_marks.ts";

const VERDICTS = { won: "You won", lost: "You lost", drawn: "Drawn" };

/** `due` waits for this player, and `lost` cannot be entered. */
export type Stage = "due" | "running" | "finished" | "lost";

type Standing = [stage: Stage, standing: string, detail?: string];

export interface OwnMatch {
  id: string;
  room: string;
  /** Null once the seat has been forgotten. */
  ticket: Ticket | null;
  result: Result | null;
  game: string | undefined;
  title: string;
  opponent: string | null;
  stage: Stage;
  standing: string;
  detail?: string;
  /** The server has just said that the token has a seat, so joining cannot take another. */
  isConfirmed: boolean;
  /** A finished match's room is known to have expired. */
  isGone?: boolean;
}

export function describeResult(result: Result): OwnMatch {
  const { id, room, game, title, opponent, verdict, isPractice, endedAt } = result;
  const standing = `${VERDICTS[verdict]}${isPractice ? " · Practice" : ""}`;
  const detail = spellDay(endedAt);
  return {
    id,
    room,
    ticket: null,
    result,
    game,
    title,
    opponent,
    stage: "finished",
    standing,
    detail,
    isConfirmed: false,
  };
}

interface Known {
  peeked: Peeked | undefined;
  result: Result | undefined;
  isUnreachable: boolean;
}

/** Null for an attempt to sit down that never reached the server. */
export function describeSeat(seat: SavedSeat, { peeked, result, isUnreachable }: Known): OwnMatch | null {
  const { ticket, progress } = seat;
  if (peeked?.seat === null && ticket.seat === null) return null;
  const own = isGone(seat) || isUnreachable ? null : peeked?.seat ?? null;
  const now = peeked && own !== null ? { room: peeked, own } : null;
  // A server that has lost its last moves may have taken the ending back.
  if (result && (!now || now.room.outcome)) {
    const finished = describeResult(result);
    const detail = (now && rematchOffer(now.room, now.own)) ?? finished.detail;
    return { ...finished, ticket, detail, isConfirmed: now !== null, isGone: isGone(seat) };
  }
  const [stage, standing, detail] = now
    ? standingNow(now.room, now.own, ticket)
    : standingAsSaved(seat, peeked, isUnreachable);
  return {
    ...{ id: seatId(ticket), room: ticket.room, ticket, result: null, stage, standing, detail },
    game: peeked?.game ?? progress?.game,
    title: peeked?.title ?? progress?.title ?? "A match",
    opponent: (now && nameAt(now.room.players, 1 - now.own)) ?? progress?.opponent ?? null,
    isConfirmed: now !== null,
  };
}

function rematchOffer({ rematch, rematch_offers: offers = [] }: Peeked, seat: number): string | null {
  if (rematch || !offers.length) return null;
  return offers.includes(1 - seat) ? "They offer a rematch" : "You offered a rematch";
}

function standingNow(room: Peeked, seat: number, ticket: Ticket): Standing {
  const { outcome, players, clock, unrevealed } = room;
  if (outcome) return ["finished", players.every(Boolean) ? "Aborted" : "Closed"];
  const timeLeft = (of: number) => {
    if (!clock?.days || !clock.running.includes(of)) return undefined;
    return isPastDeadline(clock, of) ? "Past the deadline" : `${spellSpan(clock.remaining[of] ?? 0)} left`;
  };
  if (room.status === "playing") {
    if (room.waiting_for.includes(seat)) return ["due", "Your move", timeLeft(seat)];
    if (isPastDeadline(clock, 1 - seat)) {
      return ["due", "You may claim the win", "They are past the deadline"];
    }
    return ["running", "Their move", timeLeft(1 - seat)];
  }
  if (!players[seat]) return ["due", "Rematch agreed"];
  if (!players.every(Boolean)) return ["running", "Waiting for an opponent"];
  // The deal needs this browser's part in the shuffle, which it gives only from the seat.
  const isOwed = unrevealed?.includes(seat) ?? !(ticket.pledgesAreFinal || ticket.mode === "trusting");
  return isOwed || room.waiting_for.includes(seat)
    ? ["due", "Your move", "The deal waits for you"]
    : ["running", "Their move", "The deal waits for them"];
}

function standingAsSaved(seat: SavedSeat, peeked: Peeked | undefined, isUnreachable: boolean): Standing {
  const { progress } = seat;
  if (isGone(seat)) return ["lost", "No longer on this server"];
  if (peeked?.seat === null) return ["lost", "Seat not recognised"];
  if (progress?.status === "over") return ["finished", "Finished"];
  if (!isUnreachable) return progress?.isYourMove ? ["due", "Was your move"] : ["running", "Unfinished"];
  const then = progress?.status === "playing" &&
    `${progress.isYourMove ? "Your" : "Their"} move when you left`;
  return ["running", "Server unreachable", then || undefined];
}
