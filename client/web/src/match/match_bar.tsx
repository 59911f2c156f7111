/** The bar above the board: how the match stands, and the buttons that open its sheets. */

import { askerIn } from "@/connection/takebacks.ts";
import { HELP_PAGES, helpPagesOf } from "@/rules/help_sheet.tsx";
import { useMedia } from "@/ui/hooks.ts";
import { IconButton } from "@/ui/icon.tsx";
import { HintButton, type Hinting } from "./hint.tsx";
import { hasRival, isOpponentConnected, type MatchView, statusOf } from "./match_view.ts";
import { markOf } from "./sealing.tsx";
import { askForTakeback, takebackLabel } from "./takebacks.tsx";

const HAS_ROOM_FOR_EACH_HELP_PAGE = "(min-width: 520px) and (min-height: 521px)";

interface MatchBarProps {
  match: MatchView;
  hinting: Hinting;
  /** The side panel has the history and the chat, so the bar needs no buttons for them. */
  hasSidePanel: boolean;
  unread: number;
}

export function MatchBar({ match, hinting, hasSidePanel, unread }: MatchBarProps) {
  const { scene, show } = match;
  const hasRoom = useMedia(HAS_ROOM_FOR_EACH_HELP_PAGE);
  // A phone has no room for both, and a rival does not chat.
  const hasUndo = hasRival(match) && takebackLabel(match) !== null;
  const takeback = (hasUndo || hasRoom) && takebackLabel(match);
  const hasChat = !hasSidePanel && (hasRoom || !hasUndo);
  return (
    <header
      class="match-bar"
      data-is-yours={scene.prompt !== null}
      data-is-offline={isOffline(match)}
      data-has-undo={hasUndo}
    >
      <IconButton icon="menu" label="Menu" onClick={() => show("menu")} />
      <h1 tabIndex={-1}>
        <span class="match-status">{statusOf(match)}</span>
        <span class="match-title">{subtitleOf(match)}</span>
      </h1>
      <HelpButtons match={match} />
      {!hasSidePanel && <IconButton icon="history" label="History" onClick={() => show("history")} />}
      {hasChat && <IconButton icon="chat" label="Chat" badge={unread} onClick={() => show("chat")} />}
      <HintButton match={match} hinting={hinting} />
      {takeback && <IconButton icon="back" label={takeback} onClick={() => askForTakeback(match)} />}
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

function isOffline({ trouble, client }: MatchView): boolean {
  return trouble !== null && !client.isInRoom;
}

function subtitleOf(match: MatchView): string {
  const { session, seated, state, scene } = match;
  if (isOffline(match)) return "Last position · reconnecting";
  const practice = state.is_practice && "Practice";
  if (!session) return [practice, seated.title, "watching"].filter(Boolean).join(" · ");
  const asker = askerIn(session.state);
  if (asker !== null) return asker === scene.near ? "You asked for a takeback" : "A takeback is asked for";
  // With a clock of days, the opponent is seldom there.
  const isKeptWaiting = !scene.prompt && scene.waitingFor.includes(scene.far) && !state.clock?.days;
  if (isKeptWaiting && isOpponentConnected(match) === false) return "Your opponent is away";
  return [practice, markOf(match), session.sealed?.match.chain.code ?? seated.title].filter(Boolean).join(
    " · ",
  );
}
