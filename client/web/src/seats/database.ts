/** One store in IndexedDB. Its keys are arrays that begin with the server's path. */

import { basePath } from "@/address.ts";

/** Safari has left `open` unanswered for ever, and then answered a second one. */
const OPEN_MS = 3_000;
const TRANSACTION_MS = 20_000;

interface Layout {
  name: string;
  format: number;
  store: string;
  /** With `strict`, a transaction is on the disk when it is reported as committed. */
  durability?: IDBTransactionDurability;
}

export class Database {
  private connection: Promise<IDBDatabase> | null = null;

  constructor(private readonly layout: Layout) {}

  /**
   * Resolves to what `work` returned, once the transaction has been committed. Rejects if the database is
   * blocked, full or silent. The work must be safe to repeat.
   */
  async transact<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => T): Promise<T> {
    // A phone closes the connection of a page in the background.
    return await this.attempt(mode, work).catch(() => this.attempt(mode, work));
  }

  private async attempt<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => T): Promise<T> {
    const { store, durability } = this.layout;
    try {
      const database = await (this.connection ??= within(OPEN_MS, this.open()));
      const transaction = database.transaction(store, mode, { durability });
      const result = work(transaction.objectStore(store));
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      await within(TRANSACTION_MS, committed);
      return result;
    } catch (error) {
      this.connection?.then((database) => database.close(), () => {});
      this.connection = null;
      throw error;
    }
  }

  private open(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.layout.name, this.layout.format);
      request.onupgradeneeded = () => request.result.createObjectStore(this.layout.store);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        // A newer page in another tab cannot upgrade the database while this one has it open.
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }
}

/** An array sorts after every string and number. */
export function startingWith(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound([basePath(), ...start], [basePath(), ...start, []]);
}

function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("IndexedDB does not answer.")), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
