/** Steps through a reviewed match on its own board, with what was played or was better marked there. */

import { useEffect, useState } from "preact/hooks";
import { type Scene, shortHeadline } from "@/board/scene.ts";
import { whyItEnded } from "@/ending/outcome_words.ts";
import { NoPlayback, type PlaybackProps } from "@/ending/playback.tsx";
import { PlaybackTable, useShown } from "@/ending/playback_parts.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL } from "@/match/match_view.ts";
import { noteReviewedMove, reviewedMove } from "@/navigation.ts";
import type { JudgedMove, Review } from "@/protocol/frames.ts";
import { announce } from "@/ui/announcer.tsx";
import { useMedia } from "@/ui/hooks.ts";
import { steppingKeys, useKeys } from "@/ui/keys.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { Graph } from "./graph.tsx";
import { Ending, Judgement, labelOf } from "./judgement.tsx";
import { PlayFromHere } from "./play_from_here.tsx";
import { usePositions } from "./positions.ts";
import { ReviewBar } from "./review_bar.tsx";
import { describeMove, placeOf, type ReviewView } from "./review_view.ts";
import { Summary } from "./summary.tsx";
import { alternativeTo, hasBetter } from "./words.ts";

/** Room under the board, which must keep its least height. */
const HAS_ROOM_FOR_GRAPH = "(min-height: 740px), (min-width: 1200px) and (min-height: 660px)";

export function ReviewedMatch({ review, ...props }: PlaybackProps & { review: Review }) {
  const { client, game, scene: last, onClose } = props;
  const [hasSidePanel, hasRoomForGraph] = [useMedia(HAS_ROOM_FOR_SIDE_PANEL), useMedia(HAS_ROOM_FOR_GRAPH)];
  const [left] = useState(reviewedMove);
  const [sheet, setSheet] = useState<"summary" | "play" | null>(
    left === null && !hasSidePanel ? "summary" : null,
  );
  const [{ index, chosen }, setPlace] = useState<Place>({ index: left ?? firstShown(review, last) });
  const { scene, nameOf, failure } = usePositions(props, review, index);

  const { moves } = review;
  const step = (to: (index: number) => number) =>
    setPlace(({ index }) => ({ index: Math.min(Math.max(to(index), 0), moves.length) }));
  const verdicts = moves.flatMap((move, at) => move.verdict ? at : []);
  const keys = {
    ...steppingKeys((jump) => step((index) => index + jump)),
    "Shift+ArrowLeft": () => step((index) => verdicts.findLast((at) => at < index) ?? index),
    "Shift+ArrowRight": () => step((index) => verdicts.find((at) => at > index) ?? index),
  };
  const goTo = (index: number) => step(() => index);
  const view: ReviewView = {
    review,
    names: last.names,
    seats: [last.near, last.far],
    index,
    goTo,
    keys,
    nameOf,
  };

  const move = moves[index];
  const marked = move && !move.why_unjudged ? chosen ?? markedAtFirst(move) : null;
  const mark = (chosen: string) => setPlace({ index, chosen });
  // A move is unjudged when its maker's hand is unknown, and then there is none to play with.
  const play = move && !move.why_unjudged && client.features.includes("start")
    ? () => setSheet("play")
    : undefined;
  useKeys({
    ...keys,
    Escape: onClose,
    b: () => move?.best && mark(marked === move.action ? move.best : move.action),
    p: play,
    s: !hasSidePanel && (() => setSheet("summary")),
  });

  const title = client.seated?.title ?? "";
  useEffect(() => void (document.title = `Review · ${title}`), []);
  useEffect(() => void (scene && announce(describeMove(view))), [index, scene === null]);

  const preset = move && marked ? { action: marked, label: labelOf(move, marked) } : undefined;
  const shown = useShown(scene && { scene: { ...scene, actions: marked ? [marked] : [] }, preset });

  if (failure) return <NoPlayback reason={failure.message} {...props} />;
  const judgement = move
    ? <Judgement view={view} move={move} marked={marked} onMark={mark} onPlay={play} />
    : (
      <Ending
        headline={shortHeadline(last)}
        cause={client.state ? whyItEnded(game, last, client.state) : ""}
      />
    );
  return (
    <div class="match replay review">
      <ReviewBar
        view={view}
        title={title}
        hasGraph={!hasRoomForGraph}
        onShowSummary={hasSidePanel ? undefined : () => setSheet("summary")}
        onClose={onClose}
      />
      {!hasSidePanel && judgement}
      <PlaybackTable game={game} shown={shown} isWaiting={!scene} trouble={client.trouble} />
      {hasRoomForGraph && (
        <section class="review-graph-strip" aria-label="Graph">
          <Graph view={view} />
        </section>
      )}
      {hasSidePanel && (
        <aside class="side-panel" aria-label="Review">
          {judgement}
          <Summary view={view} onChoose={goTo}>
            <p class="aside">
              ← and → step through the moves, and with Shift through the verdicts. B marks the other move on
              the board.
            </p>
          </Summary>
        </aside>
      )}
      {sheet === "summary" && <SummarySheet view={view} onClose={() => setSheet(null)} />}
      {sheet === "play" && move && (
        <PlayFromHere
          client={client}
          scene={last}
          move={move}
          onStart={() => noteReviewedMove(index)}
          onClose={() => setSheet(null)}
        />
      )}
    </div>
  );
}

interface Place {
  index: number;
  /** The action that the viewer has asked to see on the board. */
  chosen?: string;
}

/** The viewer's costliest move is what they came for. */
function firstShown({ players }: Review, { near, far }: Scene): number {
  return players[near].costliest[0] ?? players[far].costliest[0] ?? 0;
}

function markedAtFirst(move: JudgedMove): string {
  return hasBetter(move) && alternativeTo(move) || move.action;
}

function SummarySheet({ view, onClose }: { view: ReviewView; onClose(): void }) {
  const show = (index: number) => {
    view.goTo(index);
    onClose();
  };
  const actions = (
    <button type="button" class="button primary" onClick={onClose}>{placeOf(view)}: see the board</button>
  );
  return (
    <Sheet title="Review" class="review-sheet" onClose={onClose} actions={actions}>
      <Graph view={view} />
      <Summary view={view} onChoose={show} />
    </Sheet>
  );
}
