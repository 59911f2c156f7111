/** The page that an invite leads to. It only looks at the room until something is tapped. */

import { useState } from "preact/hooks";
import { LastPositionWhileWaiting } from "@/match/last_position.tsx";
import { savedSeats } from "@/seats/saved_seats.ts";
import { BadSeatCode } from "@/seats/seat_code.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { LoadingPage } from "@/ui/message_page.tsx";
import { CodeForm } from "./code_form.tsx";
import { Invitation } from "./invitation.tsx";
import { ProblemPage } from "./page_parts.tsx";
import { codeFault } from "./pasted.ts";
import { useRoom } from "./use_room.ts";

/** Anything longer in a code's place is no mistyped code, and may be a secret. */
const LONGEST_MISTYPED = 20;

interface RoomPageProps {
  room: string | null;
  typed: string;
  seatLink: Ticket | BadSeatCode | null;
}

export function RoomPage({ room, typed, seatLink }: RoomPageProps) {
  const [attempt, setAttempt] = useState(0);
  const mistyped = typed.length > LONGEST_MISTYPED ? "" : typed;
  if (seatLink instanceof BadSeatCode) {
    return (
      <ProblemPage icon="key" title="This seat link cannot be used">
        <p>{seatLink.message}</p>
        <CodeForm typed={room ?? ""} />
      </ProblemPage>
    );
  }
  // A seat link names its own room, whatever the address said.
  const code = seatLink?.room ?? room;
  if (code) {
    const key = `${attempt} ${seatLink?.token}`;
    return <Room key={key} room={code} linked={seatLink} onFound={() => setAttempt(attempt + 1)} />;
  }
  return (
    <ProblemPage icon="warning" title="That is not a room code">
      <p>{codeFault(typed)} The link may have been cut short or mistyped.</p>
      <CodeForm typed={mistyped} />
    </ProblemPage>
  );
}

function Room({ room, linked, onFound }: { room: string; linked: Ticket | null; onFound(): void }) {
  const [found, trouble] = useRoom(room, linked);
  if (found === "missing") {
    return (
      <ProblemPage icon={linked ? "key" : "warning"} title="There is no such room">
        <p>
          {linked
            ? `This seat link is for room ${room}, which is on another server or has expired.`
            : `The code ${room} is mistyped, or its room has expired. Check it, or ask for a new invite.`}
        </p>
        <CodeForm typed={linked ? "" : room} onFound={onFound} />
      </ProblemPage>
    );
  }
  if (found) return <Invitation {...found} linked={linked} trouble={trouble} />;
  const played = savedSeats(room).filter(({ progress }) => progress);
  // With both seats in this browser, either position would show a hand to whoever has opened the link.
  const ticket = played.length === 1 ? played[0]?.ticket ?? null : null;
  return (
    <LastPositionWhileWaiting ticket={linked ? null : ticket} trouble={trouble && `${trouble.title}.`}>
      {trouble
        ? (
          <ProblemPage icon="away" title={trouble.title}>
            <p>{trouble.text}</p>
            <p class="aside">This page keeps trying, and will show room {room} as soon as it can.</p>
            <CodeForm onFound={onFound} />
          </ProblemPage>
        )
        : <LoadingPage text={`Looking for room ${room}…`} />}
    </LastPositionWhileWaiting>
  );
}
