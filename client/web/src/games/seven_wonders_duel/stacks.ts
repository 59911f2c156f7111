/** Deals a city's cards into stacks, as they lie on a table: one for each colour, and more if it is too long. */

export interface Stack {
  colour: string;
  cards: string[];
}

/** Stacks grow past `depth` cards only if more than `width` of them would be needed otherwise. */
export function splitStacks(stacks: Stack[], depth: number, width: number): Stack[] {
  const split = stacks.flatMap(({ colour, cards }) => {
    const parts = Math.ceil(cards.length / depth) || 1;
    const edge = (part: number) => Math.ceil(part * cards.length / parts);
    return Array.from(
      { length: parts },
      (_, part) => ({ colour, cards: cards.slice(edge(part), edge(part + 1)) }),
    );
  });
  return split.length > Math.max(width, stacks.length) ? splitStacks(stacks, depth + 1, width) : split;
}
