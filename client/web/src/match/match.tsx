/** Opens a room, and draws it again whenever anything in it changes. */

import { useState } from "preact/hooks";
import { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import { goHome, type Playback } from "@/navigation.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { LoadingPage, MessagePage, NotLoadedPage } from "@/ui/message_page.tsx";
import { FailurePage } from "./failure_page.tsx";
import { LastPositionWhileWaiting } from "./last_position.tsx";
import { MatchScreen } from "./match_screen.tsx";
import { useRoomClient } from "./use_room_client.ts";

interface MatchProps {
  room: string;
  /** With none, the room is watched. */
  ticket: Ticket | null;
  playback: Playback | null;
}

export function Match({ room, ticket, playback }: MatchProps) {
  const [attempt, setAttempt] = useState(0);
  const [client, game] = useRoomClient(() => ticket ? new Session(ticket) : new RoomClient(room), attempt);
  const { seated, state, failure, trouble } = client;
  if (failure) {
    return (
      <FailurePage
        client={client}
        failure={failure}
        onRetry={() => setAttempt(attempt + 1)}
      />
    );
  }
  if (game instanceof Error) return <NotLoadedPage part="The board" />;
  if (seated && state && game) {
    return <MatchScreen client={client} seated={seated} latest={state} game={game} playback={playback} />;
  }
  return (
    <LastPositionWhileWaiting ticket={ticket} trouble={trouble}>
      {trouble
        ? (
          <MessagePage icon="away" title="Waiting for the server" text={`${trouble} This page keeps trying.`}>
            <button type="button" class="button" onClick={goHome}>Leave</button>
          </MessagePage>
        )
        : <LoadingPage text={`Opening room ${room}…`} />}
    </LastPositionWhileWaiting>
  );
}
