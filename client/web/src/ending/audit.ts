/** When a match has ended: fetches its record, checks it, and makes the file that the player can keep. */

import { practiceCauses } from "@/board/practice.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { loadSealing } from "@/connection/sealing.ts";
import { Session } from "@/connection/session.ts";
import type { RecordFrame } from "@/protocol/frames.ts";
import { saveAs } from "@/ui/download.ts";
import { namesOf } from "@/ui/words.ts";
import { type Check, checkRecord, type Player } from "./checks.ts";
import { fileNameOf, NEWEST_FORMAT, readRecord, recordText } from "./record.ts";

/** The opponent's closing shares only complete a replay, and they may never come. */
const CLOSING_MS = 2_000;
const UNREADABLE: Check = {
  claim: "The record can be read.",
  result: "unchecked",
  reason: "It is incomplete, or newer than this page.",
};

export interface Audit {
  checks: Check[];
  fileName: string;
  isSealed: boolean;
  /** It is practice from a position, which nothing can verify. */
  hasStart: boolean;
  download(): void;
}

/** Rejects with a `Failure` if the server does not hand the record over. */
export async function audit(client: RoomClient): Promise<Audit> {
  if (client.state?.is_sealed) return await auditSealed(client);
  const { fields, seated, state } = await fetchRecord(client);
  const player = client instanceof Session ? await playerOf(client) : null;
  const record = readRecord(fields);
  const hasStart = practiceCauses(client.history).includes("start");
  const shown = { seated, state, names: namesOf(state.players), player, hasStart };
  const fileName = fileNameOf(seated, player?.witness.seat ?? null);
  return {
    checks: record ? checkRecord(record, shown) : [UNREADABLE],
    fileName,
    isSealed: false,
    hasStart,
    download: () => saveAs(fileName, recordText(fields, player?.witness ?? null)),
  };
}

async function auditSealed(client: RoomClient): Promise<Audit> {
  const { checkSealedRecord, ownPostsOf } = await loadSealing();
  const sealed = client instanceof Session ? client.sealed : null;
  await sealed?.poster.finish(CLOSING_MS);
  const own = sealed && ownPostsOf(sealed.match);
  const { fields, seated, state } = await fetchRecord(client);
  const fileName = fileNameOf(seated, seated.seat);
  return {
    checks: await checkSealedRecord(fields, { seated, state, own, isPlayer: sealed !== null }) ??
      [UNREADABLE],
    fileName,
    isSealed: true,
    hasStart: false,
    download: () => saveAs(fileName, recordText(fields, null, own?.mark)),
  };
}

/** With the room as it stands once the record has come. */
async function fetchRecord(client: RoomClient) {
  const { record: fields } = await client.ask<RecordFrame>({ type: "record", format: NEWEST_FORMAT });
  const { seated, state } = client;
  if (!seated || !state) throw new Error("The room has not been entered.");
  return { fields, seated, state };
}

async function playerOf({ ticket, witness }: Session): Promise<Player | null> {
  const { seat, pledges, entropy } = ticket;
  if (seat === null || !pledges) return null;
  const mark = ticket.mode === "ordinary" && { is_fallback: true };
  return { witness: { seat, pledges, ...await witness.notes(ticket), ...mark }, entropy };
}
