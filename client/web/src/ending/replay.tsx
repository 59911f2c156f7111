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
  onClose(): void;
}

/** It takes the place of the whole match screen. */
export function Replay(props: ReplayProps) {
  const loaded = useLoaded(null, () => import("./replay_screen.tsx"));
  if (!props.client.features.includes("replay")) {
    return <NoReplay reason="This server is too old to replay a match." onClose={props.onClose} />;
  }
  if (loaded instanceof Error) return <NotLoadedPage part="The replay" />;
  return loaded ? <loaded.ReplayScreen {...props} /> : <LoadingPage text="Opening the replay…" />;
}

export function NoReplay({ reason, onClose }: { reason: string; onClose(): void }) {
  const advice = (
    <>
      You can still download the record, and open it with <code>duelhall replay</code>.
    </>
  );
  return (
    <MessagePage icon="history" title="There is no replay" text={<>{`${reason} `}{advice}</>}>
      <button type="button" class="button primary" onClick={onClose}>Back to the result</button>
    </MessagePage>
  );
}
