/** A witness's notes, and how those of several visits become one account of a match. */

import type { Attempt, Sighting, Testimony } from "@/protocol/record.ts";

export type Doubt = "rewound" | "moved" | "damaged" | "unsaved" | "pledged-elsewhere";
export type TakebackNote = `takeback ${number} for seat ${number} at prompt ${number}`;
export type Notes = Required<Omit<Testimony, "seat" | "pledges" | "is_fallback">>;

/** The kinds are the lists in a record's `witness`. */
export type Note =
  | ["seen", Sighting]
  | ["sent" | "refused", Attempt]
  | ["asked", string]
  | ["doubts", Doubt];

/** One visit's notes, each at the index of its number. Anything that is not a note has been lost. */
export type Visit = readonly unknown[];

/** What is noted as `asked` before a takeback is asked for or agreed to. */
export function takebackNote(earlierTakebacks: number, asker: number, prompt: number): TakebackNote {
  return `takeback ${earlierTakebacks + 1} for seat ${asker} at prompt ${prompt}`;
}

export function isNote(found: unknown): found is Note {
  if (!Array.isArray(found)) return false;
  const [kind, note] = found;
  if (kind === "asked" || kind === "doubts") return typeof note === "string";
  if (kind === "sent" || kind === "refused") {
    return Number.isInteger(note?.prompt) && typeof note.action === "string";
  }
  return kind === "seen" && [note?.version, note?.answered].every(Number.isInteger) &&
    [note.view, note.prompt, note.outcome].every((part) => typeof part === "object");
}

/** Whether a note can only ever clear the server, so that it is safe to keep without those before it. */
export function onlyExcuses([kind]: Note): boolean {
  return kind !== "seen" && kind !== "refused";
}

/** `visits` are in the order in which they held the seat. `others` are notes that only excuse. */
export function mergeNotes(visits: readonly Visit[], others: readonly Note[]): Notes {
  const sound = visits.map(soundNotes);
  let all = [...sound.flat(), ...others];
  if (hasUnplacedRewind(all)) {
    // Any earlier move may have been lost, and made again by another copy of the seat. So the earlier visits
    // prove no move, and with this mark `duelhall verify` holds the server to none of the views.
    const earlier = sound.slice(0, -1).flat().map(withoutProof);
    all = [...earlier, ...sound.at(-1) ?? [], ...others, ["doubts", "damaged"]];
  }
  const notes: Notes = { seen: [], sent: [], refused: [], asked: [], doubts: [] };
  const known = new Set<string>();
  for (const [kind, note] of all) {
    const key = kind === "seen" ? null : JSON.stringify([kind, note]);
    if (key === null || !known.has(key)) (notes[kind] as unknown[]).push(note);
    if (key !== null) known.add(key);
  }
  return notes;
}

/** How far back the server went is known only from the next sighting, and only if the seat was held. */
function hasUnplacedRewind(notes: Note[]): boolean {
  return notes.some(([kind, note], index) => {
    const next = notes[index + 1];
    return kind === "doubts" && note === "rewound" && !(next?.[0] === "seen" && next[1].since === "rewound");
  });
}

function withoutProof(note: Note): Note {
  return note[0] === "seen" ? ["seen", { ...note[1], since: "resumed" }] : note;
}

/** A lost note may be a request that took effect much later, so after one the visit proves no more. */
function soundNotes(visit: Visit): Note[] {
  const notes: Note[] = [];
  let isWhole = true;
  for (const note of visit) {
    if (!isNote(note)) isWhole = false;
    else if (isWhole) notes.push(note);
    else if (note[0] !== "refused") notes.push(withoutProof(note));
  }
  return isWhole ? notes : [...notes, ["doubts", "damaged"]];
}
