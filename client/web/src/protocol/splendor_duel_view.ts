// Written by `deno task types` from docs/schema/. Do not edit.

export interface View {
  phase: "action" | "colour" | "match" | "steal" | "royal" | "discard" | "over";
  turn: number;
  mover: number;
  /**
   * The card or royal that the pending decision comes from.
   */
  resolving: string | null;
  /**
   * Whether the mover will play again after this turn.
   */
  extra_turn: boolean;
  turns_without_purchase: number;
  /**
   * The token on each cell, row by row.
   */
  board: (string | null)[];
  bag: {
    [k: string]: number;
  };
  /**
   * The privileges that neither player holds.
   */
  supply: number;
  pyramid: Tier[];
  royals: string[];
  sides: Side[];
  /**
   * For the pyramid and the viewer's own reserve. A spectator has none.
   */
  prices: {
    [k: string]: Price;
  };
  /**
   * Only for the mover, in the `action` phase, while the opponent can gain a privilege.
   */
  concession: Concession | null;
}
export interface Tier {
  level: number;
  deck_size: number;
  /**
   * A slot is null once the deck cannot refill it.
   */
  cards: (string | null)[];
}
export interface Side {
  tokens: {
    [k: string]: number;
  };
  privileges: number;
  cards: string[];
  joker_colours: {
    [k: string]: string;
  };
  royals: string[];
  reserve: Reserved[];
  bonuses: {
    [k: string]: number;
  };
  colour_points: {
    [k: string]: number;
  };
  progress: Progress;
}
export interface Reserved {
  level: number;
  /**
   * Whether it came from a deck and not from the pyramid.
   */
  blind: boolean;
  /**
   * Null for a blind reserve, unless the viewer owns it.
   */
  card: string | null;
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
/**
 * What a card costs the viewer now.
 */
export interface Price {
  /**
   * The printed cost less bonuses.
   */
  cost: {
    [k: string]: number;
  };
  /**
   * The part of `cost` that the viewer does not hold, and that gold would have to cover.
   */
  lacking: {
    [k: string]: number;
  };
  /**
   * How many tokens are still missing once gold is counted.
   */
  shortfall: number;
  /**
   * There is no shortfall and, for a joker, the viewer has a bonus to copy.
   */
  buyable: boolean;
}
/**
 * The mover's actions that would give the opponent a privilege, and where it would come from.
 */
export interface Concession {
  actions: string[];
  source: "supply" | "mover";
}
