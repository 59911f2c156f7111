/** All that a player needs to take a seat and to return to it. Whoever has the token has the seat. */

import type { Pledges, Terms } from "@/protocol/frames.ts";
import type { Create } from "@/protocol/requests.ts";
import { randomHex } from "@/random.ts";

export type Seat = 0 | 1;

/** What a new room is opened with. */
export type NewRoomTerms = Pick<
  Create,
  "game" | "options" | "rival" | "clock" | "public" | "sealed" | "start"
>;

export interface Ticket {
  room: string;
  name: string;
  token: string;
  /** This player's share of the shuffle. Only its hash is sent until all three pledges are known. */
  entropy: string;
  seat: Seat | null;
  pledges: Pledges | null;
  pledgesAreFinal: boolean;
  /** Another copy of this seat began the match, so its pledge was not made from `entropy`. */
  isPledgedElsewhere: boolean;
  /** The link to give to a guest, if this page's own address would not reach the server from elsewhere. */
  invite: string | null;
  /** What the player asks for. Without it, they have chosen an ordinary match. */
  sealed?: "prefer" | "require";
  /** The player has accepted terms which said that whoever runs the server could see their cards. */
  isWarned?: boolean;
  /** What came of `sealed`. It is saved before the deal, and never changes. A page cannot check the server. */
  mode?: "trusting" | "ordinary";
  /** The rooms of the matches that this is a rematch of, the earliest first. */
  earlierRooms?: string[];
}

export type Wish = Pick<Ticket, "sealed" | "isWarned">;

/** Whether the seat is sealed, or may become so. */
export function maySeal({ sealed, mode }: Ticket): boolean {
  return mode ? mode === "trusting" : sealed !== undefined;
}

export function newTicket(room: string, name: string, wish: Wish = {}): Ticket {
  return {
    ...wish,
    room,
    name,
    token: randomHex(24),
    entropy: randomHex(32),
    seat: null,
    pledges: null,
    pledgesAreFinal: false,
    isPledgedElsewhere: false,
    invite: null,
  };
}

/**
 * The same seat in the room that a state's `rematch` names, with new entropy for its deal. Give the `terms` only
 * if the player has offered them.
 */
export function rematchTicket(ticket: Ticket, room: string, terms?: Terms): Ticket {
  const invite = ticket.invite && new URL(room, ticket.invite).href;
  const sealed = wishForRematch(ticket, terms);
  // The scoresheet of a fallback has the warning, beside the button that agrees to a rematch.
  const wish = sealed && { sealed, isWarned: !terms && ticket.mode === "ordinary" };
  const earlierRooms = [...ticket.earlierRooms ?? [], ticket.room];
  return { ...newTicket(room, ticket.name, wish), token: ticket.token, invite, earlierRooms };
}

function wishForRematch(ticket: Ticket, terms?: Terms): Ticket["sealed"] {
  if (terms?.sealed ?? ticket.mode === "trusting") return "require";
  return terms ? undefined : ticket.sealed;
}
