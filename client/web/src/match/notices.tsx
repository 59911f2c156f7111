/** One line over the top of the screen: trouble, an offer to answer, or a passing remark. */

import { useEffect, useState } from "preact/hooks";
import { askerIn } from "@/connection/takebacks.ts";
import { termsProposedBy } from "@/seats/rematches.ts";
import { announce } from "@/ui/announcer.tsx";
import { Icon, IconButton, type IconName } from "@/ui/icon.tsx";
import { shortened } from "@/ui/words.ts";
import {
  abortChance,
  awaitsAbsentOpponent,
  hasRival,
  type MatchView,
  mayClaim,
  opponentOf,
  type SheetButton,
  type SheetName,
} from "./match_view.ts";
import { titleOf } from "./rematch.tsx";

const REMARK_MS = 8_000;
/** Most reconnections take less, and need not be mentioned. */
const QUIET_TROUBLE_MS = 1_000;

interface Notice {
  /** A notice that is dismissed stays away until its id changes. */
  id: string;
  icon: IconName;
  text: string;
  speaker?: string;
  button?: SheetButton;
}

export function useRemark(): [Notice | null, MatchView["tell"]] {
  const [remark, setRemark] = useState<Notice | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setRemark(null), REMARK_MS);
    return () => clearTimeout(timer);
  }, [remark]);
  return [
    remark,
    (text, button, speaker) =>
      setRemark(
        text === null
          ? null
          : { id: `remark ${performance.now()}`, icon: speaker ? "chat" : "info", text, speaker, button },
      ),
  ];
}

export function useLastingTrouble(trouble: string | null): string | null {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    if (!trouble) return setHasLasted(false);
    const timer = setTimeout(() => setHasLasted(true), QUIET_TROUBLE_MS);
    return () => clearTimeout(timer);
  }, [trouble === null]);
  return hasLasted ? trouble : null;
}

/** The most pressing first. */
function* standingNotices(match: MatchView): Generator<Notice> {
  const { session, state, scene } = match;
  if (!session) {
    if (state.rematch) {
      yield { id: "rematch", icon: "again", text: "There is a rematch.", button: ["Show", "scores"] };
    }
    return;
  }
  const opponent = shortened(opponentOf(match));
  const { halted, isBehind } = session.sealed?.match ?? {};
  const { refusal } = session.sealed?.poster ?? {};
  if (halted && !state.outcome) {
    yield { id: "halted", icon: "warning", text: "This seat cannot play here.", button: ["Why", "halted"] };
  }
  if (isBehind && !halted && !state.outcome) {
    yield {
      id: "behind",
      icon: "away",
      text: "The server has lost some posts, and is being sent them again.",
    };
  }
  if (refusal && !state.outcome) {
    yield {
      id: `refused ${refusal.message}`,
      icon: "warning",
      text: `The server refuses: ${refusal.message}`,
    };
  }
  const asker = askerIn(session.state);
  if (asker !== null && !halted) {
    const request = { id: `takeback ${asker} ${session.history.length}`, icon: "back" } as const;
    yield asker === scene.far
      ? { ...request, text: `${opponent} asks for a takeback.`, button: ["Answer", "takeback"] }
      : { ...request, text: `You have asked for a takeback. Waiting for ${opponent}…` };
  }
  if (state.offers.draw.includes(scene.far) && !state.outcome && !halted) {
    yield {
      id: `draw ${state.answered}`,
      icon: "draw",
      text: `${opponent} offers a draw.`,
      button: ["Accept", "draw"],
    };
  }
  if (state.offers.rematch.includes(scene.far) && !state.rematch) {
    const terms = termsProposedBy(scene.far, state);
    yield {
      id: `rematch ${JSON.stringify(terms)}`,
      icon: "again",
      text: terms ? `${opponent} proposes ${titleOf(match, terms.game)}.` : `${opponent} offers a rematch.`,
      button: ["Answer", terms ? "proposal" : "scores"],
    };
  }
  if (mayClaim(match)) {
    const text = `${opponent} is past the deadline.`;
    yield { id: `claim ${session.history.length}`, icon: "history", text, button: ["Claim", "claim"] };
  } else if (state.view && abortChance(match) === "now") {
    yield { id: "abort", icon: "away", text: `${opponent} left without moving.`, button: ["Abort", "abort"] };
  }
  if (session.isPastDeadline(scene.near) && !hasRival(match)) {
    const text = `You are past the deadline. Until you move, ${opponent} may claim the win.`;
    yield { id: `late ${state.answered}`, icon: "history", text };
  }
  if (state.view && awaitsAbsentOpponent(match)) {
    const text = `The next card needs ${opponent}, who is away. It comes when they are back.`;
    yield { id: `card ${state.version}`, icon: "away", text };
  }
  if (!session.isSaved && !state.outcome) {
    const text = "This browser is not saving your seat.";
    yield { id: "unsaved", icon: "key", text, button: ["Link", "seat"] };
  }
}

export function Notices({ match, remark }: { match: MatchView; remark: Notice | null }) {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const { trouble, client, scene } = match;
  const advice = scene.view && !client.isInRoom ? "This is its last position." : "Trying again…";
  const ofTrouble: Notice[] = trouble
    ? [{
      id: `trouble ${client.connections} ${trouble}`,
      icon: "away",
      text: `${trouble} The match is saved. ${advice}`,
    }]
    : [];
  // What stood when the server was lost may stand no longer, and could not be answered.
  const standing = trouble && !client.isInRoom ? [] : standingNotices(match);
  const notice = [...ofTrouble, remark ?? [], ...standing].flat().find(({ id }) => !dismissed.includes(id));
  useEffect(() => announce([notice?.speaker, notice?.text].filter(Boolean).join(": ")), [notice?.id]);
  if (!notice) return null;
  const { id, icon, text, speaker, button } = notice;
  const dismiss = () => setDismissed([...dismissed, id]);
  const open = (sheet: SheetName) => {
    if (notice === remark) dismiss();
    match.show(sheet);
  };
  return (
    <section
      class="notice"
      aria-label="Notice"
      data-is-trouble={notice === ofTrouble[0]}
      // Its place depends on the focus, so taking that would move it from under a click.
      onMouseDown={(event) => event.preventDefault()}
    >
      <Icon name={icon} />
      {speaker
        ? (
          <p>
            <bdi>{shortened(speaker)}</bdi>: <bdi>{text}</bdi>
          </p>
        )
        : <p>{text}</p>}
      {button && <button type="button" class="button" onClick={() => open(button[1])}>{button[0]}</button>}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </section>
  );
}
