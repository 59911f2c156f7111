import { useLayoutEffect } from "preact/hooks";
import { label } from "@/board/scene.ts";
import type { Failure } from "@/connection/failure.ts";
import type { Session } from "@/connection/session.ts";
import type { Chat } from "@/protocol/frames.ts";
import { findSeat, saveSeat, seatId } from "@/seats/saved_seats.ts";
import { findSeatCode } from "@/seats/seat_code.ts";
import { useRedraw } from "@/ui/hooks.ts";
import { Icon } from "@/ui/icon.tsx";
import { Log } from "./log.tsx";
import type { MatchView, PlayerProps } from "./match_view.ts";

const LONGEST_LINE = 500;

/** What has been typed and not sent. It outlasts the chat's sheet, which may close before a line is refused. */
class Draft {
  text = "";
  refusal = "";
  /** Each redraws a form that shows it. The side panel and the sheet can both have one. */
  readonly forms = new Set<() => void>();

  change(changes: { text?: string; refusal?: string }): void {
    Object.assign(this, changes);
    for (const redraw of this.forms) redraw();
  }
}

/** By seat, since a seat that is opened again has a new session. */
const drafts = new Map<string, Draft>();

function useDraft(session: Session): Draft {
  const redraw = useRedraw();
  const seat = seatId(session.ticket);
  const draft = drafts.get(seat) ?? new Draft();
  drafts.set(seat, draft);
  useLayoutEffect(() => {
    draft.forms.add(redraw);
    return () => void draft.forms.delete(redraw);
  }, [draft]);
  return draft;
}

/** The number of the last line that this seat has seen. It is saved, because a reload repeats the chat. */
export function lastReadLine(session: Session): number {
  return findSeat(seatId(session.ticket))?.lastReadLine ?? 0;
}

/** Marks the chat as read if it is in sight. Returns how many lines are unread. */
export function readChat({ session, scene }: MatchView, isInSight: boolean): number {
  if (!session) return 0;
  const read = lastReadLine(session);
  const unread = session.chat.filter((line) => line.number > read && line.seat !== scene.viewer);
  if (!isInSight) return unread.length;
  if (unread.length) saveSeat(session.ticket, { lastReadLine: unread.at(-1)?.number });
  return 0;
}

export function ChatPanel({ match }: { match: MatchView }) {
  const { client, session, scene } = match;
  const { chat, unsentChat } = client;
  const earlier = session?.earlierChat ?? [];
  const length = earlier.length + chat.length + unsentChat.length;
  const lines = (said: Chat[], name: string) =>
    said.map(({ seat, text }, index) => (
      <li key={`${name} ${index}`} data-is-own={seat === scene.viewer}>
        <bdi class="speaker">{label(scene, seat)}</bdi> <p dir="auto">{text}</p>
      </li>
    ));
  return (
    <div class="chat">
      <Log label="Lines of chat" length={length}>
        {length === 0 && <p class="aside">Nobody has said anything. Spectators can read the chat.</p>}
        <ol class="chat-lines">
          {lines(earlier, "earlier")}
          {lines(chat, "now")}
          {unsentChat.map((text, index) => (
            <li key={`unsent ${index}`} data-is-own="true">
              <span class="speaker">Sending…</span> <p dir="auto">{text}</p>
            </li>
          ))}
        </ol>
      </Log>
      {session && <ChatForm match={match} session={session} />}
    </div>
  );
}

/** A damaged code may still give the seat away. */
function holdsSeatCode(text: string): boolean {
  try {
    return findSeatCode(text) !== null;
  } catch {
    return true;
  }
}

function ChatForm({ match, session }: PlayerProps) {
  const draft = useDraft(session);
  const send = (event: Event) => {
    event.preventDefault();
    const text = draft.text.trim();
    if (!text) return;
    if (holdsSeatCode(text)) {
      return draft.change({ refusal: "That holds the key to a seat, so it was not sent." });
    }
    draft.change({ text: "", refusal: "" });
    session.ask({ type: "chat", text }).catch(({ message }: Failure) => {
      draft.change({ text: `${text} ${draft.text}`.trim(), refusal: message });
      if (!draft.forms.size) match.tell(`Your line was not sent. ${message}`, ["Edit", "chat"]);
    });
  };
  return (
    <form class="chat-form" onSubmit={send}>
      {draft.refusal && <p class="error" role="alert">{draft.refusal}</p>}
      <input
        aria-label="Your message"
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        maxLength={LONGEST_LINE}
        value={draft.text}
        onInput={(event) => draft.change({ text: event.currentTarget.value })}
      />
      {/* The field keeps the focus, so a phone's keyboard stays open. */}
      <button
        type="submit"
        class="icon-button"
        aria-label="Send"
        onMouseDown={(event) => event.preventDefault()}
      >
        <Icon name="send" />
      </button>
    </form>
  );
}
