/** The private seat code. `duelhall_protocol/seat_codes.py` describes the format, and is its twin. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { pledgeOf } from "./fair_deal.ts";
import type { Ticket } from "./ticket.ts";

const FORMAT = 1;
const MARK = "DUELSEAT";
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_BYTES = 4;
const [UNKNOWN_SEAT, HAS_PLEDGES, FINAL, ELSEWHERE] = [2, 4, 8, 16];
const [NO_PLEDGE, OF_THE_ENTROPY, WRITTEN] = [0, 1, 2];
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DAMAGED = "That seat code is cut short or mistyped. Copy the whole of it again.";

/** A seat code that cannot be used. The message is for a person, and never quotes the code. */
export class BadSeatCode extends Error {
  override name = "BadSeatCode";
}

const utf8 = (text: string) => [...new TextEncoder().encode(text)];
const fromUtf8 = (bytes: number[]) => new TextDecoder().decode(Uint8Array.from(bytes));
const hex = (bytes: number[]) => bytesToHex(Uint8Array.from(bytes));
const sized = (bytes: number[]) => [bytes.length, ...bytes];

/** Spells bytes in an alphabet of 16, 32 or 64 characters, with no padding. */
function spell(bytes: number[], alphabet = ALPHABET): string {
  const width = Math.log2(alphabet.length);
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const groups = bits.match(new RegExp(`.{1,${width}}`, "g")) ?? [];
  return groups.map((group) => alphabet[parseInt(group.padEnd(width, "0"), 2)]).join("");
}

/** A character outside the alphabet reads as zero, so a caller spells the result again to compare. */
function unspell(text: string, alphabet = ALPHABET): number[] {
  const width = Math.log2(alphabet.length);
  const bits = [...text].map((each) => Math.max(0, alphabet.indexOf(each)).toString(2).padStart(width, "0"));
  return (bits.join("").match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2));
}

/** A token is stored as the bytes that it spells in hex or base64. The third form is its own text. */
const TOKEN_ALPHABETS = ["0123456789abcdef", BASE64];

function packToken(token: string): [form: number, bytes: number[]] {
  for (const [form, alphabet] of TOKEN_ALPHABETS.entries()) {
    const bytes = unspell(token, alphabet);
    if (spell(bytes, alphabet) === token) return [form, bytes];
  }
  return [TOKEN_ALPHABETS.length, utf8(token)];
}

function wrap(body: number[]): string {
  const text = spell([...body, ...sha256(Uint8Array.from(body)).slice(0, CHECK_BYTES)]);
  return MARK + ALPHABET[text.length >> 5] + ALPHABET[text.length & 31] + text;
}

export function seatCode(ticket: Ticket): string {
  const { pledges, entropy } = ticket;
  const flags = (ticket.seat ?? UNKNOWN_SEAT) | (pledges ? HAS_PLEDGES : 0) |
    (ticket.pledgesAreFinal ? FINAL : 0) | (ticket.isPledgedElsewhere ? ELSEWHERE : 0);
  const [tokenForm, token] = packToken(ticket.token);
  let forms = tokenForm << 4;
  let hashes = pledges?.server ?? "";
  pledges?.seats.forEach((pledge, seat) => {
    const form = !pledge ? NO_PLEDGE : pledge === pledgeOf(entropy) ? OF_THE_ENTROPY : WRITTEN;
    forms |= form << 2 * seat;
    if (form === WRITTEN) hashes += pledge;
  });
  return wrap([
    FORMAT,
    flags,
    forms,
    ...unspell(ticket.room.replace("-", "")),
    ...sized(utf8(ticket.name)),
    ...hexToBytes(hashes + entropy),
    ...sized(token),
  ]);
}

/** Finds the one seat code in a bare code, a fragment, a link or a message. Null if nothing is meant as one. */
export function findSeatCode(pasted: string): Ticket | null {
  const text = pasted.replace(/\p{Cf}|[\ufe00-\ufe0f]/gu, "");
  // Between a code's lines there may be spaces, the ">" of a reply, and the frame drawn by a terminal.
  const unbroken = text.replace(/[\s>\u2500-\u259f]/g, "");
  const found = new Map<string, number[]>();
  for (const [, rest = ""] of unbroken.matchAll(/(?=DUELSEAT([0-9A-Z]{0,1025}))/gi)) {
    const typed = rest.toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
    const length = ALPHABET.indexOf(typed.charAt(0)) * 32 + ALPHABET.indexOf(typed.charAt(1));
    const code = typed.slice(0, 2 + length);
    const body = unspell(code.slice(2)).slice(0, -CHECK_BYTES);
    if (body.length > 0 && wrap(body) === MARK + code) found.set(code, body);
  }
  const [body, other] = found.values();
  if (other) throw new BadSeatCode("That has several different seat codes. Give only the one that you mean.");
  if (body) return { ...decode(body), invite: findInvite(text) };
  // A link's preview may cut the code short, so a damaged one counts only if there is no whole one.
  const hasItsStart = /(#|%23)seat(=|%3D)|DUELSEAT[0-9A-Z]{4}|^\s*DUELSEAT\s*$/i.test(text);
  if (hasItsStart || /^(?=.*[0-9])[0-9A-Z]{60,}$/.test(unbroken)) throw new BadSeatCode(DAMAGED);
  return null;
}

function findInvite(text: string): string | null {
  const encoded = text.match(/&invite=([\w.~%:/-]*[a-z0-9/])/i)?.[1] ?? "";
  try {
    const url = new URL(decodeURIComponent(encoded));
    return ["http:", "https:"].includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

function decode(body: number[]): Omit<Ticket, "invite"> {
  const [format = 0, flags = 0, forms = 0, ...rest] = body;
  if (format > FORMAT) {
    throw new BadSeatCode(
      "That seat code was made by a newer Duelhall than this server's, so it cannot be used here.",
    );
  }
  const take = (count: number) => {
    if (rest.length < count) throw new BadSeatCode(DAMAGED);
    return rest.splice(0, count);
  };
  const takeSized = () => take(take(1)[0] ?? 0);

  const room = spell(take(5)).replace(/.{4}/, "$&-");
  const name = fromUtf8(takeSized());
  const server = flags & HAS_PLEDGES ? hex(take(32)) : null;
  const pledgeForms = [forms & 3, forms >> 2 & 3];
  const written = pledgeForms.map((form) => form === WRITTEN ? hex(take(32)) : null);
  const entropy = hex(take(32));
  const alphabet = TOKEN_ALPHABETS[forms >> 4];
  const token = alphabet ? spell(takeSized(), alphabet) : fromUtf8(takeSized());
  const seat = ([0, 1, null] as const)[flags & 3];
  const isValid = format === FORMAT && rest.length === 0 && name !== "" && /^[\w.~-]{32,128}$/.test(token);
  if (!isValid || seat === undefined) throw new BadSeatCode(DAMAGED);
  const pledge = (of: number) => pledgeForms[of] === OF_THE_ENTROPY ? pledgeOf(entropy) : written[of] ?? null;
  return {
    room,
    name,
    token,
    entropy,
    seat,
    pledges: server ? { server, seats: [pledge(0), pledge(1)] } : null,
    pledgesAreFinal: Boolean(flags & FINAL),
    isPledgedElsewhere: Boolean(flags & ELSEWHERE),
  };
}
