/** Shows how far the server has got with a review, and then the review. */

import { NoPlayback, type PlaybackProps } from "@/ending/playback.tsx";
import type { ReviewProgress } from "@/protocol/frames.ts";
import { useKeys } from "@/ui/keys.ts";
import { MessagePage } from "@/ui/message_page.tsx";
import { ReviewedMatch } from "./reviewed_match.tsx";
import { useReview } from "./use_review.ts";

export function ReviewScreen(props: PlaybackProps) {
  const progress = useReview(props.client);
  if (progress instanceof Error) return <NoPlayback reason={progress.message} {...props} />;
  if (!progress.review) return <Progress progress={progress} {...props} />;
  if (!progress.review.moves.length) {
    return <NoPlayback reason="This match has no move to judge." {...props} />;
  }
  return <ReviewedMatch review={progress.review} {...props} />;
}

function Progress(
  { progress: { done, total }, client, onClose }: PlaybackProps & { progress: ReviewProgress },
) {
  useKeys({ Escape: onClose });
  const words = total ? `${done} of ${total} moves judged` : "Reading the match…";
  const text = (
    <span class="review-progress">
      {total
        ? <progress aria-label="Moves judged" max={total} value={done} />
        : <progress aria-label={words} />}
      <span>{words}</span>
      <span role="status">{client.trouble && `${client.trouble} This page keeps trying.`}</span>
    </span>
  );
  return (
    <MessagePage icon="chart" title="Reviewing the match" text={text}>
      <button type="button" class="button" aria-keyshortcuts="Escape" onClick={onClose}>Cancel</button>
    </MessagePage>
  );
}
