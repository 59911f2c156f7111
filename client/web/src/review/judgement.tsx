/** What the review says of one move, with a button that marks each of the two moves on the board. */

import type { JudgedMove } from "@/protocol/frames.ts";
import { Icon } from "@/ui/icon.tsx";
import type { ReviewView } from "./review_view.ts";
import { VerdictMark } from "./verdict_mark.tsx";
import { alternativeTo, chancesOf, gradeOf, hasBetter, numberOf, remarksOn } from "./words.ts";

interface JudgementProps {
  view: ReviewView;
  move: JudgedMove;
  /** The action that the board shows, if any. */
  marked: string | null;
  onMark(action: string): void;
  /** It is left out where no match can start from this position. */
  onPlay?(): void;
}

export function labelOf(move: JudgedMove, action: string): string {
  return action === move.action ? "Played" : hasBetter(move) ? "Better" : "Alternative";
}

export function Judgement({ view, move, marked, onMark, onPlay }: JudgementProps) {
  const chances = chancesOf(move);
  const actions = [move.action, alternativeTo(move) ?? []].flat();
  return (
    <section class="judgement" aria-label="This move" data-verdict={move.verdict}>
      <div class="judgement-words">
        <h2>
          <span>{numberOf(move)}.</span>
          <bdi>{view.names[move.seat]}</bdi>
          <strong>
            <VerdictMark verdict={move.verdict} />
            {gradeOf(move)}
          </strong>
        </h2>
        <p>
          {chances.length > 0 && <b>{`Winning chance ${chances.join(" → ")}. `}</b>}
          {remarksOn(move)}
        </p>
      </div>
      <div class="judgement-moves">
        {actions.map((action) => (
          <button
            key={labelOf(move, action)}
            type="button"
            class="button"
            aria-pressed={action === marked}
            aria-disabled={marked === null}
            aria-keyshortcuts={action === marked ? undefined : "B"}
            onClick={() => onMark(action)}
          >
            {action === marked && <Icon name="eye" />}
            <span>
              <b>{labelOf(move, action)}:</b> {view.nameOf(move, action) || "…"}
            </span>
          </button>
        ))}
      </div>
      {onPlay && (
        <button type="button" class="button judgement-play" aria-keyshortcuts="P" onClick={onPlay}>
          <Icon name="play" />
          Play from here
        </button>
      )}
    </section>
  );
}

export function Ending({ headline, cause }: { headline: string; cause: string }) {
  return (
    <section class="judgement" aria-label="The end">
      <div class="judgement-words">
        <h2>
          <span>The end.</span>
          <strong>{headline}</strong>
        </h2>
        <p>{cause}</p>
      </div>
    </section>
  );
}
