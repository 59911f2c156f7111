/** A review's controls, in the place of the match's bar. */

import { StepButtons } from "@/ending/playback_parts.tsx";
import { IconButton } from "@/ui/icon.tsx";
import { Graph } from "./graph.tsx";
import { placeOf, type ReviewView } from "./review_view.ts";

interface ReviewBarProps {
  view: ReviewView;
  title: string;
  /** A low screen has no other place for the graph. */
  hasGraph: boolean;
  /** It is left out where the summary is in sight already. */
  onShowSummary?(): void;
  onClose(): void;
}

export function ReviewBar({ view, title, hasGraph, onShowSummary, onClose }: ReviewBarProps) {
  const { review, index, goTo } = view;
  return (
    <header class="match-bar replay-bar review-bar">
      <IconButton icon="close" label="Close the review" onClick={onClose} />
      <h1 class={hasGraph ? "visually-hidden" : undefined} tabIndex={-1}>
        <span class="match-status">{placeOf(view)}</span>
        <span class="match-title">Review · {title}</span>
      </h1>
      <StepButtons noun="move" lastLabel="The end" index={index} last={review.moves.length} goTo={goTo}>
        {hasGraph && <Graph view={view} />}
      </StepButtons>
      {onShowSummary && <IconButton icon="chart" label="Summary" onClick={onShowSummary} />}
    </header>
  );
}
