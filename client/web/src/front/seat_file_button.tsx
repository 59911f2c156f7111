/** Opens a seat that was moved into a file, by another browser or by a terminal. */

import { useRef, useState } from "preact/hooks";
import { Failure } from "@/connection/failure.ts";
import { loadSealing } from "@/connection/sealing.ts";
import type { Server } from "@/connection/server.ts";
import { takeSeat } from "@/navigation.ts";
import type { SeatFile } from "@/sealed/seat_file.ts";
import { Icon } from "@/ui/icon.tsx";
import { Question } from "@/ui/question.tsx";
import { OLDER_COPY_WARNING } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { lookAt } from "./peek.ts";

/** The seat file of the longest match that a server allows is smaller than this. */
const MOST_BYTES = 20_000_000;

export function SeatFileButton({ server }: { server: Server }) {
  const input = useRef<HTMLInputElement>(null);
  const [shown, show] = useState<SeatFile | Failure | null>(null);
  const close = () => show(null);
  const explain = (error: unknown) =>
    show(error instanceof Failure ? error : new Failure("bad_file", "That file could not be read."));

  function choose(field: HTMLInputElement): void {
    const [file] = field.files ?? [];
    if (file) read(server, file).then(show, explain).finally(() => field.value = "");
  }

  function open(file: SeatFile): void {
    loadSealing().then(({ adoptSeatFile }) => adoptSeatFile(file)).then(takeSeat, explain);
  }

  return (
    <>
      <button type="button" class="row" onClick={() => input.current?.click()}>
        <Icon name="key" />
        <span>Open a seat’s file</span>
      </button>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={(event) => choose(event.currentTarget)}
      />
      {shown instanceof Failure
        ? (
          <Sheet title="This file cannot be used" onClose={close}>
            <p>{shown.message}</p>
          </Sheet>
        )
        : shown && <OpenQuestion file={shown} onYes={() => open(shown)} onNo={close} />}
    </>
  );
}

async function read(server: Server, file: File): Promise<SeatFile> {
  const { readSeatFile } = await loadSealing();
  const found = readSeatFile(file.size > MOST_BYTES ? "" : await file.text());
  const { room } = found.ticket;
  const look = await lookAt(server, room, [found.ticket]);
  if (look?.held.length) return found;
  throw new Failure(
    "unknown_seat",
    look
      ? `This server has a room ${room}, but does not know that seat in it.`
      : `There is no room ${room} on this server. That seat is on another server, or its room has expired.`,
  );
}

function OpenQuestion({ file, onYes, onNo }: { file: SeatFile; onYes(): void; onNo(): void }) {
  return (
    <Question title="Play this seat here?" yes="Play here" no="Not now" onYes={onYes} onNo={onNo}>
      <p>
        It is <bdi>{file.ticket.name}</bdi>’s, in room {file.ticket.room}.
      </p>
      {file.isChecked && (
        <p>
          <strong>Until now, a terminal has checked the server for this seat. This page cannot</strong>, and a
          host who has changed the server or the page could see your cards. The seat then stays on trust, in a
          terminal too.
        </p>
      )}
      <p>Delete the file afterwards. {file.journal && OLDER_COPY_WARNING}</p>
    </Question>
  );
}
