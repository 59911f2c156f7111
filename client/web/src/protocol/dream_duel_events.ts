// Written by `deno task types` from docs/schema/. Do not edit.

export type Event =
  DealEvent | DrawEvent | CallEvent | LockEvent | ClashEvent | TakebackEvent | PracticeEvent | EndEvent;

/**
 * The match begins.
 */
export interface DealEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "deal";
  /**
   * The first caller.
   */
  seat: number;
}
/**
 * The viewer draws back up to a full hand. Nobody else is told.
 */
export interface DrawEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "draw";
  /**
   * Only the new cards, in the order drawn.
   */
  cards: string[];
}
/**
 * A player calls the rating of the next clash.
 */
export interface CallEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  /**
   * Who did it. It comes with `brief`.
   */
  mover?: number;
  /**
   * What `mover` did, as a past-tense phrase to follow a name.
   */
  brief?: string;
  kind: "call";
  seat: number;
  /**
   * One of the catalogue's `ratings`.
   */
  rating: string;
}
/**
 * A player locks a card in secret. Only that player's own event names the card, and only in words.
 */
export interface LockEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  /**
   * Who did it. It comes with `brief`.
   */
  mover?: number;
  /**
   * What `mover` did, as a past-tense phrase to follow a name.
   */
  brief?: string;
  kind: "lock";
  seat: number;
}
/**
 * Both locks are revealed, and the clash is resolved.
 */
export interface ClashEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "clash";
  clash: Clash;
}
/**
 * The same value as the view's `last_clash` then has.
 */
export interface Clash {
  /**
   * Counts a match's clashes from 1.
   */
  number: number;
  /**
   * The rating that was called.
   */
  called: string;
  /**
   * In seat order.
   */
  cards: Showing[];
  /**
   * The seat that claims its card, or null for a draw.
   */
  winner: number | null;
  /**
   * Whether Veiled turned a loss into this draw.
   */
  veiled: boolean;
}
/**
 * One card in a resolved clash: `total` is `base + power_bonus + terrain_bonus`.
 */
export interface Showing {
  card: string;
  /**
   * Whether a Spark was spent on its power.
   */
  spark: boolean;
  /**
   * The rating that counted, after Impostor or Distorted.
   */
  base: number;
  power_bonus: number;
  terrain_bonus: number;
  total: number;
  /**
   * What the power did, in a few words. Null without a Spark.
   */
  power_note: string | null;
}
/**
 * A player's last move is undone, with every move after it. Their events stay in the history.
 */
export interface TakebackEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "takeback";
  /**
   * The player who asked.
   */
  seat: number;
  /**
   * How many moves are undone.
   */
  moves: number;
  /**
   * How many of this viewer's events are undone, counting back through those that still stood.
   */
  events: number;
}
/**
 * A player takes the match's first hint, or play starts from the position that earlier events led to.
 */
export interface PracticeEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "practice";
  cause: "hint" | "start";
  /**
   * The player who is practising.
   */
  seat: number;
}
/**
 * The match ends, by its rules or by a resignation, a timeout or an agreed draw. See `outcome`.
 */
export interface EndEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "end";
}
