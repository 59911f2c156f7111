/** Opens a room once, however often it is asked for. The server gives the same token the same room. */

import { Failure } from "@/connection/failure.ts";
import { Server } from "@/connection/server.ts";
import { FEATURES } from "@/connection/session.ts";
import type { Seated } from "@/protocol/frames.ts";
import { randomHex } from "@/random.ts";
import { pledgeOf } from "@/seats/fair_deal.ts";
import { type NewRoomTerms, newTicket, type Ticket } from "@/seats/ticket.ts";
import { load, remove, save } from "@/storage.ts";

const KEY = "opening";
const KEPT_MS = 10 * 60_000;
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [300, 3_000];

/** A request that has had no answer. It is saved, because someone who is kept waiting may reload. */
interface Opening {
  wish: string;
  ticket: Ticket;
  client: string;
  at: number;
}

function openingFor(name: string, terms: NewRoomTerms): Opening {
  const wish = JSON.stringify([name, terms]);
  const saved = load(KEY) as Opening | null | undefined;
  if (saved?.wish === wish && Date.now() - saved.at < KEPT_MS) return saved;
  const opening = {
    wish,
    ticket: newTicket("", name, terms.sealed ? { sealed: terms.sealed } : {}),
    client: randomHex(8),
    at: Date.now(),
  };
  save(KEY, opening);
  return opening;
}

/** Keeps trying until the server answers, or resolves to null once `signal` ends it. A refusal rejects. */
export async function openRoom(
  name: string,
  terms: NewRoomTerms,
  signal: AbortSignal,
  onDelay: (why: string) => void,
): Promise<Ticket | null> {
  const { ticket, client } = openingFor(name, terms);
  // With `reconnect`, a copy of this request that arrives late cannot take the seat back from the match.
  const seat = {
    name,
    token: ticket.token,
    pledge: pledgeOf(ticket.entropy),
    client,
    reconnect: true,
    features: FEATURES,
  };
  const server = new Server();
  signal.addEventListener("abort", () => server.close());
  for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    try {
      const { room } = await server.ask<Seated>({ type: "create", ...terms, ...seat });
      remove(KEY);
      return { ...ticket, room, seat: terms.start?.seat === 1 ? 1 : 0 };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code !== "unreachable" && error.code !== "unavailable") {
        // Another tab has been answered, and is in the room.
        if (error.code === "replaced") remove(KEY);
        throw error;
      }
      if (!signal.aborted) onDelay(error.message);
    } finally {
      server.close();
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return null;
}
