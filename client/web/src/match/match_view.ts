import type { Game } from "@/board/game.ts";
import { type Scene, shortHeadline } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import type { Session } from "@/connection/session.ts";
import type { Seated, State } from "@/protocol/frames.ts";

export const HAS_ROOM_FOR_SIDE_PANEL = "(min-width: 1200px) and (min-height: 600px)";

export type SheetName =
  | "menu"
  | "history"
  | "chat"
  | "symbols"
  | "cards"
  | "rules"
  | "invite"
  | "seat"
  | "sealing"
  | "move"
  | "halted"
  | "draw"
  | "resign"
  | "abort"
  | "claim"
  | "takeback"
  | "propose"
  | "proposal"
  | "scores";

export type SheetButton = [label: string, sheet: SheetName];

/** The match as of this redraw, which each part of its screen is given. */
export interface MatchView {
  client: RoomClient;
  /** The same client, unless the room is only watched. */
  session: Session | null;
  seated: Seated;
  /** The state that is drawn. While an earlier move is being shown, the client has a later one. */
  state: State;
  game: Game;
  /** Its `view` is null before the deal. */
  scene: Scene;
  /** Opens a sheet in the place of any other, or with null, closes it. */
  show(sheet: SheetName | null): void;
  /** Why the server cannot be used, once that has lasted long enough to be worth saying. */
  trouble: string | null;
  /** Shows a line for a few seconds. Give a `speaker` for a line of chat. Null takes the last line away. */
  tell(text: string | null, button?: SheetButton, speaker?: string): void;
  /** Tells the player if the request fails. */
  attempt(request: Promise<unknown>): void;
}

/** What a part is given that only a player has, and no spectator. */
export interface PlayerProps {
  match: MatchView;
  session: Session;
}

export function opponentOf({ scene }: MatchView): string {
  return scene.names[scene.far];
}

/** Whether the viewer is playing the computer. */
export function hasRival({ scene, state }: MatchView): boolean {
  return state.has_rival === true && scene.viewer === 1 - (state.rival_seat ?? 1);
}

/** A few words on how the match stands, for the bar and the tab. */
export function statusOf({ state, scene }: MatchView): string {
  return state.view || state.outcome ? shortHeadline(scene) : "Waiting";
}

/** Undefined for a spectator, for an empty seat, and while this page is not connected itself. */
export function isOpponentConnected({ session, state, scene }: MatchView): boolean | undefined {
  return state.players[scene.far] ? session?.presence?.connected[scene.far] : undefined;
}

/** Whether a sealed match stands still because the opponent's client is not there to do its part. */
export function awaitsAbsentOpponent(match: MatchView): boolean {
  return Boolean(match.state.seal?.owing.includes(match.scene.far)) && isOpponentConnected(match) === false;
}

/** Whether anyone with the invite can take a seat. In a rematch, both seats are reserved. */
export function awaitsGuest({ state }: MatchView): boolean {
  return !(state.players.every(Boolean) || state.series || state.outcome);
}

/** Whether the opponent is past the deadline of a clock of days. */
export function mayClaim(match: MatchView): boolean {
  const { session, scene } = match;
  return Boolean(session?.features.includes("claim") && session.isPastDeadline(scene.far)) &&
    !hasRival(match);
}

/** Whether the match can be aborted now, or can be if the opponent stays away. */
export function abortChance({ session, state, scene }: MatchView): "now" | "later" | null {
  if (!session?.features.includes("abort") || state.outcome) return null;
  if (!state.players.every(Boolean)) return state.series ? "now" : null;
  // In a sealed match, the opponent's first link may already have given the deal away.
  const hasLink = session.sealed?.match.chain.hasLink(scene.far);
  return state.status === "waiting" && !hasLink ? "now" : session.presence?.may_abort?.[scene.near] ?? null;
}
