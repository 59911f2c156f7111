/** What this browser remembers of its player. */

import { load, save } from "@/storage.ts";

export type Theme = "auto" | "light" | "dark";

interface Preferences {
  name: string;
  theme: Theme;
  hasSound: boolean;
  /** Whether a newcomer's tips are shown. It is stored under this name. */
  hasHints: boolean;
}

const DEFAULTS: Preferences = { name: "", theme: "auto", hasSound: true, hasHints: true };

export function preference<K extends keyof Preferences>(key: K): Preferences[K] {
  const saved = load(key);
  return typeof saved === typeof DEFAULTS[key] ? saved as Preferences[K] : DEFAULTS[key];
}

export function setPreference<K extends keyof Preferences>(key: K, value: Preferences[K]): void {
  save(key, value);
}
