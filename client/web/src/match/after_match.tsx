/** What can be done next, at the foot of the scoresheet. */

import { goHome } from "@/navigation.ts";
import { useMedia } from "@/ui/hooks.ts";
import { IconButton } from "@/ui/icon.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL, type MatchView } from "./match_view.ts";
import { hasRematchButton, RematchButton } from "./rematch.tsx";

/** The scoresheet covers the bar's button for the chat, just when people say "good game". */
export function AfterMatch({ match, unread }: { match: MatchView; unread: number }) {
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  return (
    <>
      {hasRematchButton(match)
        ? (
          <>
            <IconButton icon="home" label="Leave" onClick={goHome} />
            {match.session && !match.state.rematch && (
              <button
                type="button"
                class="button"
                onClick={() => match.show("propose")}
              >
                Another game
              </button>
            )}
            <RematchButton match={match} />
          </>
        )
        : <button type="button" class="button" onClick={goHome}>Leave</button>}
      {!hasSidePanel && (
        <IconButton
          icon="chat"
          label="Chat"
          badge={unread}
          onClick={() => match.show("chat")}
        />
      )}
    </>
  );
}
