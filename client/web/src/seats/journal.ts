/**
 * Keeps one seat's notes. A visit is the time for which one tab holds the seat, and has notes of its own.
 *
 * They go to IndexedDB in order, so what is stored of a visit is always its beginning. That takes a moment,
 * which a closing tab may not have. So until then, what the player sent is also in localStorage.
 */

import { randomHex } from "@/random.ts";
import { keysStartingWith, load, remove, save } from "@/storage.ts";
import { isNote, mergeNotes, type Note, type Notes, onlyExcuses, type Visit } from "./notes.ts";
import { deleteNotes, loadVisits, storeNotes } from "./notes_database.ts";
import { savedSeats, seatId } from "./saved_seats.ts";

const PREFIX = "notes:";
const FORMAT = 1;
/** Without IndexedDB they pile up, and localStorage must keep its room for seats. */
const MOST_UNSTORED_NOTES = 200;
const MOST_SEATS_WITH_NOTES = 100;

/** Where the match stood when the seat was last held. It is in localStorage, so no visit waits for it. */
export interface Place {
  version: number;
  answered: number;
  /** How many events the history had, and a checksum of their words. */
  events: number;
  checksum: number;
}

interface SavedPlace extends Place {
  format: typeof FORMAT;
  /** When its visit began, in milliseconds since 1970. */
  began: number;
}

export class Journal {
  private readonly notes: Note[] = [];
  private readonly hadNotes: boolean;
  private visit: { name: string; began: number } | null = null;
  private stored = 0;
  private isStoring = false;
  private hasFailed = false;

  constructor(private readonly seat: string) {
    this.hadNotes = this.loadPlace() !== null;
  }

  loadPlace(): SavedPlace | null {
    const place = load(`${PREFIX}${this.seat}:place`) as SavedPlace | undefined;
    return place?.format === FORMAT && Number.isSafeInteger(place.began) ? place : null;
  }

  savePlace(place: Place): void {
    save(`${PREFIX}${this.seat}:place`, { format: FORMAT, began: this.thisVisit().began, ...place });
  }

  add(note: Note): void {
    this.notes.push(note);
    if (onlyExcuses(note)) this.saveUnstored();
    this.store();
  }

  /** The notes of every visit, other tabs' included. It never rejects. */
  async read(others: Note[]): Promise<Notes> {
    const { name } = this.thisVisit();
    // These are read first, because another tab removes them once they are in the database.
    const unstored = keysStartingWith(unstoredKey(this.seat, ""))
      .filter((key) => key !== unstoredKey(this.seat, name)).flatMap(loadUnstored);
    const stored = await loadVisits(this.seat).catch(() => {
      if (this.hadNotes) unstored.push(["doubts", "damaged"]);
      return new Map<string, Visit>();
    });
    stored.delete(name);
    return mergeNotes([...stored.values(), this.notes], [...unstored, ...others]);
  }

  /** Visits are ordered by their names, even if the device's clock has been set back. */
  private thisVisit(): { name: string; began: number } {
    if (this.visit) return this.visit;
    const began = Math.max(Date.now(), (this.loadPlace()?.began ?? 0) + 1);
    return this.visit = { name: `${String(began).padStart(15, "0")}-${randomHex(4)}`, began };
  }

  private async store(): Promise<void> {
    if (this.isStoring) return;
    this.isStoring = true;
    do {
      const notes = this.notes.slice(this.stored);
      // After a failure, the next note brings another try for all of them.
      this.hasFailed = await storeNotes(this.seat, this.thisVisit().name, this.stored, notes)
        .then(() => false, () => true);
      if (!this.hasFailed) this.stored += notes.length;
      this.saveUnstored();
    } while (!this.hasFailed && this.stored < this.notes.length);
    this.isStoring = false;
  }

  private saveUnstored(): void {
    const all = this.notes.slice(this.stored).filter(onlyExcuses);
    const moves = all.filter(([kind]) => kind === "sent").slice(-MOST_UNSTORED_NOTES);
    const notes = [...moves, ...all.filter(([kind]) => kind !== "sent")];
    if (this.hasFailed) notes.push(["doubts", "unsaved"]);
    const key = unstoredKey(this.seat, this.thisVisit().name);
    if (notes.length) save(key, { format: FORMAT, notes });
    else remove(key);
  }
}

function unstoredKey(seat: string, visit: string): string {
  return `${PREFIX}${seat}:unstored:${visit}`;
}

function loadUnstored(key: string): Note[] {
  const { format, notes } = (load(key) ?? {}) as { format?: number; notes?: unknown };
  const isWhole = format === FORMAT && Array.isArray(notes) && notes.every(isNote);
  return isWhole ? notes.filter(onlyExcuses) : [["doubts", "damaged"]];
}

/** Notes a doubt about a seat that no tab need be holding. */
export function saveDoubt(seat: string, doubt: "moved"): void {
  save(unstoredKey(seat, doubt), { format: FORMAT, notes: [["doubts", doubt]] });
}

/** It never rejects: notes that cannot be deleted now are found again by the next `dropOldNotes`. */
export async function dropNotes(isUnwanted: (seat: string) => boolean): Promise<void> {
  for (const key of keysStartingWith(PREFIX)) {
    if (isUnwanted(key.split(":").slice(1, 3).join(":"))) remove(key);
  }
  await deleteNotes(isUnwanted).catch(() => {});
}

/** Keeps the notes of `inUse`, and of the latest saved seats. Unfinished matches come first. */
export function dropOldNotes(inUse: string): Promise<void> {
  let kept: Set<string> | undefined;
  const findKept = () => {
    const seats = savedSeats();
    const inOrder = [false, true].flatMap((isOver) =>
      seats.filter(({ progress }) => (progress?.status === "over") === isOver)
    );
    return new Set([inUse, ...inOrder.slice(0, MOST_SEATS_WITH_NOTES).map(({ ticket }) => seatId(ticket))]);
  };
  // The seats are read again before each deletion, since another tab may have just taken one.
  return dropNotes((seat) => !kept?.has(seat) && !(kept = findKept()).has(seat));
}
