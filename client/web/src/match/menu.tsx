import { TipsSetting } from "@/board/tip_strip.tsx";
import { askerIn } from "@/connection/takebacks.ts";
import { goHome } from "@/navigation.ts";
import { Icon, type IconName } from "@/ui/icon.tsx";
import { Settings } from "@/ui/settings.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { count } from "@/ui/words.ts";
import {
  abortChance,
  awaitsGuest,
  hasRival,
  type MatchView,
  mayClaim,
  type SheetName,
} from "./match_view.ts";
import { markOf } from "./sealing.tsx";
import { askForTakeback, takebackLabel } from "./takebacks.tsx";
import { TermChips } from "./waiting_room.tsx";

function entriesOf(match: MatchView): [IconName, string, SheetName][] {
  const { session, state, scene } = match;
  const entries: [IconName, string, SheetName][] = [];
  if (state.outcome) {
    const label = match.client.features.includes("review")
      ? "Result, review and replay"
      : "Result and replay";
    entries.push(["trophy", label, "scores"]);
  }
  if (session && askerIn(session.state) === scene.far && !session.sealed?.match.halted) {
    entries.push(["back", "Answer the takeback", "takeback"]);
  }
  if (mayClaim(match)) entries.push(["trophy", "Claim the win", "claim"]);
  entries.push(["book", "How to play", "rules"]);
  if (match.game.loadReference) entries.push(["cards", "All cards", "cards"]);
  if (!awaitsGuest(match)) entries.push(["eye", "Invite someone to watch", "invite"]);
  if (!session) return entries;
  if (hasRival(match) && session.presence?.spectators) entries.push(["chat", "Chat with spectators", "chat"]);
  const [mark, sealed] = [markOf(match), session.sealed?.match];
  if (sealed?.halted && !state.outcome) entries.push(["warning", "Why this seat cannot play", "halted"]);
  if (mark) entries.push([sealed ? "lock" : "info", mark, "sealing"]);
  entries.push(["key", "Your private seat link", "seat"]);
  if (sealed?.journal && !sealed.hasMovedOut && !state.outcome) {
    entries.push(["download", "Move this seat", "move"]);
  }
  // A rival never agrees to a draw.
  const mayDraw = state.status === "playing" && !sealed?.halted && !hasRival(match);
  if (mayDraw && !state.offers.draw.includes(scene.near)) {
    entries.push(["draw", state.offers.draw.length ? "Accept the draw" : "Offer a draw", "draw"]);
  }
  if (abortChance(match) === "now") entries.push(["stop", "Abort", "abort"]);
  if (!state.outcome) {
    entries.push(["flag", state.players.every(Boolean) ? "Resign" : "Close the room", "resign"]);
  }
  return entries;
}

export function Menu({ match }: { match: MatchView }) {
  const spectators = match.client.presence?.spectators;
  const takeback = takebackLabel(match);
  return (
    <Sheet title={match.seated.title} onClose={() => match.show(null)}>
      <TermChips match={match}>{spectators ? <li>{count(spectators, "spectator")}</li> : null}</TermChips>
      <div class="rows">
        {takeback && (
          <MenuRow
            icon="back"
            label={takeback}
            onClick={() => {
              match.show(null);
              askForTakeback(match);
            }}
          />
        )}
        {entriesOf(match).map(([icon, label, sheet]) => (
          <MenuRow
            key={sheet}
            icon={icon}
            label={label}
            onClick={() => match.show(sheet)}
          />
        ))}
        {hasRival(match) && match.game.tips && <TipsSetting />}
        <Settings />
        <MenuRow
          icon="home"
          label={match.session && !match.state.outcome ? "Leave for now" : "Leave"}
          onClick={goHome}
        />
      </div>
    </Sheet>
  );
}

function MenuRow({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="row" onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
