/** A room's options and clock, in words. */

import type { Clock, Listing } from "@/protocol/frames.ts";
import { capitalised } from "./words.ts";

/** The server names an option's values, but does not explain them. */
const MEANINGS = new Map([
  ["seven-wonders-duel draft rulebook", "Take turns to pick wonders from two face-up sets of four."],
  ["seven-wonders-duel draft preset", "No draft: each gets a fixed set of wonders. Good for a first game."],
  ["seven-wonders-duel draft pass", "Each is dealt four wonders. Keep some, and pass the rest."],
]);

/** `first_player` as `First player`. */
export function readable(id: string): string {
  return capitalised(id.replace(/[-_]+/g, " "));
}

export function meaningOf(game: string, option: string, value: string): string | undefined {
  return MEANINGS.get(`${game} ${option} ${value}`);
}

/** `10 min each + 5 s a turn`. */
export function shortClock({ seconds, increment }: Pick<Clock, "seconds" | "increment">): string {
  const each = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
  return `${each} each${increment ? ` + ${increment} s a turn` : ""}`;
}

export function termsOf({ options, clock }: Pick<Listing, "options" | "clock">): string[] {
  const chosen = Object.entries(options).map(([name, value]) => `${readable(name)}: ${readable(value)}`);
  return [...chosen, clock ? shortClock(clock) : "No clock"];
}
