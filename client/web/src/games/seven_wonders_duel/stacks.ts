/** Deals a city's cards into stacks, as they lie on a table: one for each colour, and more if it is too long. */

import { times } from "@/board/shapes.ts";

export interface Stack {
  colour: string;
  cards: string[];
}

/** If more than `width` stacks are needed, empty ones are left out, and then the rest grow past `depth` cards. */
export function splitStacks(stacks: Stack[], depth: number, width: number): Stack[] {
  const split = stacks.flatMap(({ colour, cards }) => {
    const parts = Math.ceil(cards.length / depth) || 1;
    const edge = (part: number) => Math.ceil(part * cards.length / parts);
    return times(parts, (part) => ({ colour, cards: cards.slice(edge(part), edge(part + 1)) }));
  });
  if (split.length <= width) return split;
  const empty = stacks.findLast((stack) => !stack.cards.length);
  if (empty) return splitStacks(stacks.filter((stack) => stack !== empty), depth, width);
  return split.length > stacks.length ? splitStacks(stacks, depth + 1, width) : split;
}
