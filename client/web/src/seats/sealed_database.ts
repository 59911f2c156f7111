/**
 * Sealed seats' journals in IndexedDB. A journal's cover is stored under `[server, seat]`, and each of its
 * posts under `[server, seat, number]`. Every function rejects if the database is blocked, full or silent.
 *
 * A page on plain http has no `navigator.locks`. So the cover names the one tab that may write, and each write
 * checks that in its own transaction. A tab that opens the journal takes it over.
 */

import { basePath } from "@/address.ts";
import { Database, startingWith } from "./database.ts";

const database = new Database({
  name: "duelhall-sealed",
  format: 1,
  store: "journals",
  durability: "strict",
});

/** `cover` is all of a journal but its posts. Nothing here checks what is in either. */
export interface Stored {
  cover: object;
  posts: unknown[];
}

/** Opens the database, which takes a moment the first time. */
export function openJournals(): Promise<void> {
  return database.transact("readonly", () => {});
}

/**
 * Makes `owner` the only tab that may write. `choose` is given what is stored, and returns that, or a journal
 * to take its place. The result is what is stored afterwards.
 */
export async function claimJournal(
  seat: string,
  owner: string,
  choose: (found: Stored | null) => Stored | null,
): Promise<Stored | null> {
  const { chosen } = await database.transact("readwrite", (store) => {
    const result = { chosen: null as Stored | null };
    const request = store.getAll(startingWith(seat));
    request.onsuccess = () => {
      const [cover, ...posts] = request.result;
      const found = request.result.length ? { cover, posts } : null;
      const chosen = result.chosen = choose(found);
      if (!chosen) return;
      if (chosen !== found) store.delete(startingWith(seat));
      put(store, seat, owner, chosen === found ? { cover, posts: [] } : chosen, 0);
    };
    return result;
  });
  return chosen;
}

/** `first` is the number of the first of the posts. Nothing is written unless the result is `written`. */
export async function extendJournal(
  seat: string,
  owner: string,
  changes: Stored,
  first: number,
): Promise<"written" | "taken" | "gone"> {
  const { outcome } = await database.transact("readwrite", (store) => {
    const result = { outcome: "gone" as "written" | "taken" | "gone" };
    const request = store.get([basePath(), seat]);
    request.onsuccess = () => {
      if (request.result) result.outcome = request.result.owner === owner ? "written" : "taken";
      if (result.outcome === "written") put(store, seat, owner, changes, first);
    };
    return result;
  });
  return outcome;
}

/** With an `owner`, it is deleted only if that tab has it. Resolves to whether it is gone. */
export async function deleteJournal(seat: string, owner?: string): Promise<boolean> {
  const { isGone } = await database.transact("readwrite", (store) => {
    const result = { isGone: false };
    const request = store.get([basePath(), seat]);
    request.onsuccess = () => {
      result.isGone = !owner || !request.result || request.result.owner === owner;
      if (result.isGone) store.delete(startingWith(seat));
    };
    return result;
  });
  return isGone;
}

function put(
  store: IDBObjectStore,
  seat: string,
  owner: string,
  { cover, posts }: Stored,
  first: number,
): void {
  store.put({ ...cover, owner }, [basePath(), seat]);
  posts.forEach((post, index) => store.put(post, [basePath(), seat, first + index]));
}
