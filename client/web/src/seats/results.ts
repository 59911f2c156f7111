/** The matches that were finished in this browser. Each result outlives its room and its seat. */

import type { Outcome, State } from "@/protocol/frames.ts";
import { keysStartingWith, load, remove, save } from "@/storage.ts";
import { seatId } from "./saved_seats.ts";
import type { Ticket } from "./ticket.ts";

const PREFIX = "result:";
const FORMAT = 1;
const VERDICTS = ["won", "lost", "drawn"] as const;

export type Verdict = typeof VERDICTS[number];

export interface Result {
  format: typeof FORMAT;
  /** The seat's id, from `seatId`. */
  id: string;
  room: string;
  seat: number;
  game: string;
  title: string;
  opponent: string;
  verdict: Verdict;
  /** Why the match ended, as its outcome says. */
  reason: string;
  isPractice: boolean;
  /** When this browser learned of it, in milliseconds since 1970. */
  endedAt: number;
}

/** What both a `state` and a `peeked` say of a match. */
interface Ending extends Pick<State, "players" | "is_practice"> {
  game: string;
  title: string;
  outcome: Outcome | null;
}

function asResult(found: unknown): Result | null {
  const { format, id, room, seat, game, title, opponent, verdict, endedAt } = Object(found);
  const isWhole = format === FORMAT && (seat === 0 || seat === 1) && VERDICTS.includes(verdict) &&
    [id, room, game, title, opponent].every((text) => typeof text === "string") &&
    Number.isFinite(new Date(endedAt).getTime());
  return isWhole ? found as Result : null;
}

/** It does nothing for a match that is not over, or that counts for nobody. */
export function noteResult(ticket: Ticket, seat: number, ending: Ending, endedAt = Date.now()): void {
  const { game, title, outcome, players, is_practice = false } = ending;
  const [id, opponent] = [seatId(ticket), players[1 - seat]?.name];
  if (!outcome || outcome.reason === "aborted" || !players[seat] || !opponent) return;
  const known = load(PREFIX + id);
  const earlier = asResult(known);
  // A newer page may have written it.
  if (Object(known).format > FORMAT) return;
  const result: Result = {
    ...{ format: FORMAT, id, room: ticket.room, seat, game, title, opponent },
    verdict: outcome.winner === null ? "drawn" : outcome.winner === seat ? "won" : "lost",
    reason: outcome.reason,
    isPractice: is_practice || earlier?.isPractice === true,
    endedAt: earlier?.endedAt ?? endedAt,
  };
  if (JSON.stringify(result) !== JSON.stringify(earlier)) save(PREFIX + id, result);
}

/** The latest first. */
export function savedResults(): Result[] {
  return keysStartingWith(PREFIX).flatMap((key) => asResult(load(key)) ?? [])
    .sort((first, second) => second.endedAt - first.endedAt);
}

export function forgetResult(id: string): void {
  remove(PREFIX + id);
}

export type Score = { name: string } & Record<Verdict, number>;

/** The most played first, and practice left out. Names that differ only in letter case are one. */
export function scoresBy(field: "opponent" | "title", results: readonly Result[]): Score[] {
  const scores = new Map<string, Score>();
  for (const { [field]: name, verdict } of results.filter(({ isPractice }) => !isPractice)) {
    const score = scores.get(name.toUpperCase()) ?? { name, won: 0, lost: 0, drawn: 0 };
    score[verdict]++;
    scores.set(name.toUpperCase(), score);
  }
  const played = ({ won, lost, drawn }: Score) => won + lost + drawn;
  return [...scores.values()].sort((first, second) => played(second) - played(first));
}
