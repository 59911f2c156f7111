/** Which screen a tab shows. The address names only the room, so it is always safe to copy. */

import { basePath, cleanCode, isLoopback, typedCode } from "@/address.ts";
import { importSeat } from "@/seats/import_seat.ts";
import { adoptSeat, findSeat, seatId } from "@/seats/saved_seats.ts";
import { BadSeatCode } from "@/seats/seat_code.ts";
import { findSeatLink } from "@/seats/seat_link.ts";
import type { Ticket } from "@/seats/ticket.ts";

/** The two screens that go back over a finished match. */
export type Playback = "replay" | "review";

export type Route =
  | { screen: "front" }
  /** `room` is null if `typed` cannot be a code. */
  | { screen: "room"; room: string | null; typed: string; seatLink: Ticket | BadSeatCode | null }
  /** With no `ticket`, the room is watched. */
  | { screen: "match"; room: string; ticket: Ticket | null; playback: Playback | null }
  /** Of a match in the list of earlier ones. */
  | { screen: "playback"; room: string; viewer: number; playback: Playback };

/** It is kept with the tab's history, so a reload returns to the same seat, and two tabs can hold two. */
type Entry = {
  seat?: string;
  isWatching?: true;
  isReplay?: true;
  isReview?: true;
  replayViewer?: number;
  reviewedMove?: number;
} | null;

let show: (route: Route) => void = () => {};
let isGoingBack = false;

/** Calls `listener` with the route now, and whenever it changes. */
export function followRoute(listener: (route: Route) => void): void {
  show = listener;
  // This also fires when a seat link is pasted into the address bar of a tab that is at its room.
  addEventListener("popstate", () => {
    isGoingBack = false;
    show(currentRoute());
  });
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

/** It has an entry of its own in the tab's history, so Back closes it. */
export function openPlayback(playback: Playback): void {
  history.pushState({ ...history.state, ...entryFor(playback) }, "");
  show(currentRoute());
}

export function openListedPlayback(room: string, viewer: number, playback: Playback): void {
  go(room, { replayViewer: viewer, ...entryFor(playback) });
}

/** Back returns to this move of the review, from a match that is played from it. */
export function noteReviewedMove(index: number): void {
  history.replaceState({ ...history.state, reviewedMove: index }, "");
}

export function reviewedMove(): number | null {
  return (history.state as Entry)?.reviewedMove ?? null;
}

export function closePlayback(): void {
  // Going back takes a moment, and a second call meanwhile would leave the match.
  if (!isGoingBack) history.back();
  isGoingBack = true;
}

function entryFor(playback: Playback): Entry {
  return playback === "review" ? { isReview: true } : { isReplay: true };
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
  const playback = entry?.isReview ? "review" : entry?.isReplay ? "replay" : null;
  if (room && entry?.replayViewer !== undefined) {
    return { screen: "playback", room, viewer: entry.replayViewer, playback: playback ?? "replay" };
  }
  const ticket = entry?.seat ? findSeat(entry.seat)?.ticket ?? null : null;
  const entered = ticket?.room ?? (entry?.isWatching ? room : null);
  if (entered) return { screen: "match", room: entered, ticket, playback };
  return { screen: "room", room, typed, seatLink };
}

/** People copy the address bar as the invite, so a seat's key leaves it at once. */
function takeSeatLink(): Ticket | BadSeatCode | null {
  // A messenger may have turned the link's `#` into `%23`.
  const fragment = location.hash || location.pathname.match(/%23.*/)?.[0];
  if (!fragment) return null;
  history.replaceState(null, "", location.pathname.replace(/%23.*/, ""));
  try {
    const found = findSeatLink(fragment);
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
