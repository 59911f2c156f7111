// Written by `deno task types` from docs/schema/. Do not edit.

export type Request =
  | Create
  | Join
  | Watch
  | Act
  | Reveal
  | Post
  | Resign
  | Abort
  | Claim
  | Offer
  | Decline
  | Chat
  | List
  | Record
  | Replay
  | Review
  | Hint
  | Peek
  | Ping;

export interface Create {
  type: "create";
  name: string;
  token: string;
  pledge?: string | null;
  client?: string | null;
  reconnect?: boolean;
  sealed?: ("prefer" | "require") | null;
  /**
   * @maxItems 32
   */
  features?: string[];
  game: string;
  options?: {
    [k: string]: string;
  } | null;
  rival?: ("easy" | "standard" | "strong") | null;
  clock?: TimeControl | null;
  public?: boolean;
  start?: Start | null;
  ref?: string | number | null;
}
/**
 * Each player's `seconds` for the whole match and what each turn adds to them, or `days` for a move.
 */
export interface TimeControl {
  seconds?: number;
  increment?: number;
  days?: number | null;
}
/**
 * A position of a finished match on this server.
 */
export interface Start {
  room: string;
  step: number;
  seat: number;
}
export interface Join {
  type: "join";
  name: string;
  token: string;
  pledge?: string | null;
  client?: string | null;
  reconnect?: boolean;
  sealed?: ("prefer" | "require") | null;
  /**
   * @maxItems 32
   */
  features?: string[];
  room: string;
  ref?: string | number | null;
}
export interface Watch {
  type: "watch";
  room: string;
  ref?: string | number | null;
}
export interface Act {
  type: "act";
  prompt: number;
  action: string;
  ref?: string | number | null;
}
export interface Reveal {
  type: "reveal";
  entropy: string;
  ref?: string | number | null;
}
export interface Post {
  type: "post";
  after: number;
  text: string;
  signature: string;
  ref?: string | number | null;
}
export interface Resign {
  type: "resign";
  ref?: string | number | null;
}
export interface Abort {
  type: "abort";
  ref?: string | number | null;
}
export interface Claim {
  type: "claim";
  ref?: string | number | null;
}
export interface Offer {
  type: "offer";
  what: "draw" | "rematch" | "takeback";
  version?: number | null;
  game?: string | null;
  options?: {
    [k: string]: string;
  } | null;
  clock?: TimeControl | null;
  sealed?: boolean | null;
  ref?: string | number | null;
}
export interface Decline {
  type: "decline";
  what: "takeback";
  version?: number | null;
  ref?: string | number | null;
}
export interface Chat {
  type: "chat";
  text: string;
  ref?: string | number | null;
}
export interface List {
  type: "list";
  after?: number | null;
  ref?: string | number | null;
}
export interface Record {
  type: "record";
  format?: number;
  ref?: string | number | null;
}
export interface Replay {
  type: "replay";
  viewer?: number | null;
  start?: number;
  ref?: string | number | null;
}
export interface Review {
  type: "review";
  ref?: string | number | null;
}
export interface Hint {
  type: "hint";
  prompt: number;
  ref?: string | number | null;
}
export interface Peek {
  type: "peek";
  room: string;
  token?: string | null;
  ref?: string | number | null;
}
export interface Ping {
  type: "ping";
  ref?: string | number | null;
}
