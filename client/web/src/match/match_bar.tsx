/** The bar above the board: how the match stands, and the buttons that open its sheets. */

import { HELP_PAGES, helpPagesOf } from "@/rules/help_sheet.tsx";
import { useMedia } from "@/ui/hooks.ts";
import { IconButton } from "@/ui/icon.tsx";
import { isOpponentConnected, type MatchView, statusOf } from "./match_view.ts";
import { markOf } from "./sealing.tsx";

const HAS_ROOM_FOR_EACH_HELP_PAGE = "(min-width: 520px) and (min-height: 521px)";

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
      <HelpButtons match={match} />
      {!hasSidePanel && <IconButton icon="history" label="History" onClick={() => show("history")} />}
      {!hasSidePanel && <IconButton icon="chat" label="Chat" badge={unread} onClick={() => show("chat")} />}
    </header>
  );
}

/** A phone has room for one, and the sheet that it opens leads to the other pages. */
function HelpButtons({ match: { game, scene, show } }: { match: MatchView }) {
  const hasRoom = useMedia(HAS_ROOM_FOR_EACH_HELP_PAGE);
  if (!hasRoom && scene.view && game.Symbols) {
    return <IconButton icon="question" label="Symbols, cards and rules" onClick={() => show("symbols")} />;
  }
  return (
    <>
      {(hasRoom ? helpPagesOf(game) : ["rules" as const]).map((page) => (
        <IconButton
          key={page}
          icon={HELP_PAGES[page].icon}
          label={HELP_PAGES[page].label}
          onClick={() => show(page)}
        />
      ))}
    </>
  );
}

function subtitleOf(match: MatchView): string {
  const { session, seated, scene } = match;
  if (!session) return `${seated.title} · watching`;
  const isKeptWaiting = !scene.prompt && scene.waitingFor.includes(scene.far);
  if (isKeptWaiting && isOpponentConnected(match) === false) return "Your opponent is away";
  return [markOf(match), session.sealed?.match.chain.code ?? seated.title].filter(Boolean).join(" · ");
}
