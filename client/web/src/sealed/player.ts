/**
 * One seat's side of a transcript: the cards that it can read, and the texts that it posts.
 *
 * It decides nothing. What is due comes from the server's `Seal`. It throws `BadPost` at one that makes no sense.
 */

import type { Prompt, Seal, SealedDeck } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import { type Chain, lockHash, nextHead, type Post } from "./chain.ts";
import { BadPost, hex, itemOf, range, readNumber, split } from "./encoding.ts";
import { type Point, readPoint, scalarBytes } from "./group.ts";
import { pileOf } from "./handles.ts";
import { DeckSecret, type Secret } from "./secret.ts";

/** More of a holder's shares would not fit in a post. */
const SHARES_IN_A_POST = 12;

export interface Card {
  id: string;
  name: string;
}

/** An action, and the seat's hidden cards that it will show. */
export type Choice = [action: string, handles: string[]];

export class Player {
  /** The seat has offered a draw since the last move or lock. It may then accept one, but not offer one. */
  hasOffered = false;
  private readonly made = { link: 0, lock: 0, open: 0 };
  private readonly halves = { fan: new Map<string, Uint8Array>(), pick: new Map<string, Uint8Array>() };
  private readonly sharesReceived = new Map<string, Uint8Array>();
  private readonly cards = new Map<string, Card | null>();
  private readonly deckSecrets = new Map<string, DeckSecret>();
  private signed: { head: string; post: Post } | null = null;

  constructor(private readonly secret: Secret, readonly seat: Seat, private readonly chain: Chain) {}

  /** Adds the next post to the chain, and checks no more than that does. */
  follow(post: Post, { isKnown = false } = {}): void {
    const [seat, text, signature] = post;
    const isOwn = this.signed?.head === hex(nextHead(this.chain.head, seat, text)) &&
      this.signed.post[2] === signature;
    const [shares, line] = this.chain.add(post, { isKnown: isKnown || isOwn });
    if ((line?.kind === "fan" || line?.kind === "pick") && !this.halves[line.kind].has(line.pile)) {
      this.halves[line.kind].set(line.pile, line.data);
    }
    if (line?.kind === "move" || line?.kind === "lock") this.hasOffered = false;
    if (line?.kind === "offer" && line.what === "draw" && seat === this.seat) this.hasOffered = true;
    if (seat !== this.seat) shares.forEach(({ handle, data }) => this.sharesReceived.set(handle, data));
    else if (line?.kind === "link" || line?.kind === "lock" || line?.kind === "open") this.made[line.kind]++;
  }

  /** Signs the text as the next post of the chain. */
  sign(text: string): Post {
    const head = nextHead(this.chain.head, this.seat, text);
    if (this.signed?.head !== hex(head)) {
      this.signed = { head: hex(head), post: [this.seat, text, this.secret.sign(head)] };
    }
    return this.signed.post;
  }

  /** Null until the other seat has posted its share, and for a card that the holder has spoiled. */
  card(seal: Seal, handle: string): Card | null {
    const share = this.sharesReceived.get(handle);
    if (share && !this.cards.has(handle)) this.cards.set(handle, this.read(seal, handle, share));
    return this.cards.get(handle) ?? null;
  }

  /** `locks` are all of the seat's, perhaps with one more that is not in the transcript yet. */
  locksOfThisRound(seal: Seal, locks: readonly Choice[]): Choice[] {
    return locks.slice(this.made.lock - seal.locks[this.seat], this.made.lock);
  }

  /** Of the actions that the seat might have, those that it has. `taken` are its locks in this round. */
  openChoices(seal: Seal, prompt: Prompt, taken: readonly Choice[]): Choice[] {
    const needs = new Map(Object.entries(prompt.needs ?? {}));
    const spent = taken.flatMap(([, handles]) => handles);
    const hand = this.secret.inPlayingOrder(seal.yours).filter((handle) => !spent.includes(handle));
    return prompt.actions.flatMap((action): Choice[] => {
      const handles: string[] = [];
      for (const needed of needs.get(action) ?? []) {
        const handle = hand.find((each) => !handles.includes(each) && this.card(seal, each)?.id === needed);
        if (!handle) return [];
        handles.push(handle);
      }
      return taken.some(([locked]) => locked === action) ? [] : [[action, handles]];
    });
  }

  move(seal: Seal, [action, handles]: Choice): string {
    return [...this.shares(seal, handles), `move ${action}`].join("\n");
  }

  lock([action]: Choice): string {
    return `lock ${hex(lockHash(this.chain.match, this.seat, this.secret.salt(this.made.lock), action))}`;
  }

  /** What the seat posts unasked, if anything. `locks` are all that it has made in the match. */
  nextText(seal: Seal, locks: readonly Choice[]): string | null {
    if (seal.is_over) return this.shares(seal, seal.yours.slice(0, SHARES_IN_A_POST)).join("\n") || null;
    if (seal.duties[0] === undefined) return null;
    const { secret, made } = this;
    const [duty, name = "", card = ""] = seal.duties[0].split(" ");
    switch (duty) {
      case "hello":
        return `hello ${hex(secret.publicKey)} ${hex(secret.linkHash(0))}`;
      case "link":
        return `link ${hex(secret.link(made.link))} ${hex(secret.linkHash(made.link + 1))}`;
      case "open": {
        const [action, handles] = itemOf(locks, made.open);
        return [...this.shares(seal, handles), `open ${hex(secret.salt(made.open))} ${action}`].join("\n");
      }
      case "fan":
        return `fan ${name} ${hex(this.half(seal, name).fan())}`;
      case "pick":
        return `pick ${name} ${hex(this.half(seal, name).pick())}`;
      case "vouch":
        return `vouch ${name} ${card} ${hex(this.half(seal, name).vouch(readNumber(card)))}`;
      case "ring": {
        const { cards, used } = deckOf(seal, pileOf(name));
        const unused = range(cards.length).filter((position) => !used.includes(position));
        return `ring ${name} ${hex(this.half(seal, pileOf(name)).ring(slotOf(seal, name), unused))}`;
      }
      case "share": {
        const due = seal.duties.flatMap((each) => each.match(/^share (.*)/)?.[1] ?? []);
        return this.shares(seal, due.slice(0, SHARES_IN_A_POST)).join("\n");
      }
    }
    throw new BadPost("This page does not know that duty.");
  }

  /** A deck's vouches are a long run of slow posts, so the next is made while the server checks this one. */
  workAhead(seal: Seal): void {
    const [duty, pile = "", card = ""] = seal.duties[1]?.split(" ") ?? [];
    if (duty === "vouch") this.half(seal, pile).vouch(readNumber(card));
  }

  private read(seal: Seal, handle: string, share: Uint8Array): Card | null {
    const pile = pileOf(handle);
    const [{ holder, cards, names }, half] = [deckOf(seal, pile), this.half(seal, pile)];
    const index = holder === this.seat
      ? half.readAsHolder(this.slotPoint(seal, handle), share)
      : half.readAsPicker(this.posted("fan", pile), slotOf(seal, handle), share);
    return index === null ? null : { id: itemOf(cards, index), name: itemOf(names, index) };
  }

  private shares(seal: Seal, handles: readonly string[]): string[] {
    return handles.map((handle) => {
      const half = this.half(seal, pileOf(handle));
      const share = deckOf(seal, pileOf(handle)).holder === this.seat
        ? half.holdersShare(this.slotPoint(seal, handle))
        : scalarBytes(half.blind(slotOf(seal, handle)));
      return `share ${handle} ${hex(share)}`;
    });
  }

  private half(seal: Seal, pile: string): DeckSecret {
    if (!this.chain.match.length) throw new BadPost("There is no deck before both seats' first posts.");
    const half = this.deckSecrets.get(pile) ??
      new DeckSecret(this.secret, this.chain.match, pile, deckOf(seal, pile).cards.length);
    this.deckSecrets.set(pile, half);
    return half;
  }

  private slotPoint(seal: Seal, handle: string): Point {
    const points = split(this.posted("pick", pileOf(handle)), deckOf(seal, pileOf(handle)).slots.length);
    return readPoint(itemOf(points, slotOf(seal, handle)));
  }

  private posted(kind: "fan" | "pick", pile: string): Uint8Array {
    const data = this.halves[kind].get(pile);
    if (!data) throw new BadPost(`That deck has no ${kind} yet.`);
    return data;
  }
}

function deckOf({ decks }: Seal, pile: string): SealedDeck {
  if (!Object.hasOwn(decks, pile)) throw new BadPost("That pile is not a deck.");
  return decks[pile] as SealedDeck;
}

function slotOf(seal: Seal, handle: string): number {
  const slot = deckOf(seal, pileOf(handle)).slots.indexOf(handle);
  if (slot < 0) throw new BadPost("That handle is not a slot of its deck.");
  return slot;
}
