/** The fields for a match's options, clock and sealing, in the form for a new room and in that for a rematch. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { About, Terms } from "@/protocol/frames.ts";
import { canKeepSecrets } from "@/storage.ts";
import { fillOptions, optionsToSend } from "@/ui/options.ts";
import { FALLBACK_WARNING, LIVES_HERE, WhatSealingProtects } from "@/ui/sealing_words.tsx";
import { optionWords, readable } from "@/ui/terms.ts";
import { Choice } from "./choice.tsx";
import { useClockField } from "./clock_field.tsx";

interface Wanted {
  game: string;
  about: About | undefined;
  /** What the server's greeting lists. */
  features: readonly string[];
  hasRival: boolean;
  /** What the fields hold at first. */
  first?: Terms;
}

interface TermsFields {
  /** The game's options, and the clock. */
  play: VNode;
  sealing: VNode;
  /** For the form's submission. It gives the terms, or else shows what is wrong. */
  take(form: HTMLFormElement): Terms | null;
}

export function useTermsFields({ game, about, features, hasRival, first }: Wanted): TermsFields {
  const clock = useClockField({
    first: first?.clock ?? null,
    hasDays: features.includes("claim") && !hasRival,
  });
  const [chosen, setChosen] = useState(first ? { [first.game]: first.options } : {});
  const [ticked, setTicked] = useState<boolean | null>(null);
  const [maySeal] = useState(() => features.includes("sealed") && !hasRival && canKeepSecrets());
  // Each draw of a sealed match needs both players, so choosing a clock of days takes the tick away.
  const isNewlyDays = clock.isDays && !first?.clock?.days;
  const sealed = maySeal && (ticked ?? (first?.sealed === true && !isNewlyDays));
  const offered = Object.entries(about?.options ?? {});
  const options = fillOptions(game, about, chosen[game]);

  const play = (
    <>
      {offered.map(([option, values]) => (
        <Choice
          key={`${game} ${option}`}
          label={readable(option)}
          values={values}
          chosen={options[option]}
          nameOf={(value) => optionWords(game, option, value).choice}
          meaning={optionWords(game, option, options[option] ?? "").meaning}
          onChoose={(value) => setChosen({ ...chosen, [game]: { ...options, [option]: value } })}
        />
      ))}
      {clock.field}
    </>
  );
  const sealing = (
    <>
      {maySeal && (
        <label class="tick">
          <input type="checkbox" checked={sealed} onChange={() => setTicked(!sealed)} />
          <span>
            Seal the match{" "}
            <span class="aside">
              {clock.isDays
                ? "Each draw then waits for you both, so a match of days takes much longer."
                : "The server then holds no cards. Each draw needs you both online."}
            </span>
          </span>
        </label>
      )}
      <p class="aside">
        {sealed
          ? (
            <>
              <WhatSealingProtects /> {LIVES_HERE}.
            </>
          )
          : FALLBACK_WARNING}
      </p>
    </>
  );
  function take(form: HTMLFormElement): Terms | null {
    const control = clock.take(form);
    return control === undefined
      ? null
      : { game, options: optionsToSend(about, options), clock: control, sealed };
  }
  return { play, sealing, take };
}
