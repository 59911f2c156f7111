/** Keeps up with a room from outside it, and lets a returning player straight in. */

import { useRef, useState } from "preact/hooks";
import { loadGame } from "@/board/game.ts";
import { fetchSealingAhead } from "@/connection/sealing.ts";
import type { Server } from "@/connection/server.ts";
import { takeSeat } from "@/navigation.ts";
import { savedSeats } from "@/seats/saved_seats.ts";
import { ticketForUnseenRematch } from "@/seats/rematches.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { forgetWholeSeat, noteWhetherGone } from "./seat_marks.ts";
import { canPeek, type Look, lookAt } from "./peek.ts";
import { usePolling, useServer } from "./polling.ts";
import type { Trouble } from "./trouble.ts";

const WHILE_OPEN_MS = 2_000;
const ONCE_FULL_MS = 10_000;
const RECENT_SEATS = 8;

export interface FoundRoom {
  look: Look;
  summary: string | undefined;
  /** This browser has sat in the room, or was given a link to a seat, but the server does not know it. */
  hasUnknownSeat: boolean;
}

/** `linked` is the seat that a link has just brought. */
export function useRoom(room: string, linked: Ticket | null): [FoundRoom | "missing" | null, Trouble | null] {
  const server = useServer();
  const [found, setFound] = useState<FoundRoom | "missing" | null>(null);
  const isFirstLook = useRef(true);
  const trouble = usePolling(async (signal) => {
    const hello = await server.hello();
    const saved = savedSeats(room);
    const look = await lookWithSeats(server, room, saved.map(({ ticket }) => ticket));
    if (signal.aborted) return null;
    for (const { ticket, progress } of saved) {
      // The link is still in its sender's hands, and this browser has nothing else of that seat.
      if (!look && !progress && ticket.token === linked?.token) forgetWholeSeat(ticket);
      else noteWhetherGone(ticket, !look);
    }
    if (!look) {
      setFound("missing");
      return null;
    }
    // Later it would take the seat from another tab, at a moment that the player did not choose.
    const [only, other] = isFirstLook.current && !linked && !look.is_open ? look.held : [];
    if (only && !other) {
      takeSeat(only.ticket);
      return null;
    }
    // If this fails, the match loads the board again and explains it.
    if (isFirstLook.current) loadGame(look.game).catch(() => {});
    if (look.is_sealed && (look.is_open || look.held.length)) fetchSealingAhead();
    isFirstLook.current = false;
    const hasUnknownSeat = saved.some(({ ticket: { seat, token } }) =>
      (seat !== null || token === linked?.token) && !look.held.some(({ ticket }) => ticket.token === token)
    );
    setFound({ look, summary: hello.about?.[look.game]?.summary, hasUnknownSeat });
    if (!canPeek(hello) || look.outcome) return null;
    return look.is_open ? WHILE_OPEN_MS : ONCE_FULL_MS;
  }, [room]);
  return [found, trouble];
}

/** A rematch keeps a seat for the token of the match before it, which this browser may have. */
async function lookWithSeats(server: Server, room: string, tickets: Ticket[]): Promise<Look | null> {
  const look = await lookAt(server, room, tickets);
  if (!look || look.is_open || look.outcome || look.players.every(Boolean) || look.held.length) return look;
  // A rematch may be of another game. Of each series, the latest match is the one that it can follow.
  const latest = new Map<string, Ticket>();
  for (const { ticket, progress } of savedSeats()) {
    const place = (each?: Ticket) => each ? each.earlierRooms?.length ?? 0 : -1;
    if (progress && place(ticket) > place(latest.get(ticket.token))) latest.set(ticket.token, ticket);
  }
  const recent = [...latest.values()].slice(0, RECENT_SEATS).map((ticket) =>
    ticketForUnseenRematch(ticket, room)
  );
  return recent.length ? await lookAt(server, room, [...recent, ...tickets]) : look;
}
