/** Says why a room cannot be shown any more, and what the player can do about it. */

import type { Failure } from "@/connection/failure.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import { goHome, goToRoom } from "@/navigation.ts";
import { saveSeat } from "@/seats/saved_seats.ts";
import { MessagePage } from "@/ui/message_page.tsx";
import { FALLBACK_WARNING } from "@/ui/sealing_words.tsx";

interface FailurePageProps {
  client: RoomClient;
  failure: Failure;
  onRetry(): void;
}

interface Explanation {
  title: string;
  text?: string;
  way?: [label: string, go: () => void];
}

function explain({ client, failure, onRetry }: FailurePageProps): Explanation {
  const session = client instanceof Session ? client : null;
  switch (failure.code) {
    case "replaced":
      return {
        title: "Your seat is open somewhere else",
        text: "Another tab, browser or terminal has taken it. Nothing is lost.",
        way: ["Play here", onRetry],
      };
    case "no_such_room":
      return {
        title: "This room is gone",
        text: "It has expired, or this address now leads to another server.",
      };
    case "room_full":
      return { title: "This room is full", way: ["Back to the room", () => goToRoom(client.room)] };
    case "bad_message":
      return { title: "The server refused that", way: ["Back to the room", () => goToRoom(client.room)] };
    case "unknown_seat":
      return { title: "This seat link cannot be used", way: ["Go to the room", () => goToRoom(client.room)] };
    case "unfair_deal":
      return { title: "This deal cannot be trusted" };
    case "dealt_elsewhere":
      return {
        title: "You began this rematch elsewhere",
        way: ["Play here", () => {
          if (session) saveSeat({ ...session.ticket, isPledgedElsewhere: true });
          onRetry();
        }],
      };
    case "fallback":
      return {
        title: "This match is not sealed",
        text: `${FALLBACK_WARNING} ${failure.message}`,
        way: ["Play anyway", () => {
          if (session) saveSeat({ ...session.ticket, mode: "ordinary" });
          onRetry();
        }],
      };
    case "not_sealed":
      return {
        title: "This match is not sealed",
        text: `${failure.message} This seat requires a sealed match, so you have not been dealt in.`,
      };
    case "not_loaded":
      // A browser tries a failed module again only on a reload.
      return { title: "The match cannot be shown", way: ["Reload", () => location.reload()] };
    default:
      return { title: "The match cannot be shown", way: ["Try again", onRetry] };
  }
}

export function FailurePage(props: FailurePageProps) {
  const { title, text, way } = explain(props);
  return (
    <MessagePage
      icon={props.failure.code === "replaced" ? "person" : "warning"}
      title={title}
      text={text ?? props.failure.message}
    >
      {way && <button type="button" class="button primary" onClick={way[1]}>{way[0]}</button>}
      <button type="button" class="button" onClick={goHome}>Your matches</button>
    </MessagePage>
  );
}
