/** Small pieces of English that every screen needs. */

import type { State } from "@/protocol/frames.ts";

/** `1 coin`, `3 coins`. */
export function count(number: number, singular: string, plural = `${singular}s`): string {
  return `${number} ${number === 1 ? singular : plural}`;
}

/** `wood, clay and stone`. */
export function list(items: readonly string[], joiner = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : items.join("");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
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
