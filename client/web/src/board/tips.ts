/** The tips that teach a game, and which of them this browser has shown. */

import { load, save } from "@/storage.ts";

export interface Tip {
  /** The kind of decision that it is about. It is stored, so it stays the same when the text changes. */
  id: string;
  /** At most 150 letters, which is four lines on a small phone. */
  text: string;
}

/** It is stored under this name, though a hint is something else: a good move. */
const KEY = "hintsSeen";

function seenKeys(): unknown[] {
  const saved = load(KEY);
  return Array.isArray(saved) ? saved : [];
}

export function firstUnseen(game: string, tips: Tip[]): Tip | undefined {
  const seen = seenKeys();
  return tips.find(({ id }) => !seen.includes(`${game} ${id}`));
}

export function markSeen(game: string, { id }: Tip): void {
  save(KEY, [...new Set([...seenKeys(), `${game} ${id}`])]);
}

export function forgetSeen(): void {
  save(KEY, []);
}
