/** Each player's figures and costliest moves, and every move as a list, which is the graph in text. */

import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import type { JudgedMove } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import { percent } from "@/ui/words.ts";
import { chancesThrough, type ReviewView } from "./review_view.ts";
import { VerdictMark } from "./verdict_mark.tsx";
import { gradeOf, numberOf, pointsLost, signedPoints, type Verdict } from "./words.ts";

const VERDICTS: [Verdict, string][] = [
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
];

interface SummaryProps {
  view: ReviewView;
  onChoose(index: number): void;
}

export function Summary({ view, onChoose, children }: SummaryProps & { children?: ComponentChild }) {
  const [isListOpen, setIsListOpen] = useState(false);
  return (
    <div class="review-summary">
      <Figures view={view} />
      {view.seats.map((seat) => <Costliest key={seat} view={view} seat={seat} onChoose={onChoose} />)}
      <details onToggle={(event) => setIsListOpen(event.currentTarget.open)}>
        <summary>All moves, with the graph’s figures</summary>
        {isListOpen && <AllMoves view={view} onChoose={onChoose} />}
      </details>
      <p class="aside">
        A move is judged only by what its maker knew. One that loses 5, 10 or 15 points of winning chance is
        an inaccuracy, a mistake or a blunder, unless the noise, which is the estimate’s own error, could
        explain that. Luck is what the deal and the cards then turned up, and is no part of accuracy.
      </p>
      {children}
    </div>
  );
}

function Figures({ view: { review: { moves, players }, names, seats } }: { view: ReviewView }) {
  const row = (label: ComponentChild, value: (seat: Seat) => ComponentChild, key?: string) => (
    <tr key={key}>
      <th scope="row">{label}</th>
      {seats.map((seat) => <td key={seat}>{value(seat)}</td>)}
    </tr>
  );
  const orUnknown = (value: number | null, spell: (value: number) => string) =>
    value === null ? <small>Unknown</small> : spell(value);
  return (
    <table class="review-figures">
      <thead>
        <tr>
          <td />
          {seats.map((seat) => (
            <th key={seat} scope="col">
              <bdi>{names[seat]}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row("Accuracy", (seat) => orUnknown(players[seat].accuracy, percent))}
        {VERDICTS.map(([verdict, plural]) =>
          row(
            [<VerdictMark key="mark" verdict={verdict} />, plural],
            (seat) => moves.filter((move) => move.seat === seat && move.verdict === verdict).length,
            verdict,
          )
        )}
      </tbody>
      <tbody>
        {row("Chance lost by moves", (seat) => signedPoints(-players[seat].total_loss))}
        {row("Chance from luck", (seat) => orUnknown(players[seat].luck, signedPoints))}
      </tbody>
    </table>
  );
}

function Costliest({ view, seat, onChoose }: SummaryProps & { seat: Seat }) {
  const { costliest, accuracy } = view.review.players[seat];
  return (
    <section>
      <h3>
        <bdi>{view.names[seat]}</bdi>’s costliest moves
      </h3>
      {!costliest.length && (
        <p class="aside">
          {accuracy === null ? "No choice could be judged." : "No move clearly cost anything."}
        </p>
      )}
      <ol class="review-moves">
        {costliest.map((index) => {
          const move = view.review.moves[index] as JudgedMove;
          return (
            <MoveRow
              key={index}
              view={view}
              index={index}
              onChoose={onChoose}
              figure={`−${pointsLost(move)}`}
            >
              {move.verdict ? `${gradeOf(move)}. ` : ""}Better: {view.nameOf(move, move.best ?? "") || "…"}
            </MoveRow>
          );
        })}
      </ol>
    </section>
  );
}

function AllMoves({ view, onChoose }: SummaryProps) {
  const chances = chancesThrough(view);
  const figureAt = (index: number) => chances[index] === undefined ? "" : percent(chances[index]);
  const last = figureAt(view.review.moves.length);
  return (
    <>
      <p class="aside">
        Beside each is <bdi>{view.names[view.seats[0]]}</bdi>’s winning chance before it.
        {last && ` After the last it was ${last}.`}
      </p>
      <ol class="review-moves" aria-label="All moves">
        {view.review.moves.map((move, index) => (
          <MoveRow key={index} view={view} index={index} onChoose={onChoose} figure={figureAt(index)}>
            <bdi>{view.names[move.seat]}</bdi> · {gradeOf(move)}
          </MoveRow>
        ))}
      </ol>
    </>
  );
}

interface MoveRowProps extends SummaryProps {
  index: number;
  figure: string;
  /** The line under the move's name. */
  children: ComponentChild;
}

function MoveRow({ view, index, figure, children, onChoose }: MoveRowProps) {
  const move = view.review.moves[index] as JudgedMove;
  return (
    <li>
      <button
        type="button"
        aria-current={index === view.index ? "step" : undefined}
        onClick={() => onChoose(index)}
      >
        <span class="move-number">{numberOf(move)}.</span>{" "}
        <span>
          <b>{view.nameOf(move, move.action) || "…"}</b> <small>{children}</small>
        </span>{" "}
        <span class="move-figure">
          <VerdictMark verdict={move.verdict} />
          {figure}
        </span>
      </button>
    </li>
  );
}
