/** The last player's moves in a row: a phrase for the move bar, and what to mark on the board. */

import { lastRun } from "@/board/last_move.ts";
import type { Event } from "@/protocol/splendor_duel_events.ts";
import { type SplendorScene, tally } from "./position.ts";
import { spelled } from "./words.ts";

/** The characters that leave the move bar room for a name and a hint. */
const ROOM = 84;
/** The same, beside the button that shows the result. */
const ROOM_AT_THE_END = 52;

export interface Recap {
  mover?: number;
  /** To follow the mover's name: `replenished, then took 3 red`. */
  phrase: string;
  /** The token that was taken from each cell. */
  emptied: Map<string, string>;
  /** The kinds of token that the mover took, from the board or from the other player. */
  taken: Set<string>;
  /** The cells that were replenished, and the cards that were turned up or reserved. */
  fresh: Set<string>;
  /** The last card that was bought, if any was. */
  bought: string;
}

/** During the viewer's own turn, these are still the opponent's moves. */
export function recapOf({ history, viewer, prompt, outcome }: SplendorScene): Recap {
  let run = lastRun(history);
  if (prompt && run[0]?.mover === viewer) {
    run = lastRun(history.slice(0, -run.length));
  }
  const events = run as unknown as readonly Event[];
  const taken = events.flatMap((event) => "tokens" in event && event.kind !== "discard" ? event.tokens : []);
  const recap: Recap = {
    mover: run[0]?.mover as number | undefined,
    phrase: phraseOf(events, outcome ? ROOM_AT_THE_END : ROOM),
    taken: new Set(taken),
    bought: "",
    emptied: new Map(),
    fresh: new Set(),
  };
  for (const event of events) {
    if (event.kind === "replenish") event.cells.forEach((cell) => recap.fresh.add(cell));
    else if ("cells" in event) {
      event.cells.forEach((cell, at) => recap.emptied.set(cell, event.tokens[at] ?? ""));
    }
    if (event.kind === "buy") recap.bought = event.card;
    if ((event.kind === "turn-up" || event.kind === "reserve") && event.card) recap.fresh.add(event.card);
  }
  return recap;
}

/** A repeated move adds to one phrase. The earliest moves of a long run are left to the history. */
function phraseOf(events: readonly Event[], room: number): string {
  const parts: { words: string; tokens: string[] }[] = [];
  for (const event of events) {
    if (!("brief" in event) || !event.brief) continue;
    const last = parts.at(-1);
    if (event.kind !== "privilege" && event.kind !== "discard") {
      parts.push({ words: event.brief, tokens: [] });
    } else if (last?.words === event.kind) last.tokens.push(...event.tokens);
    else parts.push({ words: event.kind, tokens: [...event.tokens] });
  }
  const phrases = parts.map(({ words, tokens }) => {
    if (!tokens.length) return words;
    const verb = words === "discard"
      ? "discarded"
      : `spent ${tokens.length > 1 ? "privileges" : "a privilege"} on`;
    return `${verb} ${spelled(tally(tokens))}`;
  });
  while (phrases.length > 1 && phrases.join(", ").length > room) phrases.shift();
  return (phrases.length < parts.length ? "… " : "") + phrases.join(", ");
}
