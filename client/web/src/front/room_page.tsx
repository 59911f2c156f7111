import { takeSeat, watch } from "@/navigation.ts";
import type { BadSeatCode } from "@/seats/seat_code.ts";
import { newTicket, type Ticket } from "@/seats/ticket.ts";
import { MessagePage } from "@/ui/message_page.tsx";

interface RoomPageProps {
  room: string | null;
  typed: string;
  seatLink: Ticket | BadSeatCode | null;
}

export function RoomPage({ room, typed, seatLink }: RoomPageProps) {
  if (!room) return <MessagePage icon="warning" title="That is not a room's code" text={typed} />;
  const ticket = seatLink && !(seatLink instanceof Error) ? seatLink : null;
  return (
    <MessagePage icon="person" title={`Room ${room}`} text="Take a seat, or watch.">
      <button
        type="button"
        class="button primary"
        onClick={() => takeSeat(ticket ?? newTicket(room, "Guest"))}
      >
        {ticket ? "Take your seat" : "Sit down"}
      </button>
      <button type="button" class="button" onClick={() => watch(room)}>Watch</button>
    </MessagePage>
  );
}
