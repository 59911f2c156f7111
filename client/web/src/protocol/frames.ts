// Written by `deno task types` from docs/schema/. Do not edit.

export type Frame =
  | Hello
  | Seated
  | State
  | Presence
  | ClockFrame
  | Chat
  | Rooms
  | Peeked
  | RecordFrame
  | ReplayPage
  | ReviewProgress
  | Hint
  | Pong
  | Error;

/**
 * Release 0.1 sends neither `features` nor `about`.
 */
export interface Hello {
  type: "hello";
  protocol: number;
  games: string[];
  features?: string[];
  about?: {
    [k: string]: About;
  };
}
/**
 * What a menu needs to offer a game.
 */
export interface About {
  title: string;
  summary: string;
  options: {
    [k: string]: string[];
  };
  later_options?: string[];
}
export interface Seated {
  type: "seated";
  room: string;
  seat: number | null;
  game: string;
  options: {
    [k: string]: string;
  };
  title: string;
  guide: string;
  catalogue: {
    [k: string]: unknown;
  };
  ref?: string | number | null;
}
export interface State {
  type: "state";
  version: number;
  status: "waiting" | "playing" | "over";
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerName | null, PlayerName | null];
  view: {
    [k: string]: unknown;
  } | null;
  prompt: Prompt | null;
  answered: number;
  waiting_for: number[];
  events: Event[];
  outcome: Outcome | null;
  pledges: Pledges | null;
  unrevealed: number[];
  clock: Clock | null;
  offers: Offers;
  rematch: string | null;
  series: Series | null;
  has_rival?: boolean;
  rival_seat?: number;
  is_practice?: boolean;
  is_sealed?: boolean;
  seal?: Seal;
  ref?: string | number | null;
}
export interface PlayerName {
  name: string;
}
export interface Prompt {
  id: number;
  actions: string[];
  secret?: boolean;
  needs?: {
    [k: string]: string[];
  };
}
/**
 * Something that happened. A game adds a `kind` and facts of its own: see `duelhall_protocol.events`.
 */
export interface Event {
  text: string;
  private?: boolean;
  [k: string]: unknown;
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
export interface Pledges {
  server: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [string | null, string | null];
}
/**
 * All in seconds.
 */
export interface Clock {
  seconds: number;
  increment: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  remaining: [number, number];
  running: number[];
  days?: number;
}
/**
 * The seats that have made each offer.
 */
export interface Offers {
  draw: number[];
  rematch: number[];
  takeback?: number[];
  takeback_moves?: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  terms?: [Terms | null, Terms | null];
}
/**
 * What a rematch would be. An offer with these fields accepts it.
 */
export interface Terms {
  game: string;
  options: {
    [k: string]: string;
  };
  clock: {
    [k: string]: number;
  } | null;
  sealed: boolean;
}
/**
 * The running score of a match and those that it is a rematch of.
 */
export interface Series {
  /**
   * @minItems 2
   * @maxItems 2
   */
  wins: [number, number];
  draws: number;
}
/**
 * A checked client works out all but the first three for itself.
 */
export interface Seal {
  rules: number;
  after: number;
  posts: [unknown, unknown, unknown][];
  duties: string[];
  owing: number[];
  yours: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  locks: [number, number];
  decks: {
    [k: string]: SealedDeck;
  };
  is_over: boolean;
  why_no_takeback?: string | null;
  opponent_knows_takebacks?: boolean;
}
export interface SealedDeck {
  holder: number;
  cards: string[];
  names: string[];
  slots: string[];
  used: number[];
}
export interface Presence {
  type: "presence";
  /**
   * @minItems 2
   * @maxItems 2
   */
  connected: [boolean, boolean];
  spectators: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  may_abort?: [("later" | "now") | null, ("later" | "now") | null];
}
export interface ClockFrame {
  type: "clock";
  clock: Clock;
}
export interface Chat {
  type: "chat";
  seat: number;
  text: string;
  number: number;
  ref?: string | number | null;
}
export interface Rooms {
  type: "rooms";
  rooms: Listing[];
  next: number | null;
  ref?: string | number | null;
}
export interface Listing {
  room: string;
  game: string;
  title: string;
  status: "waiting" | "playing" | "over";
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerName | null, PlayerName | null];
  is_open: boolean;
  options: {
    [k: string]: string;
  };
  clock: Clock | null;
  is_sealed?: boolean;
}
export interface Peeked {
  room: string;
  game: string;
  title: string;
  status: "waiting" | "playing" | "over";
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerName | null, PlayerName | null];
  is_open: boolean;
  options: {
    [k: string]: string;
  };
  clock: Clock | null;
  is_sealed?: boolean;
  type: "peeked";
  waiting_for: number[];
  outcome: Outcome | null;
  seat: number | null;
  rematch?: string | null;
  rematch_offers?: number[];
  unrevealed?: number[];
  is_practice?: boolean;
  ref?: string | number | null;
}
export interface RecordFrame {
  type: "record";
  record: {
    [k: string]: unknown;
  };
  ref?: string | number | null;
}
export interface ReplayPage {
  type: "replay";
  viewer: number | null;
  start: number;
  steps: ReplayStep[];
  moves: number;
  length: number | null;
  ref?: string | number | null;
}
/**
 * The parts of a `state` that differ from one step of a match to the next.
 */
export interface ReplayStep {
  view: {
    [k: string]: unknown;
  } | null;
  waiting_for: number[];
  events: Event[];
  outcome: Outcome | null;
}
export interface ReviewProgress {
  type: "review";
  done: number;
  total: number | null;
  review: Review | null;
  ref?: string | number | null;
}
export interface Review {
  game: string;
  moves: JudgedMove[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [PlayerReview, PlayerReview];
  graph: GraphPoint[];
}
/**
 * `best`, `chance`, `loss` and `noise` are null only if there is a `why_unjudged`.
 */
export interface JudgedMove {
  step: number;
  seat: number;
  action: string;
  best: string | null;
  chance: number | null;
  loss: number | null;
  noise: number | null;
  verdict: ("inaccuracy" | "mistake" | "blunder") | null;
  luck: number | null;
  is_forced: boolean;
  is_simultaneous: boolean;
  why_unjudged: string | null;
}
export interface PlayerReview {
  accuracy: number | null;
  total_loss: number;
  luck: number | null;
  costliest: number[];
}
export interface GraphPoint {
  step: number;
  chance: number;
}
export interface Hint {
  type: "hint";
  prompt: number;
  action: string;
  chance: number;
  ref?: string | number | null;
}
export interface Pong {
  type: "pong";
  ref?: string | number | null;
}
export interface Error {
  type: "error";
  code: string;
  message: string;
  same_client?: boolean;
  ref?: string | number | null;
}
