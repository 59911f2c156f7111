/** A room's options and clock, in words. */

import type { Listing } from "@/protocol/frames.ts";
import type { TimeControl } from "@/protocol/requests.ts";
import { withImplied } from "./options.ts";
import { spellSpan } from "./times.ts";
import { capitalised } from "./words.ts";

interface OptionWords {
  /** Beside the option's other values. */
  choice: string;
  /** Among a room's terms, where it stands alone. */
  term: string;
  meaning?: string;
}

/** The server names an option's values, but does not explain them. */
const OPTIONS = new Map<string, OptionWords>([
  ["dream-duel edition 1", {
    choice: "First",
    term: "First edition",
    meaning: "The original cards, and a hand of five.",
  }],
  ["dream-duel edition 2", {
    choice: "Second",
    term: "Second edition",
    meaning: "Rebalanced cards and a hand of four, for fewer draws.",
  }],
  ["seven-wonders-duel draft rulebook", {
    choice: "In turns",
    term: "Draft in turns",
    meaning: "Take turns to pick wonders from two face-up sets of four.",
  }],
  ["seven-wonders-duel draft preset", {
    choice: "Preset",
    term: "Preset wonders",
    meaning: "Each player gets a fixed set of wonders. Good for a first match.",
  }],
  ["seven-wonders-duel draft pass", {
    choice: "In secret",
    term: "Secret draft",
    meaning: "Each player is dealt four wonders, keeps some and passes the rest.",
  }],
]);

/** `first_player` as `First player`. */
export function readable(id: string): string {
  return capitalised(id.replace(/[-_]+/g, " "));
}

export function optionWords(game: string, option: string, value: string): OptionWords {
  return OPTIONS.get(`${game} ${option} ${value}`) ??
    { choice: readable(value), term: `${readable(option)}: ${readable(value)}` };
}

type Control = Pick<TimeControl, "seconds" | "increment" | "days">;

export const DEADLINE_RULE =
  "Past the deadline, the other player may claim the win. Until then, a late move counts.";

/** `10 min each + 5 s a turn`, or `3 days a move`. */
export function shortClock({ seconds = 0, increment, days }: Control): string {
  if (days) return `${spellSpan(Math.round(days * 86_400))} a move`;
  const each = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
  return `${each} each${increment ? ` + ${increment} s a turn` : ""}`;
}

export function termsOf(
  { game, options, clock }: Pick<Listing, "game" | "options"> & { clock: Control | null },
): string[] {
  const chosen = Object.entries(withImplied(game, options))
    .map(([name, value]) => optionWords(game, name, value).term);
  return [...chosen, clock ? shortClock(clock) : "No clock"];
}
