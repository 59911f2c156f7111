/** Opens a room, and draws it again whenever anything in it changes. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { loadGame } from "@/board/game.ts";
import { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import { goHome } from "@/navigation.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { useLoaded, useRedraw } from "@/ui/hooks.ts";
import { LoadingPage, MessagePage, NotLoadedPage } from "@/ui/message_page.tsx";
import { FailurePage } from "./failure_page.tsx";
import { MatchScreen } from "./match_screen.tsx";

interface MatchProps {
  room: string;
  /** With none, the room is watched. */
  ticket: Ticket | null;
  isReplay: boolean;
}

export function Match({ room, ticket, isReplay }: MatchProps) {
  const redraw = useRedraw();
  const [attempt, setAttempt] = useState(0);
  const client = useMemo(() => ticket ? new Session(ticket) : new RoomClient(room), [attempt]);
  useEffect(() => {
    client.subscribe(() => redraw());
    client.open();
    return () => client.close();
  }, [client]);

  const { seated, state, failure, trouble } = client;
  const game = useLoaded(seated?.game, async () => seated && await loadGame(seated.game));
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
    return <MatchScreen client={client} seated={seated} latest={state} game={game} isReplay={isReplay} />;
  }
  if (!trouble) return <LoadingPage text={`Opening room ${room}…`} />;
  return (
    <MessagePage icon="away" title="Waiting for the server" text={`${trouble} This page keeps trying.`}>
      <button type="button" class="button" onClick={goHome}>Leave</button>
    </MessagePage>
  );
}
