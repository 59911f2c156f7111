/** The bar above the board: how the match stands, and the buttons that open its sheets. */

import { IconButton } from "@/ui/icon.tsx";
import { isOpponentConnected, type MatchView, statusOf } from "./match_view.ts";
import { markOf } from "./sealing.tsx";

interface MatchBarProps {
  match: MatchView;
  /** The side panel has the history and the chat, so the bar needs no buttons for them. */
  hasSidePanel: boolean;
  unread: number;
}

export function MatchBar({ match, hasSidePanel, unread }: MatchBarProps) {
  const { scene, show } = match;
  return (
    <header class="match-bar" data-is-yours={scene.prompt !== null}>
      <IconButton icon="menu" label="Menu" onClick={() => show("menu")} />
      <h1 tabIndex={-1}>
        <span class="match-status">{statusOf(match)}</span>
        <span class="match-title">{subtitleOf(match)}</span>
      </h1>
      <IconButton icon="book" label="Rules" onClick={() => show("rules")} />
      {!hasSidePanel && <IconButton icon="history" label="History" onClick={() => show("history")} />}
      {!hasSidePanel && <IconButton icon="chat" label="Chat" badge={unread} onClick={() => show("chat")} />}
    </header>
  );
}

function subtitleOf(match: MatchView): string {
  const { session, seated, scene } = match;
  if (!session) return `${seated.title} · watching`;
  const isKeptWaiting = !scene.prompt && scene.waitingFor.includes(scene.far);
  if (isKeptWaiting && isOpponentConnected(match) === false) return "Your opponent is away";
  return [markOf(match), session.sealed?.match.chain.code ?? seated.title].filter(Boolean).join(" · ");
}
