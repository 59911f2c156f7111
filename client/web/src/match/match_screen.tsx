/** A room's screen: a bar, the board, and on a wide window the history and the chat beside it. */

import { useEffect, useState } from "preact/hooks";
import { BoardFrame } from "@/board/board_frame.tsx";
import type { Game } from "@/board/game.ts";
import { headline, sceneOf } from "@/board/scene.ts";
import { TableContext } from "@/board/table_context.ts";
import type { Failure } from "@/connection/failure.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import { Replay } from "@/ending/replay.tsx";
import type { Seated, State } from "@/protocol/frames.ts";
import { useMedia } from "@/ui/hooks.ts";
import { IconButton } from "@/ui/icon.tsx";
import { useAlerts } from "./alerts.ts";
import { ChatPanel, readChat } from "./chat.tsx";
import { History } from "./history.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL, type MatchView, type SheetName } from "./match_view.ts";
import { Notices, useRemark } from "./notices.tsx";
import { useFollowRematch } from "./rematch.tsx";
import { useSeatLinkOffer } from "./seat_link.tsx";
import { OpenSheet } from "./sheets.tsx";
import { WaitingRoom } from "./waiting_room.tsx";

/** Long enough to see the last move before the scoresheet covers it. */
const SCORES_DELAY_MS = 900;

interface MatchScreenProps {
  client: RoomClient;
  seated: Seated;
  state: State;
  game: Game;
}

export function MatchScreen({ client, seated, state, game }: MatchScreenProps) {
  const [sheet, show] = useState<SheetName | null>(state.outcome && "scores");
  const [remark, tell] = useRemark();
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const session = client instanceof Session ? client : null;
  const scene = sceneOf(seated, state, client.history, { isSending: session?.isSending });
  const attempt = (request: Promise<unknown>) =>
    void request.catch((failure: Failure) => tell(failure.message));
  const match: MatchView = { client, session, seated, state, game, scene, show, tell, attempt };

  const isChatInSight = hasSidePanel || sheet === "chat";
  const unread = readChat(match, isChatInSight);
  useAlerts(match, isChatInSight);
  useFollowRematch(match);
  useSeatLinkOffer(match);
  useEffect(() => {
    if (!state.outcome || sheet === "scores") return;
    // Someone who is typing keeps the chat.
    const timer = setTimeout(
      () => show((open) => open === "chat" ? open : "scores"),
      game.lastMoveMs ?? SCORES_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [state.status]);

  if (sheet === "replay") {
    return (
      <Replay
        client={client}
        game={game}
        scene={scene}
        onClose={() => show("scores")}
      />
    );
  }
  const table = {
    client,
    play: (action: string) => session && attempt(session.act(action)),
    showScores: () => show("scores"),
  };
  return (
    <div class="match">
      <header class="match-bar" data-is-yours={scene.prompt !== null}>
        <IconButton icon="menu" label="Menu" onClick={() => show("menu")} />
        <h1>
          <span class="match-status">{state.view || state.outcome ? headline(scene) : "Waiting"}</span>
          <span class="match-title">{seated.title}{session ? "" : " · watching"}</span>
        </h1>
        <IconButton icon="book" label="Rules" onClick={() => show("rules")} />
        {!hasSidePanel && <IconButton icon="history" label="History" onClick={() => show("history")} />}
        {!hasSidePanel && <IconButton icon="chat" label="Chat" badge={unread} onClick={() => show("chat")} />}
      </header>
      <main class="match-table">
        <TableContext value={table}>
          {state.view ? <BoardFrame game={game} scene={scene} /> : <WaitingRoom match={match} />}
        </TableContext>
      </main>
      {hasSidePanel && (
        <aside class="side-panel" aria-label="History and chat">
          <h2>History</h2>
          <History scene={scene} />
          <h2>Chat</h2>
          <ChatPanel match={match} />
        </aside>
      )}
      <Notices match={match} remark={remark} />
      {sheet && <OpenSheet key={sheet} match={match} sheet={sheet} />}
    </div>
  );
}
