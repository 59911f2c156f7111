/** Finds out what a room is, and which of some tickets have a seat in it, without taking one. */

import { Failure } from "@/connection/failure.ts";
import { RoomClient } from "@/connection/room_client.ts";
import type { Server } from "@/connection/server.ts";
import type { Hello, Listing, Outcome, Peeked } from "@/protocol/frames.ts";
import { pledgeOf } from "@/seats/fair_deal.ts";
import type { Ticket } from "@/seats/ticket.ts";

export interface HeldSeat {
  ticket: Ticket;
  seat: number;
}

export interface Look extends Listing {
  outcome: Outcome | null;
  /** Those of the tickets that the server recognises. */
  held: HeldSeat[];
}

export function canPeek(hello: Hello): boolean {
  return hello.features?.includes("peek") ?? false;
}

/** Null if there is no such room, which the server counts against a limit. Rejects with a `Failure`. */
export function peek(server: Server, room: string, token?: string): Promise<Peeked | null> {
  return server.ask<Peeked>({ type: "peek", room, token }).catch(nullIfNoRoom);
}

/** Like `peek`, for any number of tickets and for any release of the server. */
export async function lookAt(server: Server, room: string, tickets: Ticket[]): Promise<Look | null> {
  if (!canPeek(await server.hello())) return await lookAsSpectator(room, tickets).catch(nullIfNoRoom);
  const held: HeldSeat[] = [];
  let peeked: Peeked | null = null;
  for (const ticket of tickets.length ? tickets : [null]) {
    peeked = await peek(server, room, ticket?.token);
    if (!peeked) break;
    if (ticket && peeked.seat !== null) held.push({ ticket, seat: peeked.seat });
  }
  return peeked && { ...peeked, held };
}

function nullIfNoRoom(error: unknown): null {
  if (error instanceof Failure && error.code === "no_such_room") return null;
  throw error;
}

/** Release 0.1 has no `peek`. It tells a spectator as much, except whose token has a seat. */
function lookAsSpectator(room: string, tickets: Ticket[]): Promise<Look> {
  const client = new RoomClient(room);
  return new Promise<Look>((resolve, reject) => {
    client.subscribe(() => {
      const { seated, state, failure, trouble } = client;
      if (failure || trouble) return reject(failure ?? new Failure("unavailable", trouble ?? ""));
      if (!seated || !state) return;
      const is_open = !state.players[1] && !state.series && !state.outcome;
      const held = tickets.flatMap((ticket) => {
        const pledged = state.pledges?.seats.indexOf(pledgeOf(ticket.entropy)) ?? -1;
        // Where no seat is free, a wrong token is refused, so it does no harm to offer it.
        const seat = pledged >= 0 ? pledged : is_open ? null : ticket.seat;
        return seat === null ? [] : { ticket, seat };
      });
      resolve({ ...seated, ...state, is_open, held });
    });
    client.open();
  }).finally(() => client.close());
}
