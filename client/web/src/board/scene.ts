/** Everything that a board may draw. */

import type { Event, Outcome, Prompt, Seated, State } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import { namesOf, shortened } from "@/ui/words.ts";
import { isPracticeEvent } from "./practice.ts";
import { standingEvents } from "./takebacks.ts";

export type { Seat };

export interface Scene<View = unknown, Catalogue = unknown> {
  view: View;
  catalogue: Catalogue;
  /** Null for a spectator. */
  viewer: Seat | null;
  /** The seat that is drawn as one's own: for a spectator, the first. */
  near: Seat;
  far: Seat;
  names: [string, string];
  prompt: Prompt | null;
  /** What the viewer may do now. A board offers these, and works out no rules of its own. */
  actions: readonly string[];
  waitingFor: readonly number[];
  /** The game's events that still stand: none of a move that was taken back, of a takeback, or of practice. */
  history: readonly Event[];
  /** Every event, for a list of what happened. A board works nothing out from these. */
  allEvents: readonly Event[];
  outcome: Outcome | null;
  /** It changes whenever the position does. */
  version: number;
  isReplay: boolean;
  /** A confirmed move is on its way. The prompt stays, so that the selection does. */
  isSending: boolean;
  /** Why a sealed match stands still, when that is not for a player's choice. */
  pause: string | null;
}

export function sceneOf(
  seated: Seated,
  state: State,
  allEvents: readonly Event[],
  { isReplay = false, isSending = false, isHalted = false } = {},
): Scene {
  const viewer = seated.seat as Seat | null;
  const prompt = isReplay ? null : state.prompt;
  const awaitsCard = Boolean(state.seal?.owing.length) && !isReplay;
  return {
    view: state.view,
    catalogue: seated.catalogue,
    viewer,
    near: viewer ?? 0,
    far: viewer === 1 ? 0 : 1,
    names: namesOf(state.players),
    prompt,
    actions: prompt?.actions ?? [],
    waitingFor: state.waiting_for,
    history: standingEvents(allEvents).filter((event) => !isPracticeEvent(event)),
    allEvents,
    outcome: state.outcome,
    version: state.version,
    isReplay,
    isSending,
    pause: isHalted ? "Cannot play here" : awaitsCard ? "Waiting for a card" : null,
  };
}

/** A replay can show either seat's view, so there nobody is "you". */
export function isYou(scene: Scene, seat: number): boolean {
  return seat === scene.viewer && !scene.isReplay;
}

/** `You`, or the player's name. */
export function label(scene: Scene, seat: number): string {
  return isYou(scene, seat) ? "You" : scene.names[seat as Seat];
}

/** `You win` or `Ana wins`. */
export function does(scene: Scene, seat: number, verb: string): string {
  return `${label(scene, seat)} ${verb}${isYou(scene, seat) ? "" : "s"}`;
}

/** `Your` or `Ana's`. */
export function whose(scene: Scene, seat: number): string {
  return isYou(scene, seat) ? "Your" : `${scene.names[seat as Seat]}'s`;
}

/** `your` or `Ana's`, for the middle of a sentence. */
export function whoseInSentence(scene: Scene, seat: number): string {
  return isYou(scene, seat) ? "your" : whose(scene, seat);
}

/** Which side of the table a seat is drawn at. */
export function nearOrFar(scene: Scene, seat: number): "near" | "far" {
  return seat === scene.near ? "near" : "far";
}

/** Whose move it is, or who has won. */
export function headline(scene: Scene): string {
  const { outcome, waitingFor } = scene;
  if (outcome) {
    if (outcome.winner !== null) return does(scene, outcome.winner, "win");
    // Resigning a room that has no opponent closes it.
    if (outcome.reason === "resigned") return "The room is closed";
    return outcome.reason === "aborted" ? "The match was aborted" : "A draw";
  }
  if (scene.prompt) return "Your move";
  if (scene.pause) return scene.pause;
  const [only, second] = waitingFor;
  return only === undefined || second !== undefined ? "Both are choosing" : `${whose(scene, only)} move`;
}

/** The same for a heading, which has no room for a long name. */
export function shortHeadline(scene: Scene): string {
  return headline({ ...scene, names: [shortened(scene.names[0]), shortened(scene.names[1])] });
}
