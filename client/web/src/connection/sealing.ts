/** What the first page knows of sealed matches. The rest is in `sealed/`, which is fetched when it is needed. */

import type { State } from "@/protocol/frames.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { Failure } from "./failure.ts";

let isWarm = false;

export function loadSealing(): Promise<typeof import("@/sealed/seat.ts")> {
  return import("@/sealed/seat.ts").catch(() => {
    throw new Failure("not_loaded", "The part of the page that plays sealed matches could not be loaded.");
  });
}

/** For a player who is waiting anyway. If it fails, the match loads it again and explains. */
export function fetchSealingAhead(): void {
  if (!isWarm) loadSealing().then(({ warmUp }) => warmUp(), () => {});
  isWarm = true;
}

/** Whether a sealed match has ended in a way that no post bears out. A spectator can tell only of a timeout. */
export function isClaim({ outcome, seal, is_sealed }: State): boolean {
  return Boolean(outcome && is_sealed && (seal ? !seal.is_over : outcome.reason === "timeout"));
}

/** For a seat that requires sealing, before it takes a place that it would have to leave. */
export function checkServerSeals({ sealed, mode }: Ticket, features: readonly string[]): void {
  if (sealed === "require" && !mode && !features.includes("sealed")) throw fallback("not_sealed", features);
}

/**
 * The ticket for a state that is not sealed. A host can always pretend that someone is too old, so this throws
 * a `Failure` unless the player's own choice allows an ordinary deal.
 */
export function withFallback(ticket: Ticket, state: State, features: readonly string[]): Ticket {
  const isOrdinary = state.players.every(Boolean) || state.view || state.prompt;
  if (!ticket.sealed || ticket.mode || !isOrdinary || state.outcome) return ticket;
  if (ticket.sealed === "require") throw fallback("not_sealed", features);
  if (!ticket.isWarned) throw fallback("fallback", features);
  return { ...ticket, mode: "ordinary" };
}

function fallback(code: string, features: readonly string[]): Failure {
  const cause = features.includes("sealed")
    ? "The server says that one of you has chosen an ordinary match, or that this one cannot be sealed."
    : "This server does not offer sealed matches.";
  return new Failure(code, cause);
}
