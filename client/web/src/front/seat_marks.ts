/** What the list of matches remembers of a saved seat, beside the seat itself. */

import { forgetSeat, type SavedSeat, seatId } from "@/seats/saved_seats.ts";
import { type Ticket } from "@/seats/ticket.ts";
import { forgetNotes } from "@/seats/witness.ts";
import { load, remove, save } from "@/storage.ts";

const goneKey = (ticket: Ticket) => `gone:${seatId(ticket)}`;

/** Asking again for a room that is gone would count as one more wrong code. */
export function noteWhetherGone(ticket: Ticket, isGone: boolean): void {
  if (isGone) save(goneKey(ticket), Date.now());
  else remove(goneKey(ticket));
}

/** A seat that has been saved since may be back, as after a server is restored. */
export function isGone({ ticket, savedAt }: SavedSeat): boolean {
  const since = load(goneKey(ticket));
  return typeof since === "number" && since >= savedAt;
}

/** Removes all that this browser keeps of a seat. */
export function forgetWholeSeat(ticket: Ticket): void {
  forgetSeat(ticket);
  forgetNotes(ticket);
  remove(goneKey(ticket));
}
