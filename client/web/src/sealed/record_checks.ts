/** Checks a sealed match's record as far as that is possible without the rules. */

import {
  type Check,
  checkMatch,
  failed,
  type Finding,
  PASSED,
  type Shown,
  unchecked,
} from "@/ending/checks.ts";
import { SEALED_FORMAT, TAKEBACK_FORMAT } from "@/ending/record.ts";
import type { Outcome } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import { Chain, firstHead, isPost, type Post, type Rules } from "./chain.ts";
import { BadPost, hex } from "./encoding.ts";
import type { SealedMatch } from "./match.ts";

/** Checking signatures takes a while, and the page stays in use meanwhile. */
const POSTS_AT_A_TIME = 10;
const ENDING_POSTS = new Map([["resigned", "resign"], ["aborted", "abort"], ["agreed", "offer draw"]]);

interface SealedRecord extends Rules {
  posts: Post[];
  outcome: Outcome;
}

/** What a seat's journal held at one moment. */
export interface OwnPosts {
  posts: Post[];
  /** The record's `journal`. */
  mark: { seat: Seat; mode: "trusting"; length: number; head: string; is_halted?: true };
}

export function ownPostsOf({ journal, chain, settings: { seat }, halted }: SealedMatch): OwnPosts | null {
  const mark = { seat, mode: "trusting", length: chain.posts.length, head: hex(chain.head) } as const;
  return journal && { posts: [...chain.posts], mark: halted ? { ...mark, is_halted: true } : mark };
}

/** `own` is from before the record was asked for, since closing shares may still be coming. Null if unreadable. */
export async function checkSealedRecord(
  fields: Record<string, unknown>,
  shown: Pick<Shown, "seated" | "state"> & { isPlayer: boolean; own: OwnPosts | null },
): Promise<Check[] | null> {
  const { format, game, rules, options, posts, outcome } = fields;
  const isWhole = (format === SEALED_FORMAT || format === TAKEBACK_FORMAT) && typeof game === "string" &&
    Number.isSafeInteger(rules) &&
    options instanceof Object && Array.isArray(posts) && posts.every(isPost) &&
    Array.isArray(Object(outcome).scores);
  if (!isWhole) return null;
  const record = fields as unknown as SealedRecord;
  const ending = checkEnding(record);
  return [
    { claim: "The record has the game and the result that were shown.", ...checkMatch(record, shown) },
    {
      claim: "Each post is signed by its seat, for its place in the match.",
      ...await checkSignatures(record),
    },
    ...shown.isPlayer
      ? [{ claim: "The posts are those in this browser's journal.", ...checkJournal(record, shown.own) }]
      : [],
    ...ending ? [{ claim: "A signed post ended the match.", ...ending }] : [],
  ];
}

async function checkSignatures(record: SealedRecord): Promise<Finding> {
  const chain = new Chain(firstHead(record));
  for (const [index, post] of record.posts.entries()) {
    if (index % POSTS_AT_A_TIME === 0) await new Promise((resolve) => setTimeout(resolve));
    try {
      chain.add(post);
    } catch (error) {
      if (!(error instanceof BadPost)) throw error;
      return failed(`Post ${index + 1} breaks a rule. ${error.message}`);
    }
  }
  return PASSED;
}

function checkJournal({ posts }: SealedRecord, own: OwnPosts | null): Finding {
  if (!own) return unchecked("This browser does not have the seat's journal.");
  const index = own.posts.findIndex(([seat, text], at) => posts[at]?.[0] !== seat || posts[at][1] !== text);
  if (index < 0) return PASSED;
  return failed(
    index < posts.length ? `Post ${index + 1} is another.` : `The record stops before post ${index + 1}.`,
  );
}

/** Null for an ending by the game's own rules, which the page lacks. */
function checkEnding({ posts, outcome: { reason, winner } }: SealedRecord): Finding | null {
  if (reason !== "timeout" && !ENDING_POSTS.has(reason)) return null;
  const [last, before] = posts.filter(([, text]) => !text.startsWith("share ") || /\n(move|open) /.test(text))
    .reverse();
  const text = ENDING_POSTS.get(reason);
  const isBoth = reason !== "agreed" || (before?.[1] === text && before?.[0] !== last?.[0]);
  return last && last[1] === text && last[0] !== winner && isBoth
    ? PASSED
    : unchecked("No post bears this ending out, so it is only the server's claim.");
}
