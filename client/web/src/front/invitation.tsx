/** Says what a room is, and offers what this browser can do in it. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { takeSeat, watch } from "@/navigation.ts";
import { isTokenOnly } from "@/seats/seat_link.ts";
import { newTicket, type Ticket, type Wish } from "@/seats/ticket.ts";
import { canKeepSecrets } from "@/storage.ts";
import { Icon } from "@/ui/icon.tsx";
import { FALLBACK_WARNING, LIVES_HERE, SEALED_MARK, WhatSealingProtects } from "@/ui/sealing_words.tsx";
import { DEADLINE_RULE, termsOf } from "@/ui/terms.ts";
import { nameAt, namesOf } from "@/ui/words.ts";
import { Emblem } from "./emblem.tsx";
import { useNameField } from "./name_field.tsx";
import { CardPage, Heading, Note, TroubleNote } from "./page_parts.tsx";
import type { HeldSeat, Look } from "./peek.ts";
import type { Trouble } from "./trouble.ts";
import type { FoundRoom } from "./use_room.ts";

interface InvitationProps extends FoundRoom {
  linked: Ticket | null;
  trouble: Trouble | null;
}

interface Situation {
  /** The words that lead up to the game's title. */
  lead: ComponentChildren;
  /** For the tab's title. */
  state: string;
  /** For someone with no seat, why there is none to take. */
  why?: ComponentChildren;
}

function situationOf(look: Look): Situation {
  const [first, second] = namesOf(look.players).map((name) => <bdi key={name}>{name}</bdi>);
  const isFull = look.players.every(Boolean);
  if (look.is_open && look.held.length) return { lead: "Your room is open for", state: "Your room" };
  if (look.is_open) return { lead: <>{first} invites you to play</>, state: "Invitation" };
  if (look.outcome && !isFull) {
    return { lead: "This room was closed before a match of", state: "Closed", why: "Ask for a new invite." };
  }
  if (look.outcome) {
    const { winner, reason } = look.outcome;
    const noWinner = reason === "aborted" ? "It was aborted" : "It was a draw";
    const why = <>This match is over. {winner === null ? noWinner : <>{winner ? second : first} won</>}.</>;
    return { lead: <>{first} and {second} played</>, state: "Over", why };
  }
  if (isFull) {
    return { lead: <>{first} and {second} are playing</>, state: "Full", why: "Both seats are taken." };
  }
  const why = "Its seats are reserved for the players of the last match.";
  return { lead: "This room is for a rematch of", state: "Rematch", why };
}

function ownName(look: Look, { ticket, seat }: HeldSeat): string {
  return nameAt(look.players, seat) ?? ticket.name;
}

export function Invitation({ look, summary, hasUnknownSeat, linked, trouble }: InvitationProps) {
  const { lead, state, why } = situationOf(look);
  const given = look.held.find(({ ticket }) => ticket.token === linked?.token);
  const isOnlyForWatching = !look.is_open && !look.held.length;
  const [canSeal] = useState(canKeepSecrets);
  // A seat that came by its link has asked for what it asked for.
  const isSealed = look.is_sealed === true && (canSeal || !look.is_open || given !== undefined);
  const wish: Wish = canSeal ? { sealed: "prefer", isWarned: !isSealed } : {};
  return (
    <CardPage room={look.room}>
      <div class="invitation">
        <Emblem game={look.game} />
        <div class="invitation-text">
          <Heading title={`${given ? "Your seat" : state}: ${look.title}`}>
            <span>
              {given
                ? (
                  <>
                    This link is <bdi>{ownName(look, given)}</bdi>’s seat at
                  </>
                )
                : lead}
            </span>{" "}
            {look.title}
          </Heading>
          {summary && <p class="summary">{summary}</p>}
          <ul class="chips">
            {termsOf(look).map((term) => <li key={term}>{term}</li>)}
            {isSealed && (given || look.is_open) && <li>{SEALED_MARK}</li>}
          </ul>
        </div>
        <div class="invitation-actions">
          <TroubleNote trouble={trouble} />
          {hasUnknownSeat && !given && (
            <Note>
              This server does not recognise{" "}
              {linked ? "the seat in that link" : "the seat that you saved here"}.
              {look.is_open && " Sitting down takes a new one."}
            </Note>
          )}
          {given
            ? <LinkedSeat look={look} given={given} isTokenOnly={isTokenOnly(linked ?? given.ticket)} />
            : <OwnSeats look={look} />}
          {!given && look.is_open && <SitDown look={look} wish={wish} />}
          {isOnlyForWatching && <p>{why}</p>}
          {!given && !look.is_open && <Watch room={look.room} isMain={isOnlyForWatching} />}
          {look.is_open && look.clock?.days && (
            <p class="aside">You need not be online together. {DEADLINE_RULE}</p>
          )}
          {(given || look.is_open) && <Protection look={look} isSealed={isSealed} />}
        </div>
      </div>
    </CardPage>
  );
}

function Protection({ look, isSealed }: { look: Look; isSealed: boolean }) {
  if (isSealed) {
    return (
      <p class="aside">
        {LIVES_HERE}. <WhatSealingProtects />
      </p>
    );
  }
  return (
    <p class="aside">
      {look.is_sealed && "This browser is not saving anything, so the match cannot be sealed. "}
      {FALLBACK_WARNING}
    </p>
  );
}

function LinkedSeat({ look, given, isTokenOnly }: { look: Look; given: HeldSeat; isTokenOnly: boolean }) {
  const place = isTokenOnly
    ? "The link alone can watch and resign. It takes the seat from wherever that is open."
    : "If the seat is open somewhere else, it moves here.";
  const opponent = nameAt(look.players, 1 - given.seat);
  return (
    <>
      <p>
        {opponent && (
          <>
            The opponent is <bdi>{opponent}</bdi>.{" "}
          </>
        )}
        {look.outcome ? "The match is over." : place}
      </p>
      <button
        type="button"
        class="button primary"
        onClick={() => takeSeat({ ...given.ticket, isWarned: !look.is_sealed })}
      >
        Take your seat
      </button>
    </>
  );
}

function OwnSeats({ look }: { look: Look }) {
  const hasBoth = look.held.length > 1;
  return (
    <>
      {hasBoth && <p>This browser has both seats. Which one is this tab for?</p>}
      {[...look.held].sort((first, second) => first.seat - second.seat).map((held) => (
        <button
          key={held.seat}
          type="button"
          class="button primary"
          onClick={() => takeSeat(held.ticket)}
        >
          <span>
            {hasBoth
              ? (
                <>
                  Play as <bdi>{ownName(look, held)}</bdi>
                </>
              )
              : "Back to your seat"}
          </span>
        </button>
      ))}
    </>
  );
}

function SitDown({ look: { room, held }, wish }: { look: Look; wish: Wish }) {
  const [nameField, takeName] = useNameField();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const name = takeName(event.currentTarget);
        if (name) takeSeat(newTicket(room, name, wish));
      }}
    >
      {held.length > 0 && <p class="or">or be the second player</p>}
      {nameField}
      <div class="buttons">
        <button type="submit" class={held.length ? "button" : "button primary"}>Sit down</button>
        <Watch room={room} isMain={false} />
      </div>
    </form>
  );
}

function Watch({ room, isMain }: { room: string; isMain: boolean }) {
  return (
    <button type="button" class={isMain ? "button primary" : "button"} onClick={() => watch(room)}>
      <Icon name="eye" />
      Watch
    </button>
  );
}
