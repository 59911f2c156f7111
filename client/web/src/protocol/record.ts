// Written by `deno task types` from docs/schema/. Do not edit.

export interface Record {
  format: 1 | 2 | 3 | 4 | 5;
  game: string;
  rules?: number;
  options?: {
    [k: string]: string;
  };
  /**
   * @minItems 2
   * @maxItems 2
   */
  players?: [string | null, string | null];
  shuffles?: {
    [k: string]: (string | number)[];
  } | null;
  entropy?: Entropy | null;
  pledges?: Pledges | null;
  moves: [unknown, unknown][];
  takebacks?: Takeback[];
  is_practice?: boolean;
  has_hint?: boolean;
  start?: StartPosition | null;
  rival_seat?: number;
  outcome?: Outcome | null;
  witness?: Testimony | null;
  posts?: [unknown, unknown, unknown][] | null;
  is_claimed?: boolean;
  unpaid?: [unknown, unknown][];
  remarks?: string[];
  journal?: JournalMark | null;
}
export interface Entropy {
  server: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [string | null, string | null];
}
export interface Pledges {
  server: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [string | null, string | null];
}
export interface Takeback {
  after: number;
  seat: number;
}
/**
 * What a practice match began with, in place of a deal.
 */
export interface StartPosition {
  state: unknown;
  history: [unknown, unknown][];
  checksum: number;
}
export interface Outcome {
  winner: number | null;
  reason: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  scores: [number, number];
}
/**
 * What a player's client was shown and what it sent, noted as it happened.
 */
export interface Testimony {
  seat: number;
  pledges: Pledges;
  seen?: Sighting[];
  sent?: Attempt[];
  refused?: Attempt[];
  asked?: string[];
  doubts?: string[];
  is_fallback?: boolean;
}
/**
 * The part of a `state` that a record can bear out.
 */
export interface Sighting {
  version: number;
  view: {
    [k: string]: unknown;
  } | null;
  prompt: Prompt | null;
  answered: number;
  outcome: Outcome | null;
  offers_draw?: boolean;
  since?: string;
  history?: number;
}
export interface Prompt {
  id: number;
  actions: string[];
  secret?: boolean;
  needs?: {
    [k: string]: string[];
  };
}
export interface Attempt {
  prompt: number;
  action: string;
}
/**
 * How far a sealed seat's own journal went when its client saved the record.
 */
export interface JournalMark {
  seat: number;
  mode: "sealed" | "trusting";
  length: number;
  head: string;
  is_halted?: boolean;
}
