/** The grammar of a post. Whether a line is due, and whether its proof holds, is for the referee. */

import { BadPost, readHex, readNumber, SIZE } from "./encoding.ts";
import { readPoint } from "./group.ts";
import { isHandle, isPile } from "./handles.ts";

const MAX_POST_LENGTH = 3600;
const MAX_ACTION_LENGTH = 200;

export interface Share {
  kind: "share";
  handle: string;
  data: Uint8Array;
}

/** Any line but a share. */
export type Line =
  | { kind: "hello"; key: Uint8Array; linkHash: Uint8Array }
  | { kind: "link"; link: Uint8Array; nextHash: Uint8Array }
  | { kind: "fan" | "pick"; pile: string; data: Uint8Array }
  | { kind: "vouch"; pile: string; card: number; ring: Uint8Array }
  | { kind: "ring"; handle: string; ring: Uint8Array }
  | { kind: "move"; action: string }
  | { kind: "lock"; hash: Uint8Array }
  | { kind: "open"; salt: Uint8Array; action: string }
  | { kind: "offer"; what: "draw" | "takeback" }
  | { kind: "withdraw" | "decline" | "resign" | "abort" };

/** A post's shares, and the line after them if there is one. */
export function parsePost(text: string): [Share[], Line | null] {
  if (text.length > MAX_POST_LENGTH || !/^[ -~\n]+$/.test(text)) {
    throw new BadPost(`A post is printable ASCII, of up to ${MAX_POST_LENGTH} characters.`);
  }
  const earlier = text.split("\n").map(parseLine);
  const last = earlier.pop() as Line | Share;
  const shares = earlier.filter((line) => line.kind === "share");
  if (shares.length < earlier.length || (shares.length && !["share", "move", "open"].includes(last.kind))) {
    throw new BadPost("A post is one line, or shares, or shares and then a `move` or an `open`.");
  }
  return last.kind === "share" ? [[...shares, last], null] : [shares, last];
}

/** Whether a text answers a prompt. */
export function isChoice(text: string): boolean {
  return /^(move|lock) /m.test(text);
}

function parseLine(line: string): Line | Share {
  const [kind, ...words] = line.split(" ");
  const [first = "", second = "", third = ""] = words;
  if (kind === "move") return { kind, action: actionOf(words) };
  if (kind === "open") return { kind, salt: readHex(first, SIZE), action: actionOf(words.slice(1)) };
  if (
    words.length === 0 && (kind === "withdraw" || kind === "decline" || kind === "resign" || kind === "abort")
  ) return { kind };
  if (words.length === 1) {
    if (kind === "lock") return { kind, hash: readHex(first, SIZE) };
    if (kind === "offer" && (first === "draw" || first === "takeback")) return { kind, what: first };
  }
  if (words.length === 2) {
    if (kind === "hello") {
      return { kind, key: readPoint(readHex(first, SIZE)).toBytes(), linkHash: readHex(second, SIZE) };
    }
    if (kind === "link") return { kind, link: readHex(first, SIZE), nextHash: readHex(second, SIZE) };
    if ((kind === "fan" || kind === "pick") && isPile(first)) {
      return { kind, pile: first, data: readHex(second) };
    }
    if (kind === "ring" && isHandle(first)) return { kind, handle: first, ring: readHex(second) };
    if (kind === "share" && isHandle(first)) return { kind, handle: first, data: readHex(second) };
  }
  if (words.length === 3 && kind === "vouch" && isPile(first)) {
    return { kind, pile: first, card: readNumber(second), ring: readHex(third) };
  }
  throw new BadPost("A line of that post has no known form.");
}

function actionOf(words: string[]): string {
  const action = words.join(" ");
  if (!words.length || words.includes("") || action.length > MAX_ACTION_LENGTH) {
    throw new BadPost(`An action is words with single spaces, of up to ${MAX_ACTION_LENGTH} characters.`);
  }
  return action;
}
