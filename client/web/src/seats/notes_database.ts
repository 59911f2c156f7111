/**
 * The notes in IndexedDB, which has room for views. Each is stored under `[server, seat, visit, number]`,
 * so no two tabs write one key. Every function rejects if the database is blocked, full or silent.
 */

import { basePath } from "@/address.ts";
import { Database, startingWith } from "./database.ts";
import type { Note, Visit } from "./notes.ts";

const database = new Database({ name: "duelhall-notes", format: 1, store: "notes" });

type Key = [server: string, seat: string, visit: string, number: number];

/** `first` is the number of the first of the notes. */
export function storeNotes(seat: string, visit: string, first: number, notes: Note[]): Promise<void> {
  return database.transact("readwrite", (store) => {
    notes.forEach((note, index) => store.put(note, [basePath(), seat, visit, first + index]));
  });
}

/** By their names, the earliest first. */
export async function loadVisits(seat: string): Promise<Map<string, Visit>> {
  const range = () => startingWith(seat);
  const [keys, notes] = await database.transact(
    "readonly",
    (store) => [store.getAllKeys(range()), store.getAll(range())],
  );
  const visits = new Map<string, unknown[]>();
  for (const [index, [, , name, number]] of (keys?.result as Key[]).entries()) {
    const visit = visits.get(name) ?? [];
    visit[number] = notes?.result[index];
    visits.set(name, visit);
  }
  return visits;
}

/** Deletes the notes of each of this server's seats for which `isUnwanted` is true. */
export function deleteNotes(isUnwanted: (seat: string) => boolean): Promise<void> {
  return database.transact("readwrite", (store) => {
    const request = store.openKeyCursor(startingWith());
    request.onsuccess = () => {
      if (!request.result) return;
      const [server, seat] = request.result.key as Key;
      if (isUnwanted(seat)) store.delete(startingWith(seat));
      request.result.continue([server, seat, []]);
    };
  });
}
