import { useEffect } from "preact/hooks";
import { hasRival, type MatchView } from "./match_view.ts";

/** Has the page copied once a match with a friend is dealt, where the browser allows that. */
export function usePageCopy(match: MatchView): void {
  const isWanted = match.session !== null && match.state.status === "playing" && !hasRival(match);
  useEffect(() => {
    if (!isWanted || !("serviceWorker" in navigator)) return;
    // Without a copy the page only fails to open while its server is down, as it does over plain http.
    import("@/offline/page_copy.ts").then(({ keepCopyOfPage }) => keepCopyOfPage()).catch(() => {});
  }, [isWanted]);
}
