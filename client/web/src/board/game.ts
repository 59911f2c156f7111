/** What the page needs of a game. Each is fetched when it is first played. */

import type { ComponentChild, FunctionComponent } from "preact";
import type { Event } from "@/protocol/frames.ts";
import { SLIDE_MS } from "./motion.ts";
import type { Scene } from "./scene.ts";
import type { Tip } from "./tips.ts";

export interface ScoreRow {
  label: string;
  /** In seat order. */
  values: [ComponentChild, ComponentChild];
  /** For a row that is a contest of its own, such as a round: who won it, or null for a draw. */
  winner?: number | null;
}

export interface Game<View = unknown, Catalogue = unknown> {
  /** Fills its container, and places a `MoveBar` and both `PlayerTag`s. */
  Board: FunctionComponent<{ scene: Scene<View, Catalogue> }>;
  /** How to make a move on this board. It follows the server's rules. Before the deal, the view is null. */
  Legend?: FunctionComponent<{ scene: Scene<View, Catalogue> }>;
  /** What each symbol on the board means. Before the deal, the view is null. */
  Symbols?: FunctionComponent<{ scene: Scene<View, Catalogue> }>;
  /** Fetches the list of all the game's cards. Before the deal, its view is null. */
  loadReference?(): Promise<{ Reference: FunctionComponent<{ scene: Scene<View, Catalogue> }> }>;
  /** The tips that fit the viewer's prompt, the most basic first. The first that is new to them is shown. */
  tips?(scene: Scene<View, Catalogue>): Tip[];
  /** How long the move that led to this position is animated, if that is longer than its pieces slide. */
  animationMs?(scene: Scene<View, Catalogue>): number | undefined;
  /** An event in this board's words, where the server's text names what only a terminal shows. */
  eventText?(event: Event, catalogue: Catalogue): string;
  /** An action of the viewer's in a few words, such as `Build Baths`. It need not be listed in the scene. */
  nameMove?(scene: Scene<View, Catalogue>, action: string): string;
  /** The scoresheet's rows, the most important last. */
  scoreRows?(scene: Scene<View, Catalogue>): ScoreRow[];
  /** One sentence on how the match ended, for an outcome whose `reason` is the game's own. */
  explainOutcome?(scene: Scene<View, Catalogue>): string;
}

export function animationMsOf(game: Game, scene: Scene): number {
  return game.animationMs?.(scene) ?? SLIDE_MS;
}

export function eventTextOf(game: Game, event: Event, catalogue: unknown): string {
  return game.eventText?.(event, catalogue) ?? event.text;
}

export function nameOfMove(game: Game, scene: Scene, action: string): string {
  return game.nameMove?.(scene, action) ?? action;
}

const BOARDS = new Map<string, () => Promise<{ GAME: unknown }>>([
  ["dream-duel", () => import("@/games/dream_duel/game.ts")],
  ["seven-wonders-duel", () => import("@/games/seven_wonders_duel/game.ts")],
  ["splendor-duel", () => import("@/games/splendor_duel/game.ts")],
]);

/** A game with no board of its own gets the generic one. */
export async function loadGame(id: string): Promise<Game> {
  return (await (BOARDS.get(id)?.() ?? import("@/games/generic/game.ts"))).GAME as Game;
}
