/** The winning chance through the match. It is a slider over the moves, and the list of moves has its figures. */

import { pressKey } from "@/ui/keys.ts";
import { percent } from "@/ui/words.ts";
import { chancesThrough, placeOf, type ReviewView } from "./review_view.ts";
import { VerdictMark } from "./verdict_mark.tsx";
import { gradeOf } from "./words.ts";

/** A tap this near to a verdict's mark means that move, since a phone has only a few pixels for each. */
const SNAP_PIXELS = 10;

export function Graph({ view }: { view: ReviewView }) {
  const { review: { moves }, names, seats, index, goTo } = view;
  const chances = chancesThrough(view);
  const xOf = (at: number) => 100 * at / moves.length;
  const yOf = (at: number) => 100 - 100 * (chances[at] ?? 0.5);
  const spotOf = (at: number) => ({ left: `${xOf(at)}%`, top: `${yOf(at)}%` });
  const known = chances.flatMap((chance, at) => chance === undefined ? [] : at);
  const line = known.map((at) => `${xOf(at)},${yOf(at)}`).join(" ");
  const area = `${xOf(known[0] ?? 0)},50 ${line} ${xOf(known.at(-1) ?? 0)},50`;
  const marked = moves.flatMap((move, at) => move.verdict ? at : []);

  function point(event: PointerEvent, snapPixels: number): void {
    const { left, width } = (event.currentTarget as Element).children[0]!.getBoundingClientRect();
    const exact = (event.clientX - left) / width * moves.length;
    const pixelsTo = (at: number) => Math.abs(at - exact) * width / moves.length;
    const [nearest] = marked.filter((at) => pixelsTo(at) <= snapPixels)
      .sort((one, other) => pixelsTo(one) - pixelsTo(other));
    goTo(nearest ?? Math.round(exact));
  }

  const [move, chance] = [moves[index], chances[index]];
  const standing = chance === undefined ? "" : `, ${names[seats[0]]} at ${percent(chance)}`;
  return (
    <div
      class="review-graph"
      role="slider"
      tabIndex={0}
      aria-label="Winning chance through the match"
      aria-valuemin={0}
      aria-valuemax={moves.length}
      aria-valuenow={index}
      aria-valuetext={`${placeOf(view)}${standing}${move ? `. ${gradeOf(move)}` : ""}`}
      onKeyDown={(event) => pressKey(view.keys, event)}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        point(event, event.pointerType === "mouse" ? SNAP_PIXELS / 2 : SNAP_PIXELS);
      }}
      // A finger never lies quite still, so a drag keeps a little of the snap.
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && point(event, SNAP_PIXELS / 2)}
    >
      <div class="graph-plot" aria-hidden="true">
        {/* Each half is drawn in a picture of its own, which cuts off the other. */}
        {["0 0 100 50", "0 50 100 50"].map((half) => (
          <svg key={half} class="graph-half" viewBox={half} preserveAspectRatio="none">
            <polygon points={area} />
          </svg>
        ))}
        <svg class="graph-line" viewBox="0 0 100 100" preserveAspectRatio="none">
          <polyline points={line} />
        </svg>
        {seats.map((seat) => (
          <p key={seat} class="graph-side">
            <bdi>{names[seat]}</bdi> wins
          </p>
        ))}
        <span class="graph-cursor" style={{ left: `${xOf(index)}%` }} />
        {chance !== undefined && <span class="graph-spot graph-now" style={spotOf(index)} />}
        {marked.map((at) => (
          <span key={at} class="graph-spot" style={spotOf(at)}>
            <VerdictMark verdict={moves[at]?.verdict ?? null} />
          </span>
        ))}
      </div>
    </div>
  );
}
