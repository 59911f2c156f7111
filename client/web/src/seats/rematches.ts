/** A series keeps its token, so a server could pass an earlier room of it off as the next, with a weaker deal. */

import { findSeat, savedSeats, seatId } from "./saved_seats.ts";
import { rematchTicket, type Ticket } from "./ticket.ts";

export const EARLIER_MATCH = "The server names an earlier match as the rematch, so it is not entered.";

/** The ticket for the room that a match names as its rematch. Null if that room cannot be one. */
export function ticketForRematch(ticket: Ticket, room: string): Ticket | null {
  const next = rematchTicket(ticket, room);
  const isWeaker = ticket.mode === "trusting" && findSeat(seatId(next))?.ticket.mode === "ordinary";
  return isWeaker || room === ticket.room ? null : next;
}

/** For a rematch that is reached by its address. No scoresheet has warned, and the match before is not known. */
export function ticketForUnseenRematch(ticket: Ticket, room: string): Ticket {
  const next = rematchTicket(ticket, room);
  const wasSealed = savedSeats().some((seat) =>
    seat.ticket.token === ticket.token && seat.ticket.mode === "trusting"
  );
  const sealed = wasSealed ? "require" : next.sealed;
  return sealed ? { ...next, sealed, isWarned: false } : next;
}
