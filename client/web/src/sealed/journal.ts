/** A sealed seat's secret, with every post that it has accepted and the text that it has yet to see stored. */

import { Failure } from "@/connection/failure.ts";
import { randomHex } from "@/random.ts";
import { claimJournal, deleteJournal, extendJournal, type Stored } from "@/seats/sealed_database.ts";
import type { Seat } from "@/seats/ticket.ts";
import { isPost, type Post, type Rules } from "./chain.ts";
import { SIZE } from "./encoding.ts";
import type { Choice } from "./player.ts";

const FORMAT = 1;
/** Signed again after the other seat's post, each of these would answer a position that was not meant. */
const DROPPED_IF_OVERTAKEN = /^(offer |withdraw|decline|abort)/;

const LOST = "This sealed match's secret is not in this browser. " +
  "The seat was begun or moved elsewhere, or the browser has deleted what it had stored.";
export const DAMAGED =
  "This sealed match's journal, which this browser keeps, is damaged or newer than this page.";
export const UNWRITABLE =
  "This browser cannot save the sealed match's journal. Its storage is full or blocked.";
const CONFLICTING =
  "This browser has another journal of that seat, or a damaged one, and the file may be older. " +
  "Playing from an older one would let the host use cards that are known, so nothing is changed.";

/** Which seat of which match a journal is for. */
export interface Settings extends Rules {
  room: string;
  seat: Seat;
}

/** It is also what an exported seat carries, so the terminal has the same fields. */
export interface Content extends Settings {
  format: typeof FORMAT;
  secret: string;
  posts: Post[];
  /** A text that the server may have read, and that is not among the `posts`. No other may be signed. */
  outstanding: string | null;
  /** Each lock's action, in order, the outstanding one included. */
  locks: Choice[];
}

export function newContent(settings: Settings, secret = randomHex(SIZE)): Content {
  return { ...settings, format: FORMAT, secret, posts: [], outstanding: null, locks: [] };
}

/** Null unless it is whole, and of this format. */
export function readContent(found: unknown): Content | null {
  const { format, room, seat, game, rules, options, secret, posts, outstanding, locks } = Object(found);
  const areStrings = (values: unknown) =>
    Array.isArray(values) && values.every((each) => typeof each === "string");
  const isLock = (lock: unknown) => Array.isArray(lock) && typeof lock[0] === "string" && areStrings(lock[1]);
  const isWhole = format === FORMAT && areStrings([room, game, secret]) && /^[0-9a-f]{64}$/.test(secret) &&
    (seat === 0 || seat === 1) && Number.isSafeInteger(rules) && options instanceof Object &&
    areStrings(Object.values(options)) && Array.isArray(posts) && posts.every(isPost) &&
    (outstanding === null || typeof outstanding === "string") && Array.isArray(locks) && locks.every(isLock);
  return isWhole ? { format, room, seat, game, rules, options, secret, posts, outstanding, locks } : null;
}

function outstandingAfter(text: string | null, seat: Seat, [author]: Post): string | null {
  return author === seat || DROPPED_IF_OVERTAKEN.test(text ?? "") ? null : text;
}

/** Whether one journal can have grown from the other, and so has signed nothing in place of its texts. */
export function follows(later: Content, earlier: Content): boolean {
  const beginsWith = (whole: unknown[], start: unknown[]) =>
    JSON.stringify(whole.slice(0, start.length)) === JSON.stringify(start);
  const isGrown = beginsWith(later.posts, earlier.posts) && beginsWith(later.locks, earlier.locks);
  if (later.secret !== earlier.secret || !isGrown) return false;
  let text = earlier.outstanding;
  for (const post of later.posts.slice(earlier.posts.length)) {
    if (post[0] === earlier.seat && text !== null && text !== post[1]) return false;
    text = outstandingAfter(text, earlier.seat, post);
  }
  return text === null || text === later.outstanding;
}

/** The cover counts the posts, so that a journal which has lost some is not taken for an earlier one. */
function toStored({ posts, ...cover }: Content, first = 0): Stored {
  return { cover: { ...cover, length: posts.length }, posts: posts.slice(first) };
}

function fromStored({ cover, posts }: Stored): Content | null {
  return Object(cover).length === posts.length ? readContent({ ...cover, posts }) : null;
}

function unwritable(): never {
  throw new Failure("halted", UNWRITABLE);
}

function openElsewhere(): Failure {
  return new Failure("replaced", "This sealed seat is open in another tab.");
}

/** Changes are made in memory, and reach the disk with `sync`. What rejects here does so with a `Failure`. */
export class Journal {
  private writing: Promise<void> = Promise.resolve();
  private storedPosts: number;
  private isSynced = true;
  private hasEnded = false;

  constructor(readonly content: Content, private readonly id: string, private readonly owner: string) {
    this.storedPosts = content.posts.length;
  }

  /** Takes the journal over from any other tab. If there is none, it begins one for `settings`, if given. */
  static async open(id: string, settings: Settings | null): Promise<Journal> {
    const [owner, fresh] = [randomHex(8), settings && toStored(newContent(settings))];
    const stored = await claimJournal(id, owner, (found) => found ?? fresh).catch(unwritable);
    const content = stored && fromStored(stored);
    if (!content) throw new Failure("halted", stored ? DAMAGED : LOST);
    return new Journal(content, id, owner);
  }

  /** Stores a journal that came in a file. It replaces only one that it has grown from. */
  static async adopt(id: string, given: Content): Promise<void> {
    let isRefused = false;
    const choose = (found: Stored | null) => {
      const own = found && fromStored(found);
      if (!found || (own && follows(given, own))) return toStored(given);
      isRefused = !(own && follows(own, given));
      return found;
    };
    await claimJournal(id, randomHex(8), choose).catch(unwritable);
    if (isRefused) throw new Failure("bad_file", CONFLICTING);
  }

  addPost(post: Post): void {
    const { content } = this;
    content.posts.push(post);
    content.outstanding = outstandingAfter(content.outstanding, content.seat, post);
    this.isSynced = false;
  }

  addText(text: string, lock?: Choice): void {
    if (this.content.outstanding !== null) throw new Error("Another text is outstanding.");
    this.content.outstanding = text;
    if (lock) this.content.locks.push(lock);
    this.isSynced = false;
  }

  /** The transcript has ended the match, which frees the seat from a text that it did not reach. */
  noteTheEnd(): void {
    if (!this.hasEnded) this.content.outstanding = null;
    this.hasEnded = true;
  }

  /** Await it before sending anything. Once it has rejected, it always does. */
  sync(): Promise<void> {
    return this.writing = this.writing.then(() => this.write());
  }

  /** Syncs even if nothing has changed, to find out that no other tab has taken the journal. */
  confirm(): Promise<void> {
    this.isSynced = false;
    return this.sync();
  }

  /** Nothing can be synced afterwards. */
  async delete(): Promise<void> {
    const deleted = deleteJournal(this.id, this.owner).catch(unwritable);
    this.writing = deleted.then(() => Promise.reject(new Failure("halted", LOST)));
    this.writing.catch(() => {});
    if (!await deleted) throw openElsewhere();
  }

  private async write(): Promise<void> {
    if (this.isSynced) return;
    const [first, changes] = [this.storedPosts, structuredClone(toStored(this.content, this.storedPosts))];
    [this.isSynced, this.storedPosts] = [true, this.content.posts.length];
    const outcome = await extendJournal(this.id, this.owner, changes, first).catch(unwritable);
    if (outcome !== "written") throw outcome === "taken" ? openElsewhere() : new Failure("halted", LOST);
  }
}
