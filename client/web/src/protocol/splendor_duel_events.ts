// Written by `deno task types` from docs/schema/. Do not edit.

export type Event =
  | DealEvent
  | GainPrivilegeEvent
  | PrivilegeEvent
  | ReplenishEvent
  | TakeEvent
  | ReserveEvent
  | TurnUpEvent
  | BuyEvent
  | ColourEvent
  | MatchEvent
  | StealEvent
  | SkipEvent
  | RoyalEvent
  | DiscardEvent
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
 * A player gains a privilege.
 */
export interface GainPrivilegeEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "gain-privilege";
  /**
   * The player who gains it, who need not be the one who moved.
   */
  seat: number;
  /**
   * Where it comes from: that player's opponent, if the supply is empty.
   */
  source: "supply" | "opponent";
}
/**
 * A player spends a privilege to take one token from the board.
 */
export interface PrivilegeEvent {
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
  kind: "privilege";
  seat: number;
  /**
   * The one cell that is emptied.
   */
  cells: string[];
  /**
   * The one token that was on it.
   */
  tokens: string[];
}
/**
 * A player empties the bag onto the board.
 */
export interface ReplenishEvent {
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
  kind: "replenish";
  seat: number;
  /**
   * The cells that are filled, in the order of the spiral. The view shows their tokens.
   */
  cells: string[];
}
/**
 * A player takes a line of one to three tokens from the board.
 */
export interface TakeEvent {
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
  kind: "take";
  seat: number;
  /**
   * The cells that are emptied.
   */
  cells: string[];
  /**
   * The token that was on each of `cells`, in the same order.
   */
  tokens: string[];
}
/**
 * A player reserves a card, and takes a gold from the board.
 */
export interface ReserveEvent {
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
  kind: "reserve";
  seat: number;
  /**
   * The one cell that is emptied.
   */
  cells: string[];
  /**
   * The gold that was on it.
   */
  tokens: string[];
  /**
   * The card's level, which everyone knows.
   */
  level: number;
  /**
   * Whether the card came from a deck and not from the pyramid.
   */
  blind: boolean;
  /**
   * Null for a blind reserve, unless the viewer made it.
   */
  card: string | null;
}
/**
 * A card from a deck fills the slot in the pyramid that was just emptied.
 */
export interface TurnUpEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "turn-up";
  card: string;
}
/**
 * A player buys a card.
 */
export interface BuyEvent {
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
  kind: "buy";
  seat: number;
  card: string;
  /**
   * How many tokens of each kind go back to the bag, gold included. It is empty for a free card.
   */
  paid: {
    [k: string]: number;
  };
  /**
   * Whether the card came from the player's reserve and not from the pyramid.
   */
  from_reserve: boolean;
  /**
   * Whether only the buyer had seen the card until now.
   */
  was_blind?: boolean;
}
/**
 * A player chooses the colour of the joker that they have just bought.
 */
export interface ColourEvent {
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
  kind: "colour";
  seat: number;
  /**
   * The joker.
   */
  card: string;
  colour: string;
}
/**
 * Through a card's ability, a player takes a token of that card's colour from the board.
 */
export interface MatchEvent {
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
  kind: "match";
  seat: number;
  /**
   * The one cell that is emptied.
   */
  cells: string[];
  /**
   * The one token that was on it.
   */
  tokens: string[];
}
/**
 * Through an ability, a player takes a token from the opponent.
 */
export interface StealEvent {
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
  kind: "steal";
  /**
   * The player who takes it.
   */
  seat: number;
  /**
   * The one token that is taken.
   */
  tokens: string[];
}
/**
 * An ability does nothing, because there is no token for it to take.
 */
export interface SkipEvent {
  /**
   * What happened, in whole sentences.
   */
  text: string;
  /**
   * True if only this seat was told.
   */
  private?: boolean;
  kind: "skip";
  seat: number;
  /**
   * The decision that the player would have been asked to make.
   */
  decision: "match" | "steal";
}
/**
 * A player who has gained enough crowns takes a royal.
 */
export interface RoyalEvent {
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
  kind: "royal";
  seat: number;
  /**
   * One of the catalogue's `royals`.
   */
  card: string;
}
/**
 * A player who is over the token limit returns one token to the bag.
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
  /**
   * The one token that is returned.
   */
  tokens: string[];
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
  kind: "extra-turn";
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
