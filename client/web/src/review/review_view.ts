import type { JudgedMove, Review } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import type { Keys } from "@/ui/keys.ts";
import { sentences } from "@/ui/words.ts";
import { alternativeTo, chancesOf, gradeOf, hasBetter, numberOf, remarksOn } from "./words.ts";

/** The review as of this redraw, which each part of its screen is given. */
export interface ReviewView {
  review: Review;
  names: [string, string];
  /** The viewer's seat comes first, and the graph has that seat's chance. */
  seats: [Seat, Seat];
  /** The place of the move that is shown. One past the last is the end of the match. */
  index: number;
  goTo(index: number): void;
  /** The keys that step through the moves. */
  keys: Keys;
  /** The action in words, which are empty until its position has come. */
  nameOf(move: JudgedMove, action: string): string;
}

export function placeOf({ review: { moves }, index }: ReviewView): string {
  const [move, last] = [moves[index], moves.at(-1)];
  return move && last ? `Move ${numberOf(move)} of ${numberOf(last)}` : "The end";
}

/** The first seat's chance before each move, and then after the last. It is unknown before an unjudged move. */
export function chancesThrough({ review: { moves, graph }, seats }: ReviewView): (number | undefined)[] {
  const byStep = new Map(graph.map(({ step, chance }) => [step, seats[0] === 0 ? chance : 1 - chance]));
  const end = graph.find(({ step }) => step > (moves.at(-1)?.step ?? 0));
  return [...moves, end].map((point) => point && byStep.get(point.step));
}

/** All that is shown of the move, for a screen reader. */
export function describeMove(view: ReviewView): string {
  const move = view.review.moves[view.index];
  if (!move) return "The end.";
  const [chances, alternative] = [chancesOf(move), alternativeTo(move)];
  return sentences(
    `${placeOf(view)}. ${view.names[move.seat]}: ${view.nameOf(move, move.action)}. ${gradeOf(move)}.`,
    chances.length > 0 && `Winning chance ${chances.join(" before, and then ")}.`,
    remarksOn(move),
    alternative && hasBetter(move) && `Better: ${view.nameOf(move, alternative)}.`,
  );
}
