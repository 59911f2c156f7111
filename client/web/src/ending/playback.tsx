/** A playback is a finished match's replay or its review. Each screen is fetched when it is first opened. */

import type { FunctionComponent } from "preact";
import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import type { Playback } from "@/navigation.ts";
import { useLoaded } from "@/ui/hooks.ts";
import { LoadingPage, MessagePage, NotLoadedPage } from "@/ui/message_page.tsx";

export interface PlaybackProps {
  playback: Playback;
  client: RoomClient;
  game: Game;
  /** The last position. */
  scene: Scene;
  /** It was opened from the list of earlier matches, and not from a scoresheet. */
  isListed?: boolean;
  onClose(): void;
}

const SCREENS: Record<Playback, () => Promise<FunctionComponent<PlaybackProps>>> = {
  replay: async () => (await import("./replay_screen.tsx")).ReplayScreen,
  review: async () => (await import("@/review/review_screen.tsx")).ReviewScreen,
};

/** It takes the place of the whole match screen. */
export function PlaybackScreen(props: PlaybackProps) {
  const { playback, client, scene } = props;
  const Screen = useLoaded(playback, SCREENS[playback]);
  if (!client.features.includes(playback)) {
    return <NoPlayback reason={`This server is too old to ${playback} a match.`} {...props} />;
  }
  if (!scene.view) return <NoPlayback reason="This match ended before the deal." {...props} />;
  if (Screen instanceof Error) return <NotLoadedPage part={`The ${playback}`} />;
  return Screen ? <Screen {...props} /> : <LoadingPage text={`Opening the ${playback}…`} />;
}

interface NoPlaybackProps extends Pick<PlaybackProps, "playback" | "isListed" | "onClose"> {
  reason: string;
}

export function NoPlayback({ playback, reason, isListed, onClose }: NoPlaybackProps) {
  const isReplay = playback === "replay";
  const advice = (
    <>
      {isListed
        ? "If you downloaded its record, open that"
        : "You can still download the record, and open it"} with <code>duelhall replay</code>.
    </>
  );
  return (
    <MessagePage
      icon={isReplay ? "history" : "chart"}
      title={`There is no ${playback}`}
      text={isReplay ? <>{reason} {advice}</> : reason}
    >
      <button type="button" class="button primary" onClick={onClose}>
        Back to the {isListed ? "list" : "result"}
      </button>
    </MessagePage>
  );
}
