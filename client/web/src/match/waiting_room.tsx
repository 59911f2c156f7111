/** What is shown before the deal: the invite, or who is being waited for. */

import type { ComponentChildren } from "preact";
import { isLoopback, roomLink } from "@/address.ts";
import { goToRoom } from "@/navigation.ts";
import { LinkBox, QrCode } from "@/ui/link_box.tsx";
import { LIVES_HERE } from "@/ui/sealing_words.tsx";
import { termsOf } from "@/ui/terms.ts";
import { list } from "@/ui/words.ts";
import { abortChance, awaitsAbsentOpponent, awaitsGuest, type MatchView } from "./match_view.ts";

function waitingFor(match: MatchView): string {
  const { state, scene } = match;
  if (state.outcome) return "This match ended before the deal";
  if (!state.players.every(Boolean)) {
    return `Waiting for ${scene.viewer === null ? "the players" : "your opponent"} to join the rematch`;
  }
  if (match.session?.sealed?.match.halted) return "This seat cannot play here";
  const owing = awaitsAbsentOpponent(match) ? [scene.far] : state.unrevealed;
  const late = scene.names.filter((_, seat) => owing.includes(seat) && seat !== scene.viewer);
  return late.length ? `Waiting for ${list(late)} to connect and help with the shuffle` : "Dealing…";
}

export function WaitingRoom({ match }: { match: MatchView }) {
  if (awaitsGuest(match) && !match.session) return <FreeSeat match={match} />;
  const isInviting = awaitsGuest(match);
  return (
    <div class="waiting-room">
      <div class="panel">
        <h2>{isInviting ? "Send this link to a friend" : waitingFor(match)}</h2>
        {isInviting && <Invite match={match} />}
        <TermChips match={match} />
        {isInviting && (
          <p class="aside">
            The match starts when they sit down. You can leave and come back.
            {match.session?.ticket.sealed && ` ${LIVES_HERE}.`}
          </p>
        )}
        {!isInviting && match.session && match.state.clock?.days && !match.state.outcome && (
          <p class="aside">You can leave and come back. This server’s front page says whose move it is.</p>
        )}
        {abortChance(match) === "now" && (
          <button
            type="button"
            class="button"
            onClick={() => match.show("abort")}
          >
            Abort
          </button>
        )}
        {match.state.outcome && (
          <button
            type="button"
            class="button primary"
            onClick={() => match.show("scores")}
          >
            Result
          </button>
        )}
      </div>
    </div>
  );
}

/** What a spectator sees of a room that still needs its second player. */
function FreeSeat({ match }: { match: MatchView }) {
  return (
    <div class="waiting-room">
      <div class="panel">
        <h2>
          <bdi>{match.scene.names[0]}</bdi> is waiting for an opponent
        </h2>
        <TermChips match={match} />
        <p class="aside">The match will appear here when someone sits down.</p>
        <button type="button" class="button primary" onClick={() => goToRoom(match.client.room)}>
          Play it yourself
        </button>
      </div>
    </div>
  );
}

export function Invite({ match: { session, client } }: { match: MatchView }) {
  const given = session?.ticket.invite;
  const link = given ?? roomLink(client.room);
  return (
    <>
      <div class="invite">
        <QrCode label="The invite as a QR code" link={link} />
        <LinkBox label="Invite link" link={link} />
      </div>
      {!given && isLoopback() && <p class="aside">This address works only on this computer.</p>}
    </>
  );
}

export function TermChips(
  { match: { seated, state }, children }: { match: MatchView; children?: ComponentChildren },
) {
  return (
    <ul class="chips">
      <li>Room {seated.room}</li>
      {termsOf({ ...seated, clock: state.clock }).map((term) => <li key={term}>{term}</li>)}
      {state.is_practice && <li>Practice</li>}
      {children}
    </ul>
  );
}
