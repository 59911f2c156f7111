/** The field that takes a room's code, an invite, or a private seat link. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { roomLink } from "@/address.ts";
import { Failure } from "@/connection/failure.ts";
import { Server } from "@/connection/server.ts";
import { goToRoom, takeSeat } from "@/navigation.ts";
import { importSeat } from "@/seats/import_seat.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { Field } from "./field.tsx";
import { readPasted } from "./pasted.ts";
import { lookAt } from "./peek.ts";

interface CodeFormProps {
  typed?: string;
  /** Called before it goes to a room's page, which may be the one that it is on. */
  onFound?(): void;
}

export function CodeForm({ typed = "", onFound }: CodeFormProps) {
  const [fault, setFault] = useState<ComponentChildren>(null);
  const [isBusy, setIsBusy] = useState(false);
  const asking = useRef<Server | null>(null);
  useEffect(() => stopAsking, []);

  function stopAsking(): void {
    asking.current?.close();
    asking.current = null;
  }

  async function enter(room: string, ticket: Ticket | null, link: string | null): Promise<void> {
    stopAsking();
    const server = asking.current = new Server();
    setIsBusy(true);
    const look = await lookAt(server, room, ticket ? [ticket] : []).catch((failure: Failure) => failure);
    if (asking.current !== server) return;
    stopAsking();
    setIsBusy(false);
    if (!look) return setFault(<NoSuchRoom room={room} link={link} isSeat={ticket !== null} />);
    if (ticket && !(look instanceof Failure)) {
      if (look.held.length) takeSeat(importSeat(ticket));
      else setFault(`This server has a room ${room}, but does not know that seat in it.`);
      return;
    }
    // The room's page explains a server that does not answer, and keeps trying.
    if (ticket) importSeat(ticket);
    onFound?.();
    goToRoom(room);
  }

  function submit(input: HTMLInputElement): void {
    const pasted = readPasted(input.value);
    if (pasted.kind === "seat" || (pasted.kind === "fault" && pasted.isSecret)) input.value = "";
    setFault(pasted.kind === "fault" ? pasted.text : null);
    if (pasted.kind === "fault") input.focus();
    else if (pasted.kind === "seat") enter(pasted.ticket.room, pasted.ticket, null);
    else enter(pasted.room, null, pasted.link);
  }

  return (
    <form
      class="code-form"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget.elements[0] as HTMLInputElement);
      }}
    >
      {/* With no name and no autocomplete, a browser keeps nothing that is typed here. */}
      <Field
        label="Room code, invite or seat link"
        placeholder="Type or paste it here"
        autocomplete="off"
        autocapitalize="characters"
        autocorrect="off"
        defaultValue={typed}
        fault={fault}
        onInput={() => setFault(null)}
        action={<button type="submit" class="button primary" aria-disabled={isBusy}>Go</button>}
      />
    </form>
  );
}

function NoSuchRoom({ room, link, isSeat }: { room: string; link: string | null; isSeat: boolean }) {
  const here = roomLink(room);
  const elsewhere = link && parseUrl(room, link);
  if (elsewhere && elsewhere.href !== here) {
    return (
      <>
        That invite is for another server. <a href={elsewhere.href}>Open it at {elsewhere.host}</a>
      </>
    );
  }
  const advice = isSeat
    ? "That seat is on another server, or its room has expired."
    : "Check the code, or ask for a new invite.";
  return <>There is no room {room} on this server. {advice}</>;
}

function parseUrl(room: string, link: string): URL | null {
  try {
    return new URL(room, link);
  } catch {
    return null;
  }
}
