/** The tips that teach a game, and which of them this browser has shown. */

import { load, save } from "@/storage.ts";

export interface Lesson {
  /** The kind of decision that it is about. It is stored, so it stays the same when the text changes. */
  id: string;
  /** At most 150 letters, which is four lines on a small phone. */
  text: string;
}

const KEY = "hintsSeen";

function seenKeys(): unknown[] {
  const saved = load(KEY);
  return Array.isArray(saved) ? saved : [];
}

export function firstUnseen(game: string, lessons: Lesson[]): Lesson | undefined {
  const seen = seenKeys();
  return lessons.find(({ id }) => !seen.includes(`${game} ${id}`));
}

export function markSeen(game: string, { id }: Lesson): void {
  save(KEY, [...new Set([...seenKeys(), `${game} ${id}`])]);
}

export function forgetSeen(): void {
  save(KEY, []);
}
