/** A finished match's record, as the page reads it and as it is saved. */

import type { Outcome, Pledges, Seated } from "@/protocol/frames.ts";
import type { Entropy, Takeback, Testimony } from "@/protocol/record.ts";

/**
 * Formats 1 and 2 are of an ordinary match, 3 of a sealed one, and 4 of either with a takeback. 5 is of practice
 * with a hint or from a position.
 */
export const [SEALED_FORMAT, TAKEBACK_FORMAT, PRACTICE_FORMAT] = [3, 4, 5];
export const NEWEST_FORMAT = PRACTICE_FORMAT;

/** The fields that the page checks. */
export interface MatchRecord {
  game: string;
  options?: Record<string, string>;
  entropy: Entropy;
  pledges: Pledges;
  /** It includes the moves that were taken back. */
  moves: [seat: number, action: string][];
  takebacks?: Takeback[];
  /** The position that practice began with, in place of a deal. */
  start?: unknown;
  outcome: Outcome;
}

type Fields = Record<string, unknown>;

function isHex(value: unknown): boolean {
  return typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
}

function isDeal(value: unknown): boolean {
  const { server, seats } = (value ?? {}) as Fields;
  return isHex(server) && Array.isArray(seats) && seats.length === 2 &&
    seats.every((part) => part === null || isHex(part));
}

function areTakebacks(value: unknown, moves: number): boolean {
  return Array.isArray(value) &&
    value.every((each, index) =>
      Number.isInteger(each?.after) && each.after >= (value[index - 1]?.after ?? 0) && each.after <= moves
    );
}

/** Null if it is of a newer format, or lacks a part that a server's record has. */
export function readRecord(fields: Fields): MatchRecord | null {
  const { format, entropy, pledges, moves, takebacks = [], outcome } = fields;
  const isMove = (move: unknown) =>
    Array.isArray(move) && [0, 1].includes(move[0]) && typeof move[1] === "string";
  const isWhole = isDeal(entropy) && isDeal(pledges) && Array.isArray(moves) && moves.every(isMove) &&
    areTakebacks(takebacks, moves.length) &&
    Array.isArray((outcome as Fields | null)?.scores);
  return [1, 2, TAKEBACK_FORMAT, PRACTICE_FORMAT].includes(format as number) && isWhole
    ? fields as unknown as MatchRecord
    : null;
}

/** The name is shown in a command for the player to run, so the server must not choose its punctuation. */
export function fileNameOf({ game, room }: Pick<Seated, "game" | "room">, seat: number | null): string {
  return `${`${game}-${room}${seat === null ? "" : `-seat${seat}`}`.replace(/^-|[^\w-]/g, "_")}.json`;
}

/** As the terminal saves it: each field, move and post on a line of its own, so that a person can read it. */
export function recordText(fields: Fields, witness: Testimony | null, journal?: object): string {
  // Only this browser's notes and journal count, whatever the server sent in their place.
  const lines = Object.entries({ ...fields, witness: witness ?? undefined, journal }).flatMap(
    ([name, value]) => {
      if (value === undefined) return [];
      const text = (name === "moves" || name === "posts") && Array.isArray(value) && value.length
        ? `[\n  ${value.map((move) => JSON.stringify(move)).join(",\n  ")}]`
        : JSON.stringify(value);
      return `${JSON.stringify(name)}: ${text}`;
    },
  );
  return `{${lines.join(",\n ")}}\n`;
}
