/** Small pieces of English that every screen needs. */

import type { State } from "@/protocol/frames.ts";

const LONGEST_SHORT_NAME = 14;

/** `1 coin`, `3 coins`. */
export function count(number: number, singular: string, plural = `${singular}s`): string {
  return `${number} ${number === 1 ? singular : plural}`;
}

/** `wood, clay and stone`. */
export function list(items: readonly string[], joiner = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : items.join("");
}

/** Joins the parts that are there, so that a part can be written as `condition && "Words."`. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `62%`, of a chance from 0 to 1. */
export function percent(chance: number): string {
  return `${Math.round(100 * chance)}%`;
}

/** A name that leaves room for other words in a line on a phone. It keeps the number that `namesOf` adds. */
export function shortened(name: string): string {
  const characters = [...name];
  if (characters.length <= LONGEST_SHORT_NAME) return name;
  const ending = name.match(/ \(\d\)$/)?.[0] ?? "";
  return `${characters.slice(0, LONGEST_SHORT_NAME - 2 - ending.length).join("").trimEnd()}…${ending}`;
}

/** Rounded up, so that 0:00 means that the time is gone. */
export function spellTime(seconds: number): string {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** What each seat is called. As in the server's events, two players of one name are numbered. */
export function namesOf(players: State["players"]): [string, string] {
  const [first, second] = [players[0]?.name ?? "Player 1", players[1]?.name ?? "Player 2"];
  return first.toUpperCase() === second.toUpperCase() ? [`${first} (1)`, `${second} (2)`] : [first, second];
}

/** What one seat is called, or null if it is empty. */
export function nameAt(players: State["players"], seat: number): string | null {
  return players[seat] ? namesOf(players)[seat] ?? null : null;
}
