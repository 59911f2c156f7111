/** A review's figures in words. A point is a hundredth of the chance of winning. */

import type { JudgedMove } from "@/protocol/frames.ts";
import { capitalised, sentences } from "@/ui/words.ts";

const LEAST_POINTS_FOR_A_VERDICT = 5;

export type Verdict = NonNullable<JudgedMove["verdict"]>;

/** `+6`, `−14` or `0`. */
export function signedPoints(change: number): string {
  const points = Math.round(100 * Math.abs(change));
  return `${points ? change > 0 ? "+" : "−" : ""}${points}`;
}

/** Rounded down, so that the figure never reaches a threshold that the verdict has not. */
export function pointsLost({ loss }: JudgedMove): number {
  return Math.floor(Math.round(10_000 * (loss ?? 0)) / 100);
}

/** As in the replay, which also counts the moves that were taken back. */
export function numberOf(move: JudgedMove): number {
  return move.step + 1;
}

/** The search's own choice, if that is not what was played. */
export function alternativeTo({ action, best }: JudgedMove): string | null {
  return best === action ? null : best;
}

/** Whether the move lost more than the estimate's own error could explain. */
export function hasBetter(move: JudgedMove): boolean {
  return alternativeTo(move) !== null && (move.loss ?? 0) > (move.noise ?? 0);
}

/** A word or two. */
export function gradeOf(move: JudgedMove): string {
  if (move.why_unjudged) return "Not judged";
  if (move.is_forced) return "Forced";
  if (move.verdict) return capitalised(move.verdict);
  if (!alternativeTo(move)) return "Best move";
  // A large loss that the search is unsure of is no mistake, but neither is it known to be good.
  return !hasBetter(move) && pointsLost(move) >= LEAST_POINTS_FOR_A_VERDICT ? "Unclear" : "Good move";
}

/** The mover's chance before the move, and after it too if it clearly fell. */
export function chancesOf(move: JudgedMove): string[] {
  if (move.chance === null) return [];
  const before = Math.round(100 * move.chance);
  const after = hasBetter(move) ? Math.max(before - pointsLost(move), 0) : before;
  return [...new Set([`${before}%`, `${after}%`])];
}

/** What else bears on the grade, in whole sentences. */
export function remarksOn(move: JudgedMove): string {
  if (move.why_unjudged) return move.why_unjudged;
  const luck = signedPoints(move.luck ?? 0);
  return sentences(
    move.is_forced && "There was no other legal move.",
    alternativeTo(move) && !hasBetter(move) && "It lost no more than the noise.",
    move.is_simultaneous && !move.is_forced && "Judged against the opponent’s likely mix.",
    luck !== "0" && `Luck after it: ${luck}.`,
  );
}
