import { adoptSeat, saveSeat } from "./saved_seats.ts";
import type { Ticket } from "./ticket.ts";
import { noteImport } from "./witness.ts";

/** Saves a seat that came by its link or code, and returns the ticket to use. */
export function importSeat(given: Ticket): Ticket {
  const ticket = adoptSeat(given);
  saveSeat(ticket, { knowsOfLink: true });
  noteImport(ticket);
  return ticket;
}
