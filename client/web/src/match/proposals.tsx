/** Proposing a rematch on other terms, and answering the opponent's proposal. */

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "@/connection/failure.ts";
import { Choice } from "@/front/choice.tsx";
import { Emblem } from "@/front/emblem.tsx";
import { FormSheet } from "@/front/form_sheet.tsx";
import { Note } from "@/front/page_parts.tsx";
import { useTermsFields } from "@/front/terms_fields.tsx";
import type { Terms } from "@/protocol/frames.ts";
import { termsPlayed, termsProposedBy } from "@/seats/rematches.ts";
import { canKeepSecrets } from "@/storage.ts";
import { announce } from "@/ui/announcer.tsx";
import { FALLBACK_WARNING, LIVES_HERE, SEALED_MARK, WhatSealingProtects } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { DEADLINE_RULE, termsOf } from "@/ui/terms.ts";
import { hasRival, opponentOf, type PlayerProps } from "./match_view.ts";
import { titleOf } from "./rematch.tsx";

/** A proposal that has just changed cannot be accepted by a tap that was meant for the one before. */
const CHANGED_MS = 1_000;

/** The notices are behind the sheet, so it shows a refusal itself. */
function useOffer({ match, session }: PlayerProps) {
  const [isSending, setIsSending] = useState(false);
  const [problem, setProblem] = useState("");
  const isOpen = useRef(true);
  useLayoutEffect(() => () => void (isOpen.current = false), []);
  function offer(terms: Terms | null): void {
    if (isSending) return;
    setIsSending(true);
    setProblem("");
    // The player may have closed the sheet before the answer, and be typing in the chat.
    session.offerRematch(terms).then(() => isOpen.current && match.show("scores"), ({ message }: Failure) => {
      if (!isOpen.current) return match.tell(message);
      setIsSending(false);
      setProblem(message);
    });
  }
  return { offer, isSending, problem: problem || (isSending && session.trouble) };
}

export function ProposalForm({ match, session }: PlayerProps) {
  const { seated, state, scene } = match;
  const [first] = useState(() =>
    termsProposedBy(scene.far, state) ?? termsProposedBy(scene.near, state) ?? termsPlayed(seated, state)
  );
  const [game, setGame] = useState(first.game);
  const isAgainstRival = hasRival(match);
  const fields = useTermsFields({
    game,
    about: session.about[game],
    features: session.features,
    hasRival: isAgainstRival,
    // Leaving sealed play is never the default, whatever the opponent has proposed.
    first: { ...first, sealed: first.sealed || state.is_sealed === true },
  });
  const { offer, isSending, problem } = useOffer({ match, session });
  const close = () => match.show("scores");
  if (!session.features.includes("rematch_terms")) {
    return (
      <Sheet title="Another game" onClose={close}>
        <p>This server is too old to change the game for a rematch. Open a new room for that.</p>
      </Sheet>
    );
  }
  function submit(form: HTMLFormElement): void {
    const terms = fields.take(form);
    if (terms) offer(terms);
  }

  return (
    <FormSheet
      title="What to play next"
      submit={isAgainstRival ? "Start the match" : "Propose it"}
      isBusy={isSending}
      problem={problem}
      onSubmit={submit}
      onClose={close}
    >
      <Choice
        label="Game"
        values={Object.keys(session.about)}
        chosen={game}
        nameOf={(id) => titleOf(match, id)}
        meaning={session.about[game]?.summary}
        onChoose={setGame}
      />
      {fields.play}
      {fields.sealing}
    </FormSheet>
  );
}

export function ProposalQuestion({ match, session }: PlayerProps) {
  const { seated, state, scene, show } = match;
  const proposed = termsProposedBy(scene.far, state);
  const terms = proposed ?? termsPlayed(seated, state);
  const { offer, isSending, problem } = useOffer({ match, session });
  const shown = JSON.stringify(terms);
  const [settled, setSettled] = useState(shown);
  useEffect(() => {
    if (shown === settled) return;
    announce("The proposal has changed.");
    const timer = setTimeout(() => setSettled(shown), CHANGED_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const [canSeal] = useState(canKeepSecrets);
  const isImpossible = terms.sealed && !canSeal;
  const isDisabled = isSending || isImpossible || shown !== settled;
  const actions = (
    <>
      <button type="button" class="button" onClick={() => show("propose")}>Propose another</button>
      <button
        type="button"
        class="button primary"
        aria-disabled={isDisabled}
        onClick={() => isDisabled || offer(proposed)}
      >
        Accept
      </button>
    </>
  );
  return (
    <Sheet title="Play this next?" onClose={() => show("scores")} actions={actions}>
      <div class="proposal">
        <Emblem game={terms.game} />
        <div>
          <p>
            <bdi>{opponentOf(match)}</bdi> proposes <strong>{titleOf(match, terms.game)}</strong>
          </p>
          <p class="aside">{session.about[terms.game]?.summary}</p>
        </div>
      </div>
      <ul class="chips">
        {termsOf(terms).map((term) => <li key={term}>{term}</li>)}
        {(terms.sealed || state.is_sealed) && <li>{terms.sealed ? SEALED_MARK : "Not sealed"}</li>}
      </ul>
      {terms.clock?.days && <p class="aside">{DEADLINE_RULE}</p>}
      {protectionOf(terms, state.is_sealed === true, canSeal)}
      {problem && <Note>{problem}</Note>}
    </Sheet>
  );
}

function protectionOf({ sealed }: Terms, wasSealed: boolean, canSeal: boolean): ComponentChildren {
  if (sealed && !canSeal) {
    return <Note>This browser is not saving anything, so it cannot play a sealed match.</Note>;
  }
  if (sealed) {
    return (
      <p class="aside">
        {LIVES_HERE}. <WhatSealingProtects />
      </p>
    );
  }
  return wasSealed
    ? <Note>This leaves sealed play. {FALLBACK_WARNING}</Note>
    : <p class="aside">{FALLBACK_WARNING}</p>;
}
