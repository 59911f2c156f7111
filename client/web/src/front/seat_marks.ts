/** What the list of matches remembers of a saved seat, beside the seat itself. */

import { forgetLastPosition } from "@/seats/last_positions.ts";
import { findSeat, forgetSeat, type SavedSeat, saveSeat, seatId } from "@/seats/saved_seats.ts";
import { deleteJournal } from "@/seats/sealed_database.ts";
import { ticketForUnseenRematch } from "@/seats/rematches.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { forgetNotes } from "@/seats/witness.ts";
import { load, remove, save } from "@/storage.ts";

const goneKey = (ticket: Ticket) => `gone:${seatId(ticket)}`;
const followedKey = (ticket: Ticket) => `followed:${seatId(ticket)}`;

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

/** Saves the seat in a match's rematch, but only once, so that it can be forgotten. Returns whether it did. */
export function followRematch(ticket: Ticket, room: string): boolean {
  if (load(followedKey(ticket))) return false;
  save(followedKey(ticket), true);
  const next = ticketForUnseenRematch(ticket, room);
  if (findSeat(seatId(next))) return false;
  saveSeat(next);
  return true;
}

/** Removes all that this browser keeps of a seat. */
export function forgetWholeSeat(ticket: Ticket): void {
  forgetSeat(ticket);
  forgetNotes(ticket);
  forgetLastPosition(ticket);
  if (ticket.sealed || ticket.mode) deleteJournal(seatId(ticket)).catch(() => {});
  remove(goneKey(ticket));
  remove(followedKey(ticket));
}
