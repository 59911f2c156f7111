/** Reads what someone types or pastes to get to a room. */

import { cleanCode } from "@/address.ts";
import { BadSeatCode } from "@/seats/seat_code.ts";
import { findSeatLink } from "@/seats/seat_link.ts";
import type { Ticket } from "@/seats/ticket.ts";

export type Pasted =
  /** `link` is the web address that the code was the end of. */
  | { kind: "room"; room: string; link: string | null }
  | { kind: "seat"; ticket: Ticket }
  | { kind: "fault"; text: string; isSecret?: boolean };

const RULE = "A room code is eight letters and digits, like K7QF-2M9X.";
const CODE = String.raw`[a-z\d]{4}-?[a-z\d]{4}(?![a-z\d-])`;
/** A path's last part, after a host that has a dot or a port. */
const INVITE = new RegExp(
  String.raw`((?:https?://[\w.:\[\]-]+|[\w\]][.:][\w-]+)(?:/[\w.~%@:+=,-]+)*/)(${CODE})(?!/\w)`,
  "gi",
);
const WORD = new RegExp(String.raw`(?<![a-z\d./-])${CODE}`, "gi");

/** Undoes what keyboards, messengers and their link checkers do to an invite. */
function tidy(text: string): string {
  return text.normalize("NFKC").replace(/\p{Cf}/gu, "").replace(/[\p{Pd}\u2212]/gu, "-")
    .replace(/--from +\S+/g, "").replace(/%2F/gi, "/").replace(/%3A/gi, ":");
}

/** Most words of eight letters are valid codes. But a word has no digit, and no capitals in two groups. */
function looksLikeCode(word: string): boolean {
  return /[a-z]/i.test(word) && /\d|^[A-Z]{4}-[A-Z]{4}$/.test(word);
}

export function codeFault(typed: string): string {
  const characters = tidy(typed).trim().replace(/[ -]/g, "").toUpperCase();
  if (!/^[A-Z\d]{1,12}$/.test(characters)) return RULE;
  const fault = characters.length === 8 ? "No code has a U" : `This one has ${characters.length}`;
  return `${RULE} ${fault}.`;
}

function findRooms(text: string): Map<string, string | null> {
  const invites = [...text.matchAll(INVITE)].map(([whole, start = "", code = ""]) => ({
    code,
    link: /^http/i.test(start) ? whole : null,
  }));
  const words = (text.match(WORD) ?? []).map((code) => ({ code, link: null }));
  const sure = invites.filter(({ code }) => looksLikeCode(code));
  const likely = words.filter(({ code }) => looksLikeCode(code));
  const rooms = new Map<string, string | null>();
  for (const { code, link } of sure.length ? sure : likely.length ? likely : invites) {
    const room = cleanCode(code);
    if (room) rooms.set(room, rooms.get(room) ?? link);
  }
  return rooms;
}

export function readPasted(pasted: string): Pasted {
  try {
    const ticket = findSeatLink(pasted);
    // The guest's link that came with it belongs to the address where it was made.
    if (ticket) return { kind: "seat", ticket: { ...ticket, invite: null } };
  } catch (error) {
    if (error instanceof BadSeatCode) return { kind: "fault", text: error.message, isSecret: true };
    throw error;
  }
  const text = tidy(pasted);
  const alone = cleanCode(text);
  const [first, ...others] = alone ? [[alone, null] as const] : findRooms(text);
  if (!first) return { kind: "fault", text: codeFault(text.replace(/\/+\s*$/, "").replace(/.*\//, "")) };
  if (others.length) {
    return { kind: "fault", text: "That has several room codes. Give the one that you mean." };
  }
  return { kind: "room", room: first[0], link: first[1] };
}
