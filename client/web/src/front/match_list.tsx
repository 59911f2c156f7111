/** A list of one's own matches, to return to or to forget. */

import { useState } from "preact/hooks";
import { goToRoom, openListedPlayback, takeSeat } from "@/navigation.ts";
import { forgetResult } from "@/seats/results.ts";
import { announce } from "@/ui/announcer.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { Question } from "@/ui/question.tsx";
import { Emblem } from "./emblem.tsx";
import { Section } from "./page_parts.tsx";
import { forgetWholeSeat } from "./seat_marks.ts";
import type { OwnMatch } from "./standings.ts";

const SHOWN_AT_FIRST = 3;

const CONSEQUENCES = {
  unfinished: "This does not end the match. You cannot get back into it without your private seat link.",
  sealed:
    "This does not end the match, but deletes its secret. Nobody could then play your cards, you included.",
  finished: "This browser will no longer list the match, or keep its notes for checking the record.",
  listed: "This browser will no longer keep its notes for checking the record. The result stays in the list.",
  result: "It will no longer be listed, or count in your score.",
  lost: "The server does not have this seat now. Keep it if the server may be restored from a backup.",
};

interface MatchListProps {
  title: string;
  matches: OwnMatch[];
  /** Whether the server reviews matches. */
  hasReview?: boolean;
  onChange(): void;
}

export function MatchList({ title, matches, hasReview = false, onChange }: MatchListProps) {
  const [isWhole, setIsWhole] = useState(false);
  const [asked, setAsked] = useState<OwnMatch | null>(null);
  const hidden = isWhole ? 0 : matches.slice(SHOWN_AT_FIRST).length;

  function forget(match: OwnMatch): void {
    if (match.ticket) forgetWholeSeat(match.ticket);
    else forgetResult(match.id);
    setAsked(null);
    onChange();
    // It is spoken once the sheet has closed, or it would be removed with the sheet.
    setTimeout(() => announce(match.ticket ? "The seat is forgotten." : "The result is removed."));
  }

  return (
    <>
      {matches.length > 0 && (
        <Section title={title}>
          <ul class="room-list">
            {matches.slice(0, matches.length - hidden).map((match) => (
              <Row
                key={match.id}
                match={match}
                hasReview={hasReview}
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

function Row({ match, hasReview, onForget }: { match: OwnMatch; hasReview: boolean; onForget(): void }) {
  const { room, ticket, result, game, title, opponent, stage, standing, detail, isConfirmed } = match;
  const replay = result && (() => openListedPlayback(room, result.seat, "replay"));
  const review = result && hasReview && (() => openListedPlayback(room, result.seat, "review"));
  const open = () => isConfirmed && ticket ? takeSeat(ticket) : goToRoom(room);
  return (
    <li data-stage={stage}>
      <button type="button" class="room-row" onClick={replay && (!ticket || match.isGone) ? replay : open}>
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
              : `Room ${room}`}
          </span>{" "}
          <span class="standing">{standing}</span> {detail && <span class="aside">{detail}</span>}
        </span>
      </button>
      {review && <IconButton icon="chart" label={`Review the match in room ${room}`} onClick={review} />}
      {replay && <IconButton icon="play" label={`Replay the match in room ${room}`} onClick={replay} />}
      <IconButton
        icon="trash"
        label={ticket ? `Forget ${ticket.name}’s seat in room ${room}` : `Remove the result in room ${room}`}
        onClick={onForget}
      />
    </li>
  );
}

function consequenceOf({ stage, ticket, result }: OwnMatch): string {
  if (result) return CONSEQUENCES[ticket ? "listed" : "result"];
  const unfinished = ticket?.mode === "trusting" ? "sealed" : "unfinished";
  return CONSEQUENCES[stage === "finished" || stage === "lost" ? stage : unfinished];
}

function ForgetQuestion({ match, onKeep, onForget }: { match: OwnMatch; onKeep(): void; onForget(): void }) {
  const { title, opponent, room, ticket } = match;
  const words = ticket
    ? { title: "Forget this seat?", yes: "Forget it" }
    : { title: "Remove this result?", yes: "Remove it" };
  return (
    <Question {...words} no="Keep it" onYes={onForget} onNo={onKeep}>
      <p>
        <strong>{title}</strong>
        {opponent && (
          <>
            {" "}against <bdi>{opponent}</bdi>
          </>
        )}, in room {room}.
      </p>
      <p>{consequenceOf(match)}</p>
    </Question>
  );
}
