/** The replay or review of a match in the list of earlier ones. It only watches the room, and needs no seat. */

import { sceneOf } from "@/board/scene.ts";
import { RoomClient } from "@/connection/room_client.ts";
import { useRoomClient } from "@/match/use_room_client.ts";
import { closePlayback, type Playback } from "@/navigation.ts";
import { LoadingPage, NotLoadedPage } from "@/ui/message_page.tsx";
import { NoPlayback, PlaybackScreen } from "./playback.tsx";

const EXPIRED =
  "Its room has expired, and the server no longer has the moves. The result stays in your list.";

export function ListedPlayback(
  { room, viewer, playback }: { room: string; viewer: number; playback: Playback },
) {
  const [client, game] = useRoomClient(() => new RoomClient(room), room);
  const { seated, state, history, failure, trouble } = client;
  if (game instanceof Error) return <NotLoadedPage part="The board" />;
  if (seated && state && game && !failure) {
    const scene = sceneOf({ ...seated, seat: viewer }, state, history);
    return (
      <PlaybackScreen
        playback={playback}
        client={client}
        game={game}
        scene={scene}
        isListed
        onClose={closePlayback}
      />
    );
  }
  const reason = failure?.code === "no_such_room"
    ? EXPIRED
    : failure?.message ?? (trouble && `${trouble} It has the moves, and this page keeps trying.`);
  return reason
    ? <NoPlayback playback={playback} reason={reason} isListed onClose={closePlayback} />
    : <LoadingPage text={`Opening the ${playback}…`} />;
}
