/** When a match has ended: fetches its record, checks it, and makes the file that the player can keep. */

import type { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import type { RecordFrame } from "@/protocol/frames.ts";
import { namesOf } from "@/ui/words.ts";
import { type Check, checkRecord, type Player } from "./checks.ts";
import { fileNameOf, NEWEST_FORMAT, readRecord, recordText } from "./record.ts";

/** Safari reads the address only after the tap has been handled. */
const DOWNLOAD_MS = 60_000;
const UNREADABLE: Check = {
  claim: "The record can be read.",
  result: "unchecked",
  reason: "It is incomplete, or newer than this page.",
};

export interface Audit {
  checks: Check[];
  fileName: string;
  download(): void;
}

/** Rejects with a `Failure` if the server does not hand the record over. */
export async function audit(client: RoomClient): Promise<Audit> {
  const { record: fields } = await client.ask<RecordFrame>({ type: "record", format: NEWEST_FORMAT });
  const { seated, state } = client;
  if (!seated || !state) throw new Error("The room has not been entered.");
  const player = client instanceof Session ? await playerOf(client) : null;
  const record = readRecord(fields);
  const shown = { seated, state, names: namesOf(state.players), player };
  const fileName = fileNameOf(seated, player?.witness.seat ?? null);
  return {
    checks: record ? checkRecord(record, shown) : [UNREADABLE],
    fileName,
    download: () => saveAs(fileName, recordText(fields, player?.witness ?? null)),
  };
}

async function playerOf({ ticket, witness }: Session): Promise<Player | null> {
  const { seat, pledges, entropy } = ticket;
  if (seat === null || !pledges) return null;
  return { witness: { seat, pledges, ...await witness.notes(ticket) }, entropy };
}

function saveAs(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
