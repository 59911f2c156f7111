/** A list of one's own matches, to return to or to forget. */

import { useState } from "preact/hooks";
import { goToRoom, takeSeat } from "@/navigation.ts";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { Question } from "@/ui/question.tsx";
import { Emblem } from "./emblem.tsx";
import type { OwnMatch } from "./own_matches.ts";
import { Section } from "./page_parts.tsx";
import { forgetWholeSeat } from "./seat_marks.ts";

const SHOWN_AT_FIRST = 3;

const CONSEQUENCES = {
  unfinished: "This does not end the match. You cannot get back into it without your private seat link.",
  sealed:
    "This does not end the match, but deletes its secret. Nobody could then play your cards, you included.",
  finished: "This browser will no longer list the match, or keep its notes for checking the record.",
  lost: "The server does not have this seat now. Keep it if the server may be restored from a backup.",
};

interface MatchListProps {
  title: string;
  matches: OwnMatch[];
  onChange(): void;
}

export function MatchList({ title, matches, onChange }: MatchListProps) {
  const [isWhole, setIsWhole] = useState(false);
  const [asked, setAsked] = useState<OwnMatch | null>(null);
  const hidden = isWhole ? 0 : matches.slice(SHOWN_AT_FIRST).length;

  function forget(match: OwnMatch): void {
    forgetWholeSeat(match.ticket);
    setAsked(null);
    onChange();
    // It is spoken once the sheet has closed, or it would be removed with the sheet.
    setTimeout(() => announce("The seat is forgotten."));
  }

  return (
    <>
      {matches.length > 0 && (
        <Section title={title} class="own-matches">
          <ul class="room-list">
            {matches.slice(0, matches.length - hidden).map((match) => (
              <Row
                key={match.id}
                match={match}
                onForget={() => setAsked(match)}
              />
            ))}
          </ul>
          {matches.length > SHOWN_AT_FIRST && (
            <button
              type="button"
              class="button"
              aria-expanded={isWhole}
              onClick={() => setIsWhole(!isWhole)}
            >
              {isWhole ? "Show fewer" : `Show ${hidden} more`}
            </button>
          )}
        </Section>
      )}
      {asked && <ForgetQuestion match={asked} onKeep={() => setAsked(null)} onForget={() => forget(asked)} />}
    </>
  );
}

function Row({ match, onForget }: { match: OwnMatch; onForget(): void }) {
  const { ticket, game, title, opponent, stage, standing, isConfirmed } = match;
  return (
    <li data-stage={stage}>
      <button
        type="button"
        class="room-row"
        onClick={() => isConfirmed ? takeSeat(ticket) : goToRoom(ticket.room)}
      >
        <Emblem game={game} />
        <span class="room-words">
          <strong>{title}</strong>{" "}
          <span class="room-line">
            {opponent
              ? (
                <>
                  against <bdi>{opponent}</bdi>
                </>
              )
              : `Room ${ticket.room}`}
          </span>{" "}
          <span class="standing">{standing}</span>
        </span>
      </button>
      <IconButton
        icon="trash"
        label={`Forget ${ticket.name}’s seat in room ${ticket.room}`}
        onClick={onForget}
      />
    </li>
  );
}

function ForgetQuestion({ match, onKeep, onForget }: { match: OwnMatch; onKeep(): void; onForget(): void }) {
  const { stage, title, opponent, ticket } = match;
  const unfinished = ticket.mode === "trusting" ? "sealed" : "unfinished";
  return (
    <Question title="Forget this seat?" yes="Forget it" no="Keep it" onYes={onForget} onNo={onKeep}>
      <p>
        <strong>{title}</strong>
        {opponent && (
          <>
            {" "}against <bdi>{opponent}</bdi>
          </>
        )}, in room {ticket.room}.
      </p>
      <p>{CONSEQUENCES[stage === "finished" || stage === "lost" ? stage : unfinished]}</p>
    </Question>
  );
}
