/** A room's screen: a bar, the board, and on a wide window the history and the chat beside it. */

import { BoardFrame } from "@/board/board_frame.tsx";
import type { Game } from "@/board/game.ts";
import { sceneOf } from "@/board/scene.ts";
import { TableContext } from "@/board/table_context.ts";
import { TipStrip } from "@/board/tip_strip.tsx";
import type { Failure } from "@/connection/failure.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import { PlaybackScreen } from "@/ending/playback.tsx";
import { closePlayback, type Playback } from "@/navigation.ts";
import type { Seated, State } from "@/protocol/frames.ts";
import { useMedia } from "@/ui/hooks.ts";
import { useAlerts } from "./alerts.ts";
import { ChatPanel, readChat } from "./chat.tsx";
import { HintQuestion, HintStrip, useHinting } from "./hint.tsx";
import { History } from "./history.tsx";
import { MatchBar } from "./match_bar.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL, hasRival, type MatchView, type SheetName } from "./match_view.ts";
import { Notices, useLastingTrouble, useRemark } from "./notices.tsx";
import { useFollowRematch } from "./rematch.tsx";
import { useSealingNews } from "./sealing.tsx";
import { useSeatLinkOffer } from "./seat_link.tsx";
import { OpenSheet } from "./sheets.tsx";
import { useTakebackNews } from "./takebacks.tsx";
import { usePacedPosition } from "./use_paced_position.ts";
import { usePageCopy } from "./use_page_copy.ts";
import { useSheet } from "./use_sheet.ts";
import { WaitingRoom } from "./waiting_room.tsx";

interface MatchScreenProps {
  client: RoomClient;
  seated: Seated;
  latest: State;
  game: Game;
  playback: Playback | null;
}

export function MatchScreen({ client, seated, latest, game, playback: wanted }: MatchScreenProps) {
  const { state, history } = usePacedPosition(client, seated, latest, game);
  const session = client instanceof Session ? client : null;
  const scene = sceneOf(seated, state, history, {
    isSending: session?.isSending,
    isHalted: Boolean(session?.sealed?.match.halted),
  });
  const playback = state.outcome && wanted;
  const [sheet, setSheet] = useSheet(game, scene);
  const show = (sheet: SheetName | null) => {
    if (playback) closePlayback();
    setSheet(sheet);
  };
  const [remark, tell] = useRemark();
  const trouble = useLastingTrouble(client.trouble);
  const attempt = (request: Promise<unknown>) =>
    void request.catch((failure: Failure) => tell(failure.message));
  const match: MatchView = { client, session, seated, state, game, scene, show, trouble, tell, attempt };

  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const isChatInSight = !playback && (hasSidePanel || sheet === "chat");
  const unread = readChat(match, isChatInSight);
  useAlerts(match, isChatInSight, playback);
  useFollowRematch(match);
  useSeatLinkOffer(match);
  useSealingNews(match);
  useTakebackNews(match);
  usePageCopy(match);

  return (
    <>
      {playback
        ? (
          <PlaybackScreen
            playback={playback}
            client={client}
            game={game}
            scene={scene}
            onClose={() => show("scores")}
          />
        )
        : <LiveMatch match={match} hasSidePanel={hasSidePanel} unread={unread} />}
      <Notices match={match} remark={remark} />
      {sheet && !playback && <OpenSheet key={sheet} match={match} sheet={sheet} unread={unread} />}
    </>
  );
}

function LiveMatch(
  { match, hasSidePanel, unread }: { match: MatchView; hasSidePanel: boolean; unread: number },
) {
  const { client, session, game, scene, show, attempt } = match;
  const hinting = useHinting(match);
  const isHinting = hinting.given !== null || hinting.isWaiting;
  const table = {
    client,
    preset: hinting.given ?? undefined,
    play: (action: string) => session && attempt(session.act(action)),
    showScores: () => show("scores"),
  };
  return (
    <div class="match">
      <MatchBar match={match} hinting={hinting} hasSidePanel={hasSidePanel} unread={unread} />
      {hasRival(match) && (
        <TipStrip
          isHidden={isHinting}
          gameId={match.seated.game}
          game={game}
          scene={scene}
          onTurnOff={() => match.tell("Tips are off. The menu turns them on again.")}
        />
      )}
      {isHinting && <HintStrip match={match} hinting={hinting} />}
      <main class="match-table">
        <TableContext value={table}>
          {scene.view ? <BoardFrame game={game} scene={scene} /> : <WaitingRoom match={match} />}
        </TableContext>
      </main>
      {hasSidePanel && (
        <aside class="side-panel" aria-label="History and chat">
          <h2>History</h2>
          <History game={game} scene={scene} />
          <h2>Chat</h2>
          <ChatPanel match={match} />
        </aside>
      )}
      <HintQuestion hinting={hinting} />
    </div>
  );
}
