/**
 * Makes the two proofs. The page checks neither, since it trusts the server's referee to.
 *
 * A nonce is derived from all that its proof hashes. Whatever is added to a hash must therefore go into
 * `message`, or two proofs could share a nonce, and that would give away the key.
 */

import { ascii, BadPost, hex, itemOf, joined, range } from "./encoding.ts";
import {
  G,
  hashToScalar,
  minusProduct,
  num,
  type Point,
  type Scalar,
  scalarBytes,
  SCALARS,
} from "./group.ts";
import { makeTables, X } from "./positions.ts";

/** A seat's `d`: 64 secret bytes for each text. */
export type Derive = (text: string) => Uint8Array;

/** Multiplies the point by the key, and proves that it was the key. */
export function proveKey(derive: Derive, context: Uint8Array, key: Scalar, point: Point): Uint8Array {
  const product = point.multiply(key).toBytes();
  const message = joined(ascii("proof"), context, G.multiply(key).toBytes(), point.toBytes(), product);
  const nonce = num(derive(`nonce ${hex(message)}`));
  const challenge = hashToScalar(message, G.multiply(nonce).toBytes(), point.multiply(nonce).toBytes());
  return joined(product, scalarBytes(challenge), scalarBytes(minusProduct(nonce, challenge, key)));
}

/** Proves that `factor * X[position]` is a multiple of one of the `positions`, hiding which. */
export function proveRing(
  derive: Derive,
  context: Uint8Array,
  factor: Scalar,
  position: number,
  positions: readonly number[],
): Uint8Array {
  const [size, own, base] = [positions.length, positions.indexOf(position), X(position)];
  if (own < 0) throw new BadPost("A ring is asked for a position that is used.");
  makeTables(positions);
  const message = joined(ascii("ring"), context, base.multiply(factor).toBytes(), Uint8Array.from(positions));
  const responses = range(size).map((index) => num(derive(`nonce ${hex(message)} ${index}`)));
  const challenges: Scalar[] = [];
  challenges[(own + 1) % size] = hashToScalar(message, base.multiply(itemOf(responses, own)).toBytes());
  for (let step = 1; step < size; step++) {
    const index = (own + step) % size;
    // This is the challenge times the ring's point, by way of a point that has a table.
    const challenged = base.multiply(SCALARS.mul(itemOf(challenges, index), factor));
    const sum = X(itemOf(positions, index)).multiply(itemOf(responses, index)).add(challenged);
    challenges[(index + 1) % size] = hashToScalar(message, sum.toBytes());
  }
  responses[own] = minusProduct(itemOf(responses, own), itemOf(challenges, own), factor);
  return joined(...[itemOf(challenges, 0), ...responses].map(scalarBytes));
}
