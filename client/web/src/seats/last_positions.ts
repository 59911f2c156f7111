/** What each seat was last shown, in IndexedDB. It is only ever drawn: nothing is played from it. */

import { basePath } from "@/address.ts";
import type { Chat, Event, Seated, State } from "@/protocol/frames.ts";
import { Database, startingWith } from "./database.ts";
import { savedSeats, seatId } from "./saved_seats.ts";
import type { Ticket } from "./ticket.ts";

const FORMAT = 1;
const MOST_KEPT = 100;

const database = new Database({ name: "duelhall-positions", format: 1, store: "positions" });

export interface Shown {
  seated: Seated;
  state: State;
  history: Event[];
  chat: Chat[];
  /** The chat of the matches that this is a rematch of. */
  earlierChat: Chat[];
}

export interface LastPosition extends Shown {
  format: typeof FORMAT;
  /** Milliseconds since 1970. */
  seenAt: number;
}

/** Null if there is none, or it cannot be read. */
export async function loadLastPosition(ticket: Ticket): Promise<LastPosition | null> {
  const key = [basePath(), seatId(ticket)];
  const found = await database.transact("readonly", (store) => store.get(key))
    .then(({ result }) => result, () => null);
  const { format, seated, state, history, chat, earlierChat, seenAt } = Object(found);
  const isWhole = format === FORMAT && typeof seated?.game === "string" && Number.isFinite(seenAt) &&
    [state?.players, history, chat, earlierChat].every(Array.isArray);
  return isWhole ? found : null;
}

/** It never rejects. */
export async function forgetLastPosition(ticket: Ticket): Promise<void> {
  await database.transact("readwrite", (store) => store.delete([basePath(), seatId(ticket)])).catch(() => {});
}

/** Saves one seat's position as it changes. A failure to save is no reason to stop a match. */
export class PositionKeeper {
  private last: Shown | null = null;
  private unsaved: LastPosition | null = null;
  private isSaving = false;
  private hasSaved = false;

  constructor(private readonly ticket: Ticket) {}

  keep(shown: Shown): void {
    const { last } = this;
    if (last?.state === shown.state && last.chat === shown.chat && last.earlierChat === shown.earlierChat) {
      return;
    }
    this.last = shown;
    const { state: { seal, ...state } } = shown;
    // The history has the events already, and drawing a sealed match needs none of its posts.
    const lean = { ...state, events: [], ...seal && { seal: { ...seal, posts: [] } } };
    this.unsaved = { ...shown, state: lean, format: FORMAT, seenAt: Date.now() };
    if (!this.isSaving) this.save();
  }

  /** For a seat whose cards this browser must no longer know. */
  forget(): void {
    if (this.last) forgetLastPosition(this.ticket);
    this.last = this.unsaved = null;
  }

  private async save(): Promise<void> {
    this.isSaving = true;
    while (this.unsaved) {
      const [position, isFirst] = [this.unsaved, !this.hasSaved];
      [this.unsaved, this.hasSaved] = [null, true];
      await database.transact("readwrite", (store) => {
        store.put(position, [basePath(), seatId(this.ticket)]);
        if (isFirst) dropOldPositions(store);
      }).catch(() => {});
    }
    this.isSaving = false;
  }
}

function dropOldPositions(store: IDBObjectStore): void {
  const request = store.getAllKeys(startingWith());
  request.onsuccess = () => {
    const kept = new Set(savedSeats().slice(0, MOST_KEPT).map(({ ticket }) => seatId(ticket)));
    for (const key of request.result as string[][]) if (!kept.has(key[1] ?? "")) store.delete(key);
  };
}
