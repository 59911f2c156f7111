/**
 * The prime-order subgroup of edwards25519, and its scalars. All the arithmetic is @noble's.
 *
 * Points are multiplied only with `multiply`, which takes the same steps for every scalar.
 */

import type { EdwardsPoint } from "@noble/curves/abstract/edwards.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { BadPost, joined, SIZE } from "./encoding.ts";

export type Point = EdwardsPoint;
export type Scalar = bigint;

export const { BASE: G, Fn: SCALARS } = ed25519.Point;

export function readPoint(data: Uint8Array): Point {
  const point = decoded(data);
  if (!point || point.is0() || !point.isTorsionFree()) {
    throw new BadPost("A point is not a canonical element of the group, or is its identity.");
  }
  return point;
}

/** Null unless it is the canonical encoding of a point on the curve, which may be outside the subgroup. */
export function decoded(data: Uint8Array): Point | null {
  try {
    return ed25519.Point.fromBytes(data, false);
  } catch {
    return null;
  }
}

export function readScalar(data: Uint8Array): Scalar {
  const scalar = data.length === SIZE ? bytesToNumberLE(data) : 0n;
  if (!SCALARS.isValidNot0(scalar)) throw new BadPost("A scalar is zero, or is not reduced.");
  return scalar;
}

export function scalarBytes(scalar: Scalar): Uint8Array {
  return SCALARS.toBytes(scalar);
}

/** Reduces 64 little-endian bytes. */
export function num(data: Uint8Array): Scalar {
  return SCALARS.create(bytesToNumberLE(data));
}

export function hashToScalar(...parts: Uint8Array[]): Scalar {
  return num(sha512(joined(...parts)));
}

/** The scalar may be secret, so it is inverted by a fixed power. The steps of `inv` depend on its value. */
export function divided(point: Point, scalar: Scalar): Point {
  return point.multiply(SCALARS.pow(scalar, SCALARS.ORDER - 2n));
}

export function total(points: readonly Point[]): Point {
  return points.reduce((sum, point) => sum.add(point));
}

/** `scalar - first * second`. */
export function minusProduct(scalar: Scalar, first: Scalar, second: Scalar): Scalar {
  return SCALARS.sub(scalar, SCALARS.mul(first, second));
}
