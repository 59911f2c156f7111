/** All that a seat derives from its secret. Nothing else about a sealed seat is random. */

import { ed25519 } from "@noble/curves/ed25519.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { ascii, BadPost, hex, itemOf, joined, range, sha256, SIZE, split } from "./encoding.ts";
import { divided, G, num, type Point, readPoint, readScalar, type Scalar, total } from "./group.ts";
import { firstPoints, POSITIONS, X } from "./positions.ts";
import { type Derive, proveKey, proveRing } from "./proofs.ts";

const KEY_PROOF_VALUES = 3;

/** It serves one seat in one match. */
export class Secret {
  readonly derive: Derive;

  constructor(secret: Uint8Array) {
    this.derive = (text) => hmac(sha512, secret, ascii(text));
  }

  get publicKey(): Uint8Array {
    return ed25519.getPublicKey(this.derive32("sign"));
  }

  sign(head: Uint8Array): string {
    return hex(ed25519.sign(head, this.derive32("sign")));
  }

  link(number: number): Uint8Array {
    return this.derive32(`link ${number}`);
  }

  linkHash(number: number): Uint8Array {
    return sha256(this.link(number));
  }

  salt(number: number): Uint8Array {
    return this.derive32(`salt ${number}`);
  }

  /** Always playing the oldest of equal cards would show what the older cards are not. */
  inPlayingOrder(handles: readonly string[]): string[] {
    return sortedBy(handles, (handle) => this.derive(`choose ${handle}`));
  }

  private derive32(text: string): Uint8Array {
    return this.derive(text).slice(0, SIZE);
  }
}

/** A seat's half of one deck. `card` and `slot` count the deck's own, from 0. */
export class DeckSecret {
  /** The holder's position for each card, or the picker's for each slot. */
  readonly order: number[];
  readonly context: Uint8Array;
  private readonly derive: Derive;
  private readonly key: Scalar;
  private readonly vouches: Uint8Array[] = [];

  constructor({ derive }: Secret, match: Uint8Array, private readonly pile: string, size: number) {
    if (size < 1 || size > POSITIONS.length) throw new BadPost(`A deck has 1 to ${POSITIONS.length} cards.`);
    this.derive = derive;
    this.context = joined(match, sha256(ascii(pile)));
    this.order = sortedBy(range(size), (index) => derive(`order ${pile} ${index}`));
    this.key = num(derive(`key ${pile}`));
  }

  fan(): Uint8Array {
    const tags = this.order.map((position) => X(position).multiply(this.key).toBytes());
    const proof = proveKey(this.derive, this.context, this.key, total(firstPoints(tags.length)));
    return joined(G.multiply(this.key).toBytes(), ...tags, proof);
  }

  vouch(card: number): Uint8Array {
    const { derive, context, key, order } = this;
    return this.vouches[card] ??= proveRing(derive, context, key, itemOf(order, card), range(order.length));
  }

  holdersShare(slotPoint: Point): Uint8Array {
    return proveKey(this.derive, this.context, this.key, slotPoint);
  }

  /** The card that the picker's share shows the holder. */
  readAsHolder(slotPoint: Point, share: Uint8Array): number {
    const point = divided(slotPoint, readScalar(share));
    const card = this.order.map((position) => X(position).equals(point)).indexOf(true);
    if (card < 0) throw new BadPost("A share shows no position of its deck.");
    return card;
  }

  /** It is also the picker's share. */
  blind(slot: number): Scalar {
    return num(this.derive(`blind ${this.pile} ${slot}`));
  }

  pick(): Uint8Array {
    return joined(...this.order.map((position, slot) => X(position).multiply(this.blind(slot)).toBytes()));
  }

  ring(slot: number, unused: readonly number[]): Uint8Array {
    return proveRing(this.derive, this.context, this.blind(slot), itemOf(this.order, slot), unused);
  }

  /** The card that the holder's share shows the picker. Null means that the holder has spoiled the tags. */
  readAsPicker(fan: Uint8Array, slot: number, share: Uint8Array): number | null {
    const tags = split(fan, 1 + this.order.length + KEY_PROOF_VALUES).slice(1, -KEY_PROOF_VALUES);
    const product = readPoint(itemOf(split(share, KEY_PROOF_VALUES), 0));
    const card = tags.map(hex).indexOf(divided(product, this.blind(slot)).toHex());
    return card < 0 ? null : card;
  }
}

function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => Uint8Array): Item[] {
  const keyed = items.map((item) => ({ item, key: hex(keyOf(item)) }));
  return keyed.sort((first, second) => first.key < second.key ? -1 : 1).map(({ item }) => item);
}
