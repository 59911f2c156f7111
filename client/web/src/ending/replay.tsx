/** Fetches the replay screen when it is first opened. */

import type { Game } from "@/board/game.ts";
import type { Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { useLoaded } from "@/ui/hooks.ts";
import { LoadingPage, MessagePage, NotLoadedPage } from "@/ui/message_page.tsx";

export interface ReplayProps {
  client: RoomClient;
  game: Game;
  /** The last position. */
  scene: Scene;
  /** It was opened from the list of earlier matches, and not from a scoresheet. */
  isListed?: boolean;
  onClose(): void;
}

/** It takes the place of the whole match screen. */
export function Replay(props: ReplayProps) {
  const loaded = useLoaded(null, () => import("./replay_screen.tsx"));
  if (!props.client.features.includes("replay")) {
    return <NoReplay reason="This server is too old to replay a match." {...props} />;
  }
  if (!props.scene.view) return <NoReplay reason="This match ended before the deal." {...props} />;
  if (loaded instanceof Error) return <NotLoadedPage part="The replay" />;
  return loaded ? <loaded.ReplayScreen {...props} /> : <LoadingPage text="Opening the replay…" />;
}

export function NoReplay(
  { reason, isListed, onClose }: { reason: string } & Pick<ReplayProps, "isListed" | "onClose">,
) {
  const advice = (
    <>
      {isListed
        ? "If you downloaded its record, open that"
        : "You can still download the record, and open it"} with <code>duelhall replay</code>.
    </>
  );
  return (
    <MessagePage icon="history" title="There is no replay" text={<>{`${reason} `}{advice}</>}>
      <button type="button" class="button primary" onClick={onClose}>
        Back to the {isListed ? "list" : "result"}
      </button>
    </MessagePage>
  );
}
