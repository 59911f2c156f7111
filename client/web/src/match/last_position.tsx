/** A seat's last position and its history, for as long as the server cannot be reached. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { BoardFrame } from "@/board/board_frame.tsx";
import { type Game, loadGame } from "@/board/game.ts";
import { type Scene, sceneOf, shortHeadline } from "@/board/scene.ts";
import { goHome } from "@/navigation.ts";
import { type LastPosition, loadLastPosition } from "@/seats/last_positions.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { useLoaded, useMedia, useRedraw } from "@/ui/hooks.ts";
import { Icon, IconButton } from "@/ui/icon.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { ago } from "@/ui/times.ts";
import { History } from "./history.tsx";
import { HAS_ROOM_FOR_SIDE_PANEL } from "./match_view.ts";

/** A server that is switched off may refuse nothing, and its silence takes longer to count as a failure. */
const SILENCE_MS = 2_000;
const AGE_TICK_MS = 60_000;

interface WhileWaitingProps {
  ticket: Ticket | null;
  /** A sentence on why the server cannot be used, once that is known. */
  trouble: string | null;
  /** What is shown at first, and where no position is saved. */
  children: ComponentChildren;
}

export function LastPositionWhileWaiting({ ticket, trouble, children }: WhileWaitingProps) {
  const [isSilent, setIsSilent] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSilent(true), SILENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  const isWanted = isSilent || trouble !== null;
  const saved = useLoaded(isWanted, async () => {
    const position = isWanted && ticket && await loadLastPosition(ticket);
    return position && position.state.view ? { position, game: await loadGame(position.seated.game) } : null;
  });
  if (!saved || saved instanceof Error) return children;
  return <SavedTable {...saved} trouble={trouble ?? "The server does not answer."} />;
}

function howItStood(scene: Scene): string {
  if (scene.prompt) return "It was your move";
  return scene.pause ? "A card was on its way" : `It was ${shortHeadline(scene)}`;
}

function SavedTable({ position, game, trouble }: { position: LastPosition; game: Game; trouble: string }) {
  const { seated, state, history, seenAt } = position;
  const hasSidePanel = useMedia(HAS_ROOM_FOR_SIDE_PANEL);
  const [isHistoryOpen, setIsHistoryOpen] = useState(false);
  const redraw = useRedraw();
  useEffect(() => {
    document.title = `Last position · ${seated.title}`;
    const timer = setInterval(redraw, AGE_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const then = sceneOf(seated, state, history);
  const scene = { ...then, prompt: null, actions: [], pause: howItStood(then) };
  return (
    <div class="match">
      <header class="match-bar" data-is-offline="true">
        <IconButton icon="home" label="Your matches" onClick={goHome} />
        <h1 tabIndex={-1}>
          <span class="match-status">Last position</span>
          <span class="match-title">{seated.title} · seen {ago(seenAt)}</span>
        </h1>
        {!hasSidePanel && (
          <IconButton
            icon="history"
            label="History"
            onClick={() => setIsHistoryOpen(true)}
          />
        )}
      </header>
      <aside class="offline-strip" aria-label="Notice">
        <Icon name="away" />
        <p role="status">
          {trouble} This is the last position that you saw.{state.outcome ? "" : " Play resumes by itself."}
        </p>
      </aside>
      <main class="match-table">
        <BoardFrame game={game} scene={scene} />
      </main>
      {hasSidePanel && (
        <aside class="side-panel history-only" aria-label="History">
          <h2>History</h2>
          <History game={game} scene={scene} />
        </aside>
      )}
      {isHistoryOpen && (
        <Sheet title="History" class="log-sheet" onClose={() => setIsHistoryOpen(false)}>
          <History game={game} scene={scene} />
        </Sheet>
      )}
    </div>
  );
}
