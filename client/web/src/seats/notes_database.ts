/**
 * The notes in IndexedDB, which has room for views. Each is stored under `[server, seat, visit, number]`,
 * so no two tabs write one key. Every function rejects if the database is blocked, full or silent.
 */

import { basePath } from "@/address.ts";
import type { Note, Visit } from "./notes.ts";

const NAME = "duelhall-notes";
const FORMAT = 1;
const STORE = "notes";
/** Safari has left `open` unanswered for ever, and then answered a second one. */
const OPEN_MS = 3_000;
const TRANSACTION_MS = 20_000;

type Key = [server: string, seat: string, visit: string, number: number];

let connection: Promise<IDBDatabase> | null = null;

function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("IndexedDB does not answer.")), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A newer page in another tab cannot upgrade the database while this one has it open.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/** Resolves to what `work` returned, once the transaction has been committed. */
async function transact<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => T): Promise<T> {
  const attempt = async () => {
    try {
      const transaction = (await (connection ??= within(OPEN_MS, open()))).transaction(STORE, mode);
      const result = work(transaction.objectStore(STORE));
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      await within(TRANSACTION_MS, committed);
      return result;
    } catch (error) {
      connection?.then((database) => database.close(), () => {});
      connection = null;
      throw error;
    }
  };
  // A phone closes the connection of a page in the background. All the work here is safe to repeat.
  return await attempt().catch(attempt);
}

/** An array sorts after every string. */
function startingWith(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound([basePath(), ...start], [basePath(), ...start, []]);
}

/** `first` is the number of the first of the notes. */
export function storeNotes(seat: string, visit: string, first: number, notes: Note[]): Promise<void> {
  return transact("readwrite", (store) => {
    notes.forEach((note, index) => store.put(note, [basePath(), seat, visit, first + index]));
  });
}

/** By their names, the earliest first. */
export async function loadVisits(seat: string): Promise<Map<string, Visit>> {
  const range = () => startingWith(seat);
  const [keys, notes] = await transact(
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
  return transact("readwrite", (store) => {
    const request = store.openKeyCursor(startingWith());
    request.onsuccess = () => {
      if (!request.result) return;
      const [server, seat] = request.result.key as Key;
      if (isUnwanted(seat)) store.delete(startingWith(seat));
      request.result.continue([server, seat, []]);
    };
  });
}
