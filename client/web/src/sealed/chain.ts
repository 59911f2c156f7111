/** The chain of signed posts, and the values that are hashed from it. */

import { ed25519 } from "@noble/curves/ed25519.js";
import type { Seat } from "@/seats/ticket.ts";
import { ascii, BadPost, hex, readHex, sha256, SIZE } from "./encoding.ts";
import { readPoint } from "./group.ts";
import { type Line, parsePost, type Share } from "./lines.ts";

const SIGNATURE_SIZE = 64;

export type Post = [seat: Seat, text: string, signature: string];

export interface Rules {
  game: string;
  rules: number;
  options: Record<string, string>;
}

export function isPost(value: unknown): value is Post {
  return Array.isArray(value) && value.length === 3 && (value[0] === 0 || value[0] === 1) &&
    typeof value[1] === "string" && typeof value[2] === "string";
}

export function firstHead({ game, rules, options }: Rules): Uint8Array {
  const settings = Object.entries(options).map(([name, value]) => `${name}=${value}`).sort();
  return sha256(ascii(["duelhall sealed 1", game, rules, ...settings].join("\n")));
}

export function nextHead(head: Uint8Array, seat: Seat, text: string): Uint8Array {
  return sha256(head, Uint8Array.of(seat), ascii(text));
}

/** `head` is the one that the post makes. */
export function isSigned(key: Uint8Array, head: Uint8Array, signature: string): boolean {
  try {
    const bytes = readHex(signature, SIGNATURE_SIZE);
    // libsodium refuses a commitment outside the subgroup, and the library here would take one.
    readPoint(bytes.subarray(0, SIZE));
    return ed25519.verify(bytes, head, key, { zip215: false });
  } catch (error) {
    if (error instanceof BadPost) return false;
    throw error;
  }
}

export function lockHash(match: Uint8Array, seat: Seat, salt: Uint8Array, action: string): Uint8Array {
  return sha256(ascii("lock"), match, Uint8Array.of(seat), salt, ascii(action));
}

/** What anyone can follow of a transcript without the game's rules. */
export class Chain {
  readonly posts: Post[] = [];
  /** The head after both hellos. It is empty until then. */
  match: Uint8Array = new Uint8Array();
  private readonly keys: Uint8Array[] = [];
  private readonly firstLinks: Uint8Array[] = [];

  constructor(public head: Uint8Array) {}

  hasHello(seat: Seat): boolean {
    return seat in this.keys;
  }

  hasLink(seat: Seat): boolean {
    return seat in this.firstLinks;
  }

  /** The match code, once the first links are in. */
  get code(): string | null {
    const [first, second] = this.firstLinks;
    return first && second ? hex(sha256(ascii("code"), this.match, sha256(first, second))).slice(0, 8) : null;
  }

  /**
   * Adds the next post. Throws `BadPost` unless it is well formed and its seat has signed it.
   * A signature takes milliseconds to check, so one that `isKnown` to be good is not checked again.
   */
  add(post: Post, { isKnown = false } = {}): [Share[], Line | null] {
    const [seat, text, signature] = post;
    const [shares, line] = parsePost(text);
    if (this.hasHello(seat) === (line?.kind === "hello")) {
      throw new BadPost("A seat's first post is its `hello`, and no other is.");
    }
    const head = nextHead(this.head, seat, text);
    const key = line?.kind === "hello" ? line.key : this.keys[seat] as Uint8Array;
    if (!isKnown && !isSigned(key, head, signature)) {
      throw new BadPost("That post is not signed by its seat, for this place in this match.");
    }
    this.posts.push(post);
    [this.head, this.keys[seat]] = [head, key];
    if (line?.kind === "hello" && this.hasHello(0) && this.hasHello(1)) this.match = head;
    if (line?.kind === "link") this.firstLinks[seat] ??= line.link;
    return [shares, line];
  }
}
