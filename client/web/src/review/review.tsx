/** Fetches the review screen when it is first opened. The rest of this folder is in that chunk. */

import type { ReplayProps } from "@/ending/replay.tsx";
import { useLoaded } from "@/ui/hooks.ts";
import { LoadingPage, MessagePage, NotLoadedPage } from "@/ui/message_page.tsx";

/** It takes the place of the whole match screen. */
export function Review(props: ReplayProps) {
  const loaded = useLoaded(null, () => import("./review_screen.tsx"));
  if (!props.client.features.includes("review")) {
    return <NoReview reason="This server is too old to review a match." {...props} />;
  }
  if (!props.scene.view) return <NoReview reason="This match ended before the deal." {...props} />;
  if (loaded instanceof Error) return <NotLoadedPage part="The review" />;
  return loaded ? <loaded.ReviewScreen {...props} /> : <LoadingPage text="Opening the review…" />;
}

export function NoReview(
  { reason, isListed, onClose }: { reason: string } & Pick<ReplayProps, "isListed" | "onClose">,
) {
  return (
    <MessagePage icon="chart" title="There is no review" text={reason}>
      <button type="button" class="button primary" onClick={onClose}>
        Back to the {isListed ? "list" : "result"}
      </button>
    </MessagePage>
  );
}
