import { useEffect, useRef } from "preact/hooks";
import { takeSeat, watch } from "@/navigation.ts";
import { EARLIER_MATCH, ticketForRematch } from "@/seats/rematches.ts";
import { Icon } from "@/ui/icon.tsx";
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

export function RematchButton({ match }: { match: MatchView }) {
  const { state: { rematch, offers }, scene } = match;
  const isWaiting = !rematch && offers.rematch.includes(scene.near);
  const press = () => {
    if (rematch) enterRematch(match, rematch);
    else if (!isWaiting) match.attempt(match.client.ask({ type: "offer", what: "rematch" }));
  };
  const offer = offers.rematch.includes(scene.far) ? "Accept the rematch" : "Rematch";
  return (
    <button type="button" class="button primary" aria-disabled={isWaiting} onClick={press}>
      <Icon name="again" />
      <span>
        {rematch ? "Go to the rematch" : isWaiting ? `Waiting for ${shortened(opponentOf(match))}` : offer}
      </span>
    </button>
  );
}
