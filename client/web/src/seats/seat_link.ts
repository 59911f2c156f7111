/** A seat link: a room's link, with a seat code and what the player chose about sealing in its fragment. */

import { roomLink } from "@/address.ts";
import { findSeatCode, seatCode } from "./seat_code.ts";
import type { Ticket } from "./ticket.ts";

/** What a sealed seat's link has in place of a deal, since a link never holds a secret. */
const TOKEN_ONLY = {
  entropy: "0".repeat(64),
  pledges: null,
  pledgesAreFinal: false,
  isPledgedElsewhere: true,
};

export function seatLinkOf(ticket: Ticket): string {
  const code = seatCode(ticket.mode === "trusting" ? { ...ticket, ...TOKEN_ONLY } : ticket);
  const wish = !ticket.sealed ? "no" : ticket.sealed === "require" && !ticket.mode && "require";
  return `${ticket.invite ?? roomLink(ticket.room)}#seat=${code}${wish ? `&sealed=${wish}` : ""}`;
}

/** Null if nothing in the text is meant as one. Throws `BadSeatCode`. */
export function findSeatLink(text: string): Ticket | null {
  const ticket = findSeatCode(text);
  if (!ticket) return null;
  // With its mode set, this copy makes no secret of its own, and cannot be talked into a fallback.
  if (isTokenOnly(ticket)) return { ...ticket, sealed: "require", mode: "trusting" };
  if (/(&|%26)sealed(=|%3D)require/i.test(text)) return { ...ticket, sealed: "require" };
  return /(&|%26)sealed(=|%3D)no/i.test(text) ? ticket : { ...ticket, sealed: "prefer" };
}

export function isTokenOnly({ entropy, isPledgedElsewhere }: Ticket): boolean {
  return entropy === TOKEN_ONLY.entropy && isPledgedElsewhere;
}
