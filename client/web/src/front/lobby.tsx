/** The server's public rooms, a page at a time. */

import { useState } from "preact/hooks";
import type { Server } from "@/connection/server.ts";
import { goToRoom, watch } from "@/navigation.ts";
import type { Listing, Rooms } from "@/protocol/frames.ts";
import { IconButton } from "@/ui/icon.tsx";
import { termsOf } from "@/ui/terms.ts";
import { namesOf } from "@/ui/words.ts";
import { Emblem } from "./emblem.tsx";
import { Section, TroubleNote } from "./page_parts.tsx";
import { usePolling } from "./polling.ts";

/** A server allows an address 600 lists a minute, which this shares among 50 open pages. */
const REFRESH_MS = 5_000;

interface LobbyProps {
  server: Server;
  /** The rooms in which this browser has a seat. */
  own: Set<string>;
  /** Whether the page says already that the server does not answer. */
  isTroubleShown: boolean;
}

export function Lobby({ server, own, isTroubleShown }: LobbyProps) {
  /** The `after` of each page up to the one that is wanted. */
  const [starts, setStarts] = useState<(number | null)[]>([null]);
  const [page, setPage] = useState<Rooms & { starts: typeof starts } | null>(null);
  const trouble = usePolling(async (signal) => {
    const rooms = await server.ask<Rooms>({ type: "list", after: starts.at(-1) });
    if (!signal.aborted) setPage({ ...rooms, starts });
    return REFRESH_MS;
  }, [starts]);
  const number = page?.starts.length ?? 1;
  return (
    <Section title="Lobby" class="lobby">
      {!isTroubleShown && <TroubleNote trouble={trouble} />}
      {page && (number > 1 || page.next !== null) && (
        <nav class="pager" aria-label="The lobby's pages">
          <IconButton
            icon="previous"
            label="Previous page"
            isDisabled={number === 1}
            onClick={() => setStarts(page.starts.slice(0, -1))}
          />
          <span role="status">Page {number}</span>
          <IconButton
            icon="next"
            label="Next page"
            isDisabled={page.next === null}
            onClick={() => setStarts([...page.starts, page.next])}
          />
        </nav>
      )}
      {page?.rooms.length
        ? (
          <ul class="room-list">
            {page.rooms.map((room) => <Row key={room.room} room={room} isOwn={own.has(room.room)} />)}
          </ul>
        )
        : <p class="empty-list">{page ? whyEmpty(number) : "Looking for rooms…"}</p>}
    </Section>
  );
}

function whyEmpty(pageNumber: number): string {
  return pageNumber > 1
    ? "There are no more rooms."
    : "Nobody is waiting just now. Open a room and list it here, for anyone to join.";
}

function Players({ room }: { room: Listing }) {
  const [first, second] = namesOf(room.players).map((name) => <bdi key={name}>{name}</bdi>);
  if (room.is_open) return <>{first} is waiting</>;
  return room.players.every(Boolean) ? <>{first} and {second}</> : <>A rematch</>;
}

function Row({ room, isOwn }: { room: Listing; isOwn: boolean }) {
  const isForWatching = !room.is_open && !isOwn;
  return (
    <li>
      <button type="button" class="room-row" onClick={() => (isForWatching ? watch : goToRoom)(room.room)}>
        <Emblem game={room.game} />
        <span class="room-words">
          <strong>{room.title}</strong>{" "}
          <span class="room-line">
            <Players room={room} />
          </span>{" "}
          <span class="aside">{termsOf(room).join(" · ")}</span>
        </span>{" "}
        <span class={isOwn || isForWatching ? "button" : "button primary"}>
          {isOwn ? "Return" : isForWatching ? "Watch" : "Join"}
        </span>
      </button>
    </li>
  );
}
