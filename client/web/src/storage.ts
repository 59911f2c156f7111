/** The browser's storage. Where that is blocked or full, values last as long as the page. */

import { basePath } from "@/address.ts";

const unsaved = new Map<string, string>();

/** Two servers can share an origin, under different sub-paths. */
function fullKey(key: string): string {
  return `duelhall:${basePath()}:${key}`;
}

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Undefined if there is no such value, or if it is damaged. */
export function load(key: string): unknown {
  const text = unsaved.get(key);
  return text === undefined ? loadSaved(key) : JSON.parse(text);
}

/** What a later visit would find. */
export function loadSaved(key: string): unknown {
  return attempt((storage) => JSON.parse(storage.getItem(fullKey(key)) ?? ""));
}

/** Returns whether the value will outlast the page. */
export function save(key: string, value: unknown): boolean {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(fullKey(key), text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/** Whether this browser seems able to keep a sealed match, which it alone will have the secret of. */
export function canKeepSecrets(): boolean {
  const canSave = save("probe", true);
  remove("probe");
  return canSave && attempt(() => Boolean(indexedDB)) === true;
}

export function remove(key: string): void {
  unsaved.delete(key);
  attempt((storage) => storage.removeItem(fullKey(key)));
}

export function keysStartingWith(start: string): string[] {
  const prefix = fullKey("");
  const saved = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
  const keys = new Set([...saved.map((key) => key.slice(prefix.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}
