import { useState } from "preact/hooks";
import { label } from "@/board/scene.ts";
import type { Failure } from "@/connection/failure.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import type { Session } from "@/connection/session.ts";
import type { Chat } from "@/protocol/frames.ts";
import { findSeat, saveSeat, seatId } from "@/seats/saved_seats.ts";
import { findSeatCode } from "@/seats/seat_code.ts";
import { Icon } from "@/ui/icon.tsx";
import { Log } from "./log.tsx";
import type { MatchView } from "./match_view.ts";

const LONGEST_LINE = 500;

/** What has been typed and not sent, which outlasts the chat's sheet. */
const drafts = new WeakMap<RoomClient, string>();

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

export function ChatPanel({ match: { client, session, scene } }: { match: MatchView }) {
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
      {session && <ChatForm session={session} />}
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

function ChatForm({ session }: { session: Session }) {
  const [draft, setDraft] = useState(drafts.get(session) ?? "");
  const [refusal, setRefusal] = useState("");
  const type = (text: string) => {
    drafts.set(session, text);
    setDraft(text);
  };
  const send = (event: Event) => {
    event.preventDefault();
    const text = drafts.get(session)?.trim();
    if (!text) return;
    if (holdsSeatCode(text)) return setRefusal("That holds the key to a seat, so it was not sent.");
    type("");
    setRefusal("");
    session.ask({ type: "chat", text }).catch((failure: Failure) => {
      type(`${text} ${drafts.get(session)}`.trim());
      setRefusal(failure.message);
    });
  };
  return (
    <form class="chat-form" onSubmit={send}>
      {refusal && <p class="error" role="alert">{refusal}</p>}
      <input
        aria-label="Your message"
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        maxLength={LONGEST_LINE}
        value={draft}
        onInput={(event) => type(event.currentTarget.value)}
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
