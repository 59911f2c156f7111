/** How a seat is protected: its mark, the sheet that explains it, and why a sealed seat has stopped. */

import { useEffect } from "preact/hooks";
import { findSeat, saveSeat, seatId } from "@/seats/saved_seats.ts";
import { FALLBACK_WARNING, LIVES_HERE, SEALED_MARK, WhatSealingProtects } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { type MatchView, opponentOf, type PlayerProps } from "./match_view.ts";

/** Null for an ordinary match that the player chose, and until both seats have made their first posts. */
export function markOf({ session }: MatchView): string | null {
  if (session?.sealed?.match.chain.match.length) return SEALED_MARK;
  return session?.ticket.mode === "ordinary" ? "Not sealed" : null;
}

/** Says once where a first match lives, and at once why a seat cannot play. */
export function useSealingNews({ session, state, tell, show }: MatchView): void {
  const match = session?.sealed?.match;
  useEffect(() => {
    if (!session || !match || match.halted || state.status !== "playing" || state.series) return;
    if (findSeat(seatId(session.ticket))?.knowsOfJournal) return;
    saveSeat(session.ticket, { knowsOfJournal: true });
    tell(`${LIVES_HERE}.`, ["More", "sealing"]);
  }, [state.status]);
  useEffect(() => {
    if (match?.halted && !match.hasMovedOut && !state.outcome) show("halted");
  }, [match?.halted]);
}

export function SealingSheet({ match, session }: PlayerProps) {
  const close = () => match.show(null);
  if (!session.sealed) {
    return (
      <Sheet title="Not sealed" onClose={close}>
        <p>{FALLBACK_WARNING} They cannot choose the deal, and the record shows that afterwards.</p>
      </Sheet>
    );
  }
  const { code } = session.sealed.match.chain;
  return (
    <Sheet title={SEALED_MARK} onClose={close}>
      <p>
        <WhatSealingProtects />
      </p>
      {code && (
        <>
          <p class="match-code">
            Match code <code>{code}</code>
          </p>
          <p>
            Compare it with{" "}
            <bdi>{opponentOf(match)}</bdi>’s, outside Duelhall. If they differ, you are not in one match.
          </p>
        </>
      )}
      <p>
        <strong>{LIVES_HERE}</strong>, and cannot go on if the browser deletes what it has stored. To play
        somewhere else, choose Move this seat in the menu.
      </p>
    </Sheet>
  );
}

export function HaltedSheet({ match, session }: PlayerProps) {
  const actions = (
    <>
      <button type="button" class="button" onClick={() => match.show("resign")}>Resign</button>
      <button type="button" class="button primary" onClick={() => match.show(null)}>Watch</button>
    </>
  );
  return (
    <Sheet title="This seat cannot play here" onClose={() => match.show(null)} actions={actions}>
      <p>{session.sealed?.match.halted}</p>
      <p>You can still watch and resign.</p>
      {!session.sealed?.match.journal && (
        <p class="aside">
          If you moved the seat into a file, and have not played from it since, open that on this server’s
          front page.
        </p>
      )}
    </Sheet>
  );
}
