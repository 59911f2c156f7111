// Written by `deno task types` from docs/schema/. Do not edit.

export interface Catalogue {
  resources: string[];
  colours: string[];
  science_symbols: string[];
  cards: {
    [k: string]: Card;
  };
  wonders: {
    [k: string]: Wonder;
  };
  progress_tokens: {
    [k: string]: Face;
  };
  /**
   * The slots of Ages I, II and III.
   */
  layouts: Place[][];
  military_zones: Zone[];
  capital_lead: number;
  symbols_to_win: number;
}
export interface Card {
  name: string;
  effects: Effect[];
  text: string;
  age: number;
  colour: string;
  coin_cost: number;
  resource_cost: {
    [k: string]: number;
  };
  chain_from: string | null;
  chain_to: string | null;
}
/**
 * One thing that a card, wonder or token does. Its `kind` decides which other fields it has.
 */
export interface Effect {
  kind: string;
  amount?: number;
  resource?: string;
  resources?: string[];
  price?: number;
  symbol?: string;
  colour?: string;
  count?: string[];
  city?: "own" | "best";
  draw?: number;
  applies_to?: string;
}
export interface Wonder {
  name: string;
  effects: Effect[];
  text: string;
  resource_cost: {
    [k: string]: number;
  };
}
export interface Face {
  name: string;
  effects: Effect[];
  /**
   * The effects in words.
   */
  text: string;
}
/**
 * Where a slot lies. Row 0 is at the back, and `x` is in half card widths.
 */
export interface Place {
  row: number;
  x: number;
  dealt_face_up: boolean;
  covered_by: number[];
}
export interface Zone {
  min_lead: number;
  max_lead: number;
  points: number;
  loot_coins: number;
}
