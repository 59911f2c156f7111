/** Which screen a tab shows. The address names only the room, so it is always safe to copy. */

import { basePath, cleanCode, isLoopback, typedCode } from "@/address.ts";
import { importSeat } from "@/seats/import_seat.ts";
import { adoptSeat, findSeat, seatId } from "@/seats/saved_seats.ts";
import { BadSeatCode, findSeatCode } from "@/seats/seat_code.ts";
import type { Ticket } from "@/seats/ticket.ts";

export type Route =
  | { screen: "front" }
  /** `room` is null if `typed` cannot be a code. */
  | { screen: "room"; room: string | null; typed: string; seatLink: Ticket | BadSeatCode | null }
  | { screen: "seat"; ticket: Ticket }
  | { screen: "watch"; room: string };

/** It is kept with the tab's history, so a reload returns to the same seat, and two tabs can hold two. */
type Entry = { seat: string } | { isWatching: true } | null;

let show: (route: Route) => void = () => {};

/** Calls `listener` with the route now, and whenever it changes. */
export function followRoute(listener: (route: Route) => void): void {
  show = listener;
  // This also fires when a seat link is pasted into the address bar of a tab that is at its room.
  addEventListener("popstate", () => show(currentRoute()));
  show(currentRoute());
}

export function goHome(): void {
  go("", null);
}

/** The page that says what a room is, and offers its seats. */
export function goToRoom(room: string): void {
  go(room, null);
}

export function takeSeat(ticket: Ticket): void {
  go(ticket.room, { seat: seatId(adoptSeat(ticket)) });
}

export function watch(room: string): void {
  go(room, { isWatching: true });
}

function go(room: string, entry: Entry): void {
  const isSamePlace = (cleanCode(typedCode()) ?? typedCode()) === room;
  history[isSamePlace ? "replaceState" : "pushState"](entry, "", basePath() + room);
  show(currentRoute());
}

function currentRoute(): Route {
  const seatLink = takeSeatLink();
  const typed = typedCode();
  if (!typed && !seatLink) return { screen: "front" };
  const room = cleanCode(typed);
  const entry: Entry = history.state;
  if (room && entry && "isWatching" in entry) return { screen: "watch", room };
  const ticket = entry && "seat" in entry && findSeat(entry.seat)?.ticket;
  return ticket ? { screen: "seat", ticket } : { screen: "room", room, typed, seatLink };
}

/** People copy the address bar as the invite, so a seat's key leaves it at once. */
function takeSeatLink(): Ticket | BadSeatCode | null {
  const fragment = location.hash;
  if (!fragment) return null;
  history.replaceState(null, "", location.pathname);
  try {
    const found = findSeatCode(fragment);
    if (!found) return null;
    const ticket = importSeat(found);
    // Elsewhere the seat waits for a tap, because a messenger's preview may run the page.
    history.replaceState(isLoopback() ? { seat: seatId(ticket) } : null, "", basePath() + ticket.room);
    return ticket;
  } catch (error) {
    if (error instanceof BadSeatCode) return error;
    throw error;
  }
}
