/** A review's controls, in the place of the match's bar. */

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
  const { index, goTo } = view;
  const last = view.review.moves.length;
  return (
    <header class="match-bar replay-bar review-bar">
      <IconButton icon="close" label="Close the review" onClick={onClose} />
      <h1 class={hasGraph ? "visually-hidden" : undefined} tabIndex={-1}>
        <span class="match-status">{placeOf(view)}</span>
        <span class="match-title">Review · {title}</span>
      </h1>
      <span class="if-roomy">
        <IconButton icon="first" label="First move" isDisabled={index === 0} onClick={() => goTo(0)} />
      </span>
      <IconButton
        icon="previous"
        label="Previous move"
        isDisabled={index === 0}
        onClick={() => goTo(index - 1)}
      />
      {hasGraph && <Graph view={view} />}
      <IconButton icon="next" label="Next move" isDisabled={index === last} onClick={() => goTo(index + 1)} />
      <span class="if-roomy">
        <IconButton icon="last" label="The end" isDisabled={index === last} onClick={() => goTo(last)} />
      </span>
      {onShowSummary && <IconButton icon="chart" label="Summary" onClick={onShowSummary} />}
    </header>
  );
}
