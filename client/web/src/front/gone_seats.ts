/** Remembers the seats whose room this server no longer has. Asking again would count as a wrong code. */

import { forgetSeat, type SavedSeat, seatId } from "@/seats/saved_seats.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { load, remove, save } from "@/storage.ts";

const keyOf = (ticket: Ticket) => `gone:${seatId(ticket)}`;

export function noteWhetherGone(ticket: Ticket, isGone: boolean): void {
  if (isGone) save(keyOf(ticket), Date.now());
  else remove(keyOf(ticket));
}

/** A seat that has been saved since may be back, as after a server is restored. */
export function isGone({ ticket, savedAt }: SavedSeat): boolean {
  const since = load(keyOf(ticket));
  return typeof since === "number" && since >= savedAt;
}

/** Removes all that this browser keeps of a seat. */
export function forgetWholeSeat(ticket: Ticket): void {
  forgetSeat(ticket);
  noteWhetherGone(ticket, false);
}
