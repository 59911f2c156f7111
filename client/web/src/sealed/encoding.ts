/** Bytes and numbers as a post writes them. Each has one spelling, and any other is refused. */

import { sha256 as hash } from "@noble/hashes/sha2.js";
import { concatBytes, hexToBytes } from "@noble/hashes/utils.js";

export { bytesToHex as hex, concatBytes as joined, utf8ToBytes as ascii } from "@noble/hashes/utils.js";

/** The bytes in a hash, a link, a salt, a point or a scalar. */
export const SIZE = 32;

/** A post that breaks a rule of sealed matches. Its message never quotes the post. */
export class BadPost extends Error {
  override name = "BadPost";
}

export function sha256(...parts: Uint8Array[]): Uint8Array {
  return hash(concatBytes(...parts));
}

export function readHex(text: string, size?: number): Uint8Array {
  if (!/^(?:[0-9a-f]{2})+$/.test(text)) throw new BadPost("Bytes are written in lower-case hex.");
  const bytes = hexToBytes(text);
  return size === undefined ? bytes : ofSize(bytes, size);
}

export function readNumber(text: string): number {
  if (!/^(?:0|[1-9][0-9]{0,5})$/.test(text)) {
    throw new BadPost("A number is written in decimal, with no leading zero.");
  }
  return Number(text);
}

/** Cuts the data into exactly `count` points or scalars. */
export function split(data: Uint8Array, count: number): Uint8Array[] {
  ofSize(data, count * SIZE);
  return range(count).map((index) => data.subarray(index * SIZE, (index + 1) * SIZE));
}

export function range(count: number): number[] {
  return [...Array(count).keys()];
}

/** For an index that came from a post or from the server. */
export function itemOf<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new BadPost("That names a card, a slot or a lock that is not there.");
  return item;
}

function ofSize(data: Uint8Array, size: number): Uint8Array {
  if (data.length !== size) throw new BadPost(`A value that should have ${size} bytes has ${data.length}.`);
  return data;
}
