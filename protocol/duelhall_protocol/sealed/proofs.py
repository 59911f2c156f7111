"""The two proofs. `context` ties a proof to one deck of one match, which makes a copied proof useless.

A nonce is derived from all that its proof hashes. Whatever is added to a hash must therefore go into
`message`, or two proofs could share a nonce, and that would give away the key.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from duelhall_protocol.sealed.encoding import BadPost, split
from duelhall_protocol.sealed.group import (
    Point,
    Scalar,
    hash_to_scalar,
    minus_product,
    num,
    plus,
    read_point,
    read_scalar,
    times,
    times_base,
)
from duelhall_protocol.sealed.positions import X

Derive: TypeAlias = Callable[[str], bytes]
"""A seat's `d`: 64 secret bytes for each text."""


def prove_key(derive: Derive, context: bytes, key: Scalar, point: Point) -> bytes:
    """Multiply the point by the key, and prove that it was the key."""
    product = times(key, point)
    message = b"proof" + context + times_base(key) + point + product
    nonce = num(derive(f"nonce {message.hex()}"))
    challenge = hash_to_scalar(message, times_base(nonce), times(nonce, point))
    return product + challenge + minus_product(nonce, challenge, key)


def check_key_proof(context: bytes, public_key: Point, point: Point, proof: bytes) -> Point:
    """Return the product that the proof is about."""
    first, second, third = split(proof, 3)
    product, challenge, response = read_point(first), read_scalar(second), read_scalar(third)
    expected = hash_to_scalar(
        b"proof" + context + public_key + point + product,
        plus(times_base(response), times(challenge, public_key)),
        plus(times(response, point), times(challenge, product)),
    )
    if challenge != expected:
        raise BadPost("A key proof does not hold.")
    return product


def prove_ring(
    derive: Derive, context: bytes, factor: Scalar, position: int, positions: Sequence[int]
) -> bytes:
    """Prove that `factor * X[position]` is a multiple of one of the `positions`, hiding which."""
    point, size, own = times(factor, X[position]), len(positions), positions.index(position)
    message = _ring_message(context, point, positions)
    responses = [num(derive(f"nonce {message.hex()} {index}")) for index in range(size)]
    challenges = {(own + 1) % size: hash_to_scalar(message, times(responses[own], X[position]))}
    for index in (step % size for step in range(own + 1, own + size)):
        following = _ring_step(message, point, positions[index], responses[index], challenges[index])
        challenges[(index + 1) % size] = following
    responses[own] = minus_product(responses[own], challenges[own], factor)
    return challenges[0] + b"".join(responses)


def check_ring(context: bytes, point: Point, positions: Sequence[int], proof: bytes) -> None:
    first, *responses = map(read_scalar, split(proof, 1 + len(positions)))
    message, challenge = _ring_message(context, point, positions), first
    for position, response in zip(positions, responses, strict=True):
        challenge = _ring_step(message, point, position, response, challenge)
    # With no position to step through, any challenge would return to itself.
    if challenge != first or not positions:
        raise BadPost("A ring does not hold.")


def _ring_message(context: bytes, point: Point, positions: Sequence[int]) -> bytes:
    return b"ring" + context + point + bytes(positions)


def _ring_step(message: bytes, point: Point, position: int, response: Scalar, challenge: Scalar) -> Scalar:
    return hash_to_scalar(message, plus(times(response, X[position]), times(challenge, point)))
