/** The seats that this browser holds on this server. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { State, Terms } from "@/protocol/frames.ts";
import { keysStartingWith, load, loadSaved, remove, save } from "@/storage.ts";
import { mergeTickets } from "./fair_deal.ts";
import { maySeal, type Ticket } from "./ticket.ts";

const PREFIX = "seat:";
/** A seat that is sealed, or may become so, has a format that an earlier page leaves alone. */
const [ORDINARY_FORMAT, SEALED_FORMAT] = [1, 2];

/** The match when it was last seen, for lists. The server has the truth. */
export interface Progress {
  game: string;
  title: string;
  status: State["status"];
  opponent: string | null;
  isYourMove: boolean;
  isPractice?: boolean;
}

/** A move that was confirmed and is not known to be stored. `version` is that of the state that it answers. */
export interface UnsentMove {
  prompt: number;
  action: string;
  version: number;
}

export interface SavedSeat {
  format: number;
  ticket: Ticket;
  progress: Progress | null;
  unsent: UnsentMove | null;
  lastReadLine?: number;
  /** The seat came by its private link, or the player has been told of that link. */
  knowsOfLink?: boolean;
  /** The player has been told that the sealed match lives in this browser. */
  knowsOfJournal?: boolean;
  /** All the terms that this seat has offered for a rematch, other than the match's own. */
  termsOffered?: Terms[];
  /** The terms of its offer that stands, which are the rematch's if there is one. */
  rematchTerms?: Terms;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** Names a seat without giving its token away. */
export function seatId(ticket: Ticket): string {
  return `${ticket.room}:${bytesToHex(sha256(utf8ToBytes(ticket.token))).slice(0, 12)}`;
}

function asSeat(value: unknown): SavedSeat | null {
  const seat = value as Partial<SavedSeat> | null | undefined;
  const { room, name, token, entropy } = seat?.ticket ?? {};
  const isWhole = [room, name, token, entropy].every((field) => typeof field === "string");
  const isKnown = seat?.format === ORDINARY_FORMAT || seat?.format === SEALED_FORMAT;
  return isKnown && isWhole ? seat as SavedSeat : null;
}

export function findSeat(id: string): SavedSeat | null {
  return asSeat(load(PREFIX + id));
}

/** The latest first. Give a room to get only the seats in it. */
export function savedSeats(room = ""): SavedSeat[] {
  return keysStartingWith(PREFIX + room).flatMap((key) => asSeat(load(key)) ?? [])
    .sort((first, second) => second.savedAt - first.savedAt);
}

/** This ticket, with all that any tab has saved of its deal since it was read. */
export function latestTicket(ticket: Ticket): Ticket {
  const copies = [findSeat(seatId(ticket))?.ticket, lastingTicket(ticket)];
  return copies.reduce<Ticket>((known, saved) => saved ? mergeTickets(saved, known) : known, ticket);
}

/** Returns whether the seat will outlast the page. The ticket may be out of date. */
export function saveSeat(ticket: Ticket, changes: Partial<SavedSeat> = {}): boolean {
  const [id, latest] = [seatId(ticket), latestTicket(ticket)];
  const seat = { progress: null, unsent: null, ...findSeat(id), ...changes };
  const format = maySeal(latest) ? SEALED_FORMAT : ORDINARY_FORMAT;
  return save(PREFIX + id, { ...seat, format, ticket: latest, savedAt: Date.now() });
}

/** The ticket that a later visit would find, which is an older one if saving has failed since. */
export function lastingTicket(ticket: Ticket): Ticket | null {
  return asSeat(loadSaved(PREFIX + seatId(ticket)))?.ticket ?? null;
}

export function forgetSeat(ticket: Ticket): void {
  remove(PREFIX + seatId(ticket));
}

/** Saves a ticket that may be a second copy of a saved seat, and returns the one to use. */
export function adoptSeat(theirs: Ticket): Ticket {
  saveSeat(theirs);
  return latestTicket(theirs);
}
