// Written by `deno task types` from docs/schema/. Do not edit.

export interface View {
  phase: "call" | "lock" | "over";
  clash: number;
  caller: number;
  called: string | null;
  /**
   * The last clash's rating, which cannot be called for this one.
   */
  barred: string | null;
  sides: Side[];
  last_clash: Clash | null;
  /**
   * The viewer's own. Null for a spectator.
   */
  hand: string[] | null;
  /**
   * The viewer's own, until the clash is resolved.
   */
  lock: Lock | null;
}
/**
 * What everyone knows of a player, as of the last resolved clash.
 */
export interface Side {
  hand_size: number;
  deck_size: number;
  sparks: number;
  claims: string[];
  discard: string[];
  retired: string[];
  locked: boolean;
}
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
export interface Lock {
  card: string;
  spark: boolean;
  /**
   * The rating that a Distorted card uses in place of the called one.
   */
  rating: string | null;
  /**
   * True for a Lost card that is played from the discard.
   */
  from_discard: boolean;
}
