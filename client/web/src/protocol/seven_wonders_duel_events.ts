// Written by `deno task types` from docs/schema/. Do not edit.

export type Event =
  | DealEvent
  | OfferEvent
  | KeepEvent
  | DraftEvent
  | AgeEvent
  | StartEvent
  | BuildEvent
  | DiscardEvent
  | WonderEvent
  | WonderLostEvent
  | CoinsEvent
  | CoinsLostEvent
  | LootEvent
  | ShieldsEvent
  | DecisionEvent
  | ProgressEvent
  | DestroyEvent
  | ReviveEvent
  | FlipEvent
  | ExtraTurnEvent
  | TakebackEvent
  | PracticeEvent
  | EndEvent;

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
   * The first player.
   */
  seat: number;
}
/**
 * Wonders to draft from: a face-up batch or, in the pass draft, the viewer's private hand.
 */
export interface OfferEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "offer";
  wonders: string[];
}
/**
 * In the pass draft, a player keeps a wonder in secret. A `draft` event shows it after the round.
 */
export interface KeepEvent {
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
  kind: "keep";
  seat: number;
}
/**
 * Wonders join a player's city.
 */
export interface DraftEvent {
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
  kind: "draft";
  seat: number;
  wonders: string[];
  /**
   * True if the player had no choice: the wonders are preset or left over. Then there is no `brief`.
   */
  received?: boolean;
}
/**
 * The cards of an age are laid out.
 */
export interface AgeEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "age";
  /**
   * 1, 2 or 3.
   */
  age: number;
}
/**
 * A player chooses who starts Age II or III.
 */
export interface StartEvent {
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
  kind: "start";
  /**
   * The player who starts. The one who chose is `mover`.
   */
  seat: number;
}
/**
 * A player builds a card from the layout.
 */
export interface BuildEvent {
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
  kind: "build";
  seat: number;
  card: string;
  /**
   * The coins that it cost, trade included.
   */
  paid: number;
}
/**
 * A player discards a card from the layout for coins.
 */
export interface DiscardEvent {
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
  kind: "discard";
  seat: number;
  card: string;
  /**
   * The coins gained. No `coins` event repeats them.
   */
  coins: number;
}
/**
 * A player builds a wonder.
 */
export interface WonderEvent {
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
  kind: "wonder";
  seat: number;
  wonder: string;
  /**
   * The card from the layout that is tucked under it.
   */
  card: string;
  /**
   * The coins that it cost in trade.
   */
  paid: number;
}
/**
 * Seven wonders have been built, so the eighth leaves the game.
 */
export interface WonderLostEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "wonder_lost";
  /**
   * Its owner.
   */
  seat: number;
  wonder: string;
}
/**
 * A player gains coins through an effect.
 */
export interface CoinsEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "coins";
  seat: number;
  coins: number;
  /**
   * The card, wonder or progress token that has the effect.
   */
  source: string;
}
/**
 * A player loses coins to the bank through the opponent's wonder.
 */
export interface CoinsLostEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "coins_lost";
  /**
   * The player who loses them.
   */
  seat: number;
  /**
   * What was really lost, which is less than the printed amount if the player had less.
   */
  coins: number;
}
/**
 * The conflict pawn reaches a looting token, and the player on that side loses coins.
 */
export interface LootEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "loot";
  /**
   * The player who loses them.
   */
  seat: number;
  /**
   * What was really lost, which is less than the token's amount if the player had less.
   */
  coins: number;
}
/**
 * A player gains shields, and the conflict pawn moves.
 */
export interface ShieldsEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "shields";
  seat: number;
  shields: number;
  /**
   * How many spaces this player now leads by. It is negative if they trail.
   */
  lead: number;
}
/**
 * A player must make a decision before play goes on.
 */
export interface DecisionEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "decision";
  seat: number;
  /**
   * The `kind` of the view's `decision`, which has the options.
   */
  decision: "progress" | "library" | "destroy" | "revive" | "start";
}
/**
 * A player takes a progress token, from the board or through the Great Library.
 */
export interface ProgressEvent {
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
  kind: "progress";
  seat: number;
  token: string;
  /**
   * Whether it is one of the three that the Great Library drew.
   */
  from_box?: boolean;
}
/**
 * A player sends one of the opponent's cards to the discard pile.
 */
export interface DestroyEvent {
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
  kind: "destroy";
  /**
   * The player who destroys it, not its owner.
   */
  seat: number;
  card: string;
}
/**
 * A player builds a card from the discard pile, for nothing.
 */
export interface ReviveEvent {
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
  kind: "revive";
  seat: number;
  card: string;
}
/**
 * Face-down cards that are no longer covered are turned face up.
 */
export interface FlipEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "flip";
  cards: string[];
}
/**
 * The player who has just moved plays again.
 */
export interface ExtraTurnEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "extra_turn";
  seat: number;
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
