// Written by `deno task types` from docs/schema/. Do not edit.

export interface View {
  phase: "draft" | "play" | "over";
  first_player: number;
  /**
   * Whose turn or decision it is. Null during the pass draft and at the end.
   */
  turn: number | null;
  draft: Draft | null;
  decision: Decision | null;
  /**
   * Whether the player will play again once the pending decision is made.
   */
  extra_turn: boolean;
  /**
   * 0 during the draft.
   */
  age: number;
  /**
   * One entry for each slot, which is null once its card has been taken.
   */
  layout: (Slot | null)[];
  progress_tokens: string[];
  discard: string[];
  cities: City[];
  /**
   * The latest unbroken run of public moves by one player.
   */
  last_moves: Move[];
}
export interface Draft {
  method: "rulebook" | "pass";
  round: number;
  /**
   * The face-up batch. In the pass draft it is the viewer's hand, and empty for a spectator.
   */
  offer: string[];
  /**
   * The viewer's picks that are still secret.
   */
  kept: string[];
  /**
   * How many more wonders each seat chooses in this round.
   */
  picks_left: number[];
}
export interface Decision {
  kind: "progress" | "library" | "destroy" | "revive" | "start";
  /**
   * Null if only the player who decides may see them, and the viewer is someone else.
   */
  options: string[] | null;
}
export interface Slot {
  /**
   * Null while it is face down.
   */
  card: string | null;
  back: "age" | "guild";
  accessible: boolean;
}
export interface City {
  coins: number;
  cards: string[];
  wonders: OwnedWonder[];
  progress_tokens: string[];
  science_symbols: string[];
  lead: number;
  /**
   * The coins that this player still stands to lose, one number for each token on their side.
   */
  looting_tokens: number[];
  production: {
    [k: string]: number;
  };
  /**
   * Each list is a choice: the city produces one unit of any one resource in it.
   */
  production_choices: string[][];
  unit_prices: {
    [k: string]: number;
  };
  discard_coins: number;
  /**
   * What each face-up card, and each of this player's unbuilt wonders, costs them now.
   */
  prices: {
    [k: string]: Price;
  };
  score: Score;
}
export interface OwnedWonder {
  wonder: string;
  /**
   * A wonder is lost when seven others have been built.
   */
  status: "unbuilt" | "built" | "lost";
  /**
   * The card tucked under it.
   */
  card: string | null;
}
/**
 * `total` is 0 with a chain, and otherwise the printed coin cost plus the `trade`.
 */
export interface Price {
  total: number;
  chain: boolean;
  trade: Purchase[];
}
export interface Purchase {
  resource: string;
  units: number;
  unit_price: number;
}
export interface Score {
  blue: number;
  green: number;
  yellow: number;
  purple: number;
  wonders: number;
  progress: number;
  coins: number;
  military: number;
  total: number;
}
export interface Move {
  seat: number;
  action: string;
  /**
   * The slot that the move emptied. Null if it took no card, or if a new age has been dealt since.
   */
  slot: number | null;
}
