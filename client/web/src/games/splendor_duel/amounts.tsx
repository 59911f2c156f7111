/** Draws the symbol beside each amount in a sentence. Where room is short, the symbol stands in for the word. */

import { Gem, Sign } from "./symbols.tsx";

const AMOUNT = /((?:, | and )?\d+ (?:white|blue|green|red|black|pearl|gold|joker|point|crown)s?\b[.;]?)/;

export function Amounts({ text }: { text: string }) {
  // With its pattern in a group, `split` puts the matches at the odd places.
  return <>{text.split(AMOUNT).map((part, at) => at % 2 ? <Amount key={at} text={part} /> : part)}</>;
}

/** `text` is such as `2 red`, `, 1 pearl` or ` and 3 points.`. */
function Amount({ text }: { text: string }) {
  const [, joiner, number, word = "", stop] = text.match(/(.*?)(\d+) (\w+)(.*)/) ?? [];
  const kind = word.replace(/s$/, "");
  return (
    <>
      <span class="sd-word">{joiner?.trimEnd()}</span>
      {joiner && " "}
      <span class="sd-amount">
        <b>{number}</b>
        <span role="img" aria-label={word}>
          {kind === "point" || kind === "crown" ? <Sign name={`${kind}s`} /> : <Gem kind={kind} />}
        </span>
        <span class="sd-word" aria-hidden="true">{` ${word}`}</span>
        {stop}
      </span>
    </>
  );
}
