// Written by `deno task types` from docs/schema/. Do not edit.

export interface Catalogue {
  colours: string[];
  tokens: {
    [k: string]: number;
  };
  /**
   * The names of the board's cells, row by row.
   */
  cells: string[][];
  /**
   * The cells in the order in which they are filled.
   */
  spiral: string[];
  jewels: {
    [k: string]: Jewel;
  };
  royals: {
    [k: string]: Royal;
  };
  abilities: {
    [k: string]: Ability;
  };
  token_limit: number;
  reserve_limit: number;
  royal_at_crowns: number[];
  victory: Progress;
  stalled_after_turns: number;
}
export interface Jewel {
  level: number;
  /**
   * A gem colour, `joker`, or null on a card that has only points.
   */
  bonus: string | null;
  bonus_count: number;
  points: number;
  crowns: number;
  ability: string | null;
  cost: {
    [k: string]: number;
  };
}
export interface Royal {
  points: number;
  ability: string | null;
}
export interface Ability {
  brief: string;
  text: string;
}
/**
 * One number for each way to win. Each field is named after the `reason` of that outcome.
 */
export interface Progress {
  points: number;
  crowns: number;
  /**
   * The most points in any one colour.
   */
  colour: number;
}
