import { useEffect, useRef } from "preact/hooks";
import { takeSeat, watch } from "@/navigation.ts";
import { EARLIER_MATCH, termsProposedBy, ticketForRematch } from "@/seats/rematches.ts";
import { readable, termsOf } from "@/ui/terms.ts";
import { shortened } from "@/ui/words.ts";
import { type MatchView, opponentOf } from "./match_view.ts";

function enterRematch({ session, tell }: MatchView, room: string): void {
  if (!session) return watch(room);
  const ticket = ticketForRematch(session.ticket, room);
  if (ticket) takeSeat(ticket);
  else tell(EARLIER_MATCH);
}

/** A rematch that is agreed while this screen is open is entered at once. An older one waits for a tap. */
export function useFollowRematch(match: MatchView): void {
  const room = match.state.rematch;
  const roomAtFirst = useRef(room);
  useEffect(() => {
    // An effect can run at the start of the next redraw, and the screen must not be replaced during that.
    if (room && !roomAtFirst.current && match.session) queueMicrotask(() => enterRematch(match, room));
  }, [room]);
}

/** Whether there is a rematch to go to, or one can be offered. */
export function hasRematchButton({ session, state }: MatchView): boolean {
  return Boolean(state.rematch || (session && state.players.every(Boolean)));
}

export function titleOf({ client, seated }: MatchView, game: string): string {
  return game === seated.game ? seated.title : client.about[game]?.title ?? readable(game);
}

/** Other terms than this match's are accepted only in the sheet that shows them. */
export function RematchButton({ match }: { match: MatchView }) {
  const [label, press] = nextStep(match);
  return <button type="button" class="button primary" aria-disabled={!press} onClick={press}>{label}</button>;
}

function nextStep(match: MatchView): [label: string, press?: () => void] {
  const { session, state, scene } = match;
  const { rematch, offers } = state;
  if (rematch) return ["Go to the rematch", () => enterRematch(match, rematch)];
  if (termsProposedBy(scene.far, state)) return ["See the proposal", () => match.show("proposal")];
  const offer = () => session && match.attempt(session.offerRematch(null));
  if (offers.rematch.includes(scene.far)) return ["Accept the rematch", offer];
  if (offers.rematch.includes(scene.near)) return [`Waiting for ${shortened(opponentOf(match))}`];
  return ["Rematch", offer];
}

/** A line for each player's offer, once either has proposed other terms. */
export function Proposals({ match }: { match: MatchView }) {
  const { session, state, scene } = match;
  if (!session || state.rematch || !state.offers.terms) return null;
  const wordsFor = (seat: number) => {
    const terms = termsProposedBy(seat, state);
    if (!terms) return "the same again";
    const sealing = terms.sealed === state.is_sealed ? [] : terms.sealed ? "Sealed" : "Not sealed";
    return [titleOf(match, terms.game), ...termsOf(terms), sealing].flat().join(" · ");
  };
  return (
    <ul class="proposals" aria-live="polite">
      {[scene.far, scene.near].filter((seat) => state.offers.rematch.includes(seat)).map((seat) => (
        <li key={seat}>
          <strong>
            {seat === scene.near ? "You propose" : (
              <>
                <bdi>{shortened(opponentOf(match))}</bdi> proposes
              </>
            )}
          </strong>{" "}
          {wordsFor(seat)}
        </li>
      ))}
    </ul>
  );
}
