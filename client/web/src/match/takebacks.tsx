/** Asking for a takeback, answering the opponent's request, and saying what came of either. */

import { useEffect, useRef, useState } from "preact/hooks";
import { isTakeback, standingEvents } from "@/board/takebacks.ts";
import { askerIn } from "@/connection/takebacks.ts";
import type { Event } from "@/protocol/frames.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { playSound } from "@/ui/sound.ts";
import { count, shortened } from "@/ui/words.ts";
import { EventText, moverOf } from "./history.tsx";
import { hasRival, type MatchView, opponentOf, type PlayerProps } from "./match_view.ts";
import type { Position } from "./pacer.ts";

/** The words for the button that asks. Null where there is nothing to ask, or a request stands. */
export function takebackLabel(match: MatchView): string | null {
  const { session, state } = match;
  if (!session || state.status !== "playing" || session.sealed?.match.halted) return null;
  return askerIn(session.state) !== null ? null : hasRival(match) ? "Undo your move" : "Ask for a takeback";
}

export function askForTakeback({ session, attempt, tell }: MatchView): void {
  // A request that waited for the connection would be made in a position that the player has not seen.
  if (session?.isInRoom) attempt(session.takebacks.ask());
  else tell("A takeback needs the server, which cannot be reached.");
}

/** Says what has become of a request, also if that happened while the player was away. */
export function useTakebackNews(match: MatchView): void {
  const latest = useRef(match);
  latest.current = match;
  useEffect(() => {
    const { client, session } = match;
    const position = () => ({ state: client.state ?? match.state, history: client.history });
    const compare = (before: Position, after: Position) => {
      const [news, asker] = [newsOf(latest.current, before, after), askerIn(after.state)];
      const isNewRequest = asker !== null && (asker !== askerIn(before.state) || news !== null);
      // A request has a notice of its own, which no earlier remark should hide.
      if (isNewRequest && session) latest.current.tell(null);
      else if (news) latest.current.tell(news);
      if (isNewRequest && session && asker !== session.ticket.seat) playSound("chat");
    };
    const first = position();
    let known = first;
    session?.lastVisit.then((visit) => visit && askerIn(visit.state) !== null && compare(visit, first));
    return client.subscribe(() => {
      if (client.state !== known.state) compare(known, known = position());
    });
  }, [match.client]);
}

function newsOf(match: MatchView, before: Position, after: Position): string | null {
  const { session, scene } = match;
  const events = after.history.slice(before.history.length);
  const [takeback, asker] = [events.findLast(isTakeback), askerIn(before.state)];
  const opponent = shortened(opponentOf(match));
  if (after.state.outcome) return null;
  if (takeback && !session) return takeback.text;
  if (takeback && hasRival(match)) {
    return before.state.is_practice ? null : "Undone. The match is now practice.";
  }
  if (takeback) {
    return takeback.seat === scene.viewer
      ? `${opponent} agreed. Your move is taken back.`
      : `You agreed. ${opponent}’s move is taken back.`;
  }
  if (!session || asker === null || (asker === askerIn(after.state) && !events.length)) return null;
  const [isOwn, mover] = [asker === scene.viewer, events.find(({ mover }) => mover !== undefined)?.mover];
  if (mover === asker || session.sealed?.match.wasTakebackWithdrawn) {
    return isOwn ? "Your request for a takeback is withdrawn." : `${opponent} no longer asks for a takeback.`;
  }
  if (!isOwn) return "You declined the takeback.";
  return events.length ? `${opponent} played on, so your move stands.` : `${opponent} declined the takeback.`;
}

/** The asker's last move, and all that came after it. */
function eventsToUndo(history: readonly Event[], asker: number): readonly Event[] {
  const standing = standingEvents(history);
  const start = standing.findLastIndex(({ mover }) => mover === asker);
  return start < 0 ? [] : standing.slice(start);
}

/** It opens only when it is asked to, so a tap that was meant for the board cannot answer it. */
export function TakebackQuestion({ match, session }: PlayerProps) {
  const { game, scene: { far, catalogue }, show, attempt } = match;
  const { state, history } = session;
  const [askedAfter] = useState(history.length);
  const stands = askerIn(state) === far && history.length === askedAfter;
  useEffect(() => void (stands || show(null)), [stands]);
  if (!stands) return null;
  const answer = (agrees: boolean) => () => {
    show(null);
    attempt(session.takebacks.answer(agrees));
  };
  const replies = (state?.offers.takeback_moves ?? 1) - 1;
  const actions = (
    <>
      <button type="button" class="button" onClick={answer(false)}>Decline</button>
      <button type="button" class="button primary" onClick={answer(true)}>Agree</button>
    </>
  );
  return (
    <Sheet title="Agree to a takeback?" onClose={() => show(null)} actions={actions}>
      <p>
        <bdi>{opponentOf(match)}</bdi> asks to take back their last move
        {replies > 0 && `, and the ${count(replies, "move").replace(/^1 /, "")} that you have made since`}.
      </p>
      <ol class="history undone" aria-label="What would be undone">
        {eventsToUndo(history, far).map((event, index) => (
          <li key={index} data-mover={moverOf(match.scene, event)}>
            <EventText game={game} event={event} catalogue={catalogue} />
          </li>
        ))}
      </ol>
      <p class="aside">None of that revealed anything. If you make a move instead, that declines it.</p>
    </Sheet>
  );
}
