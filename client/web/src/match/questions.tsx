/** Asks before anything that ends a match. */

import { useEffect } from "preact/hooks";
import { Question } from "@/ui/question.tsx";
import { abortChance, type MatchView, mayClaim, opponentOf, type PlayerProps } from "./match_view.ts";

interface MatchQuestionProps {
  match: MatchView;
  title: string;
  text: string;
  yes: string;
  onYes(): Promise<unknown>;
}

function MatchQuestion({ match, title, text, yes, onYes }: MatchQuestionProps) {
  const close = () => match.show(null);
  const agree = () => {
    close();
    match.attempt(onYes());
  };
  return (
    <Question title={title} yes={yes} no="Not now" onYes={agree} onNo={close}>
      <p>{text}</p>
    </Question>
  );
}

export function ResignQuestion({ match, session }: PlayerProps) {
  const instead = abortChance(match) === "now" ? " If you abort it instead, nobody wins." : "";
  const words = match.state.players.every(Boolean)
    ? { title: "Resign?", text: `${opponentOf(match)} wins the match.${instead}`, yes: "Resign" }
    : { title: "Close this room?", text: "Its invite will stop working.", yes: "Close the room" };
  return <MatchQuestion match={match} {...words} onYes={() => session.end("resign")} />;
}

export function AbortQuestion({ match, session }: PlayerProps) {
  const text = "It will count for neither of you.";
  return (
    <MatchQuestion
      match={match}
      title="Abort the match?"
      text={text}
      yes="Abort"
      onYes={() => session.end("abort")}
    />
  );
}

export function ClaimQuestion({ match, session }: PlayerProps) {
  const stands = mayClaim(match);
  useEffect(() => void (stands || match.show(null)), [stands]);
  const instead = abortChance(match) === "now" ? " Or choose Abort in the menu, and nobody wins." : "";
  return (
    <MatchQuestion
      match={match}
      title="Claim the win?"
      text={`${
        opponentOf(match)
      } is past the deadline, and loses if you claim. You can also go on waiting.${instead}`}
      yes="Claim the win"
      onYes={() => session.ask({ type: "claim" })}
    />
  );
}

export function DrawQuestion({ match, session }: PlayerProps) {
  const { state, scene } = match;
  const survivesOwnMove = session.features.includes("offer_version") && !session.sealed;
  const until = survivesOwnMove ? `${opponentOf(match)} moves` : "the next move";
  const words = state.offers.draw.includes(scene.far)
    ? {
      title: "Accept the draw?",
      text: "The match ends now, with no winner. To decline, make your next move.",
      yes: "Accept the draw",
    }
    : { title: "Offer a draw?", text: `The offer stands until ${until}.`, yes: "Offer a draw" };
  const offer = async () => {
    if (!await session.offerDraw(state.version)) match.tell("A move came first, so no draw was offered.");
    else if (!session.state?.outcome) match.tell("You have offered a draw.");
  };
  return <MatchQuestion match={match} {...words} onYes={offer} />;
}
