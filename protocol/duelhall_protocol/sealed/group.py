"""The prime-order subgroup of edwards25519, and its scalars. All the arithmetic is libsodium's."""

import hashlib
from collections.abc import Iterable
from functools import reduce
from typing import NewType

from nacl import bindings

from duelhall_protocol.sealed.encoding import SIZE, BadPost

Point = NewType("Point", bytes)
Scalar = NewType("Scalar", bytes)

ORDER = 2**252 + 27742317777372353535851937790883648493


def is_point(data: bytes) -> bool:
    """False for a non-canonical encoding, the identity, and anything outside the subgroup."""
    return len(data) == SIZE and bindings.crypto_core_ed25519_is_valid_point(data)


def read_point(data: bytes) -> Point:
    if not is_point(data):
        raise BadPost("A point is not a canonical element of the group, or is its identity.")
    return Point(data)


def read_scalar(data: bytes) -> Scalar:
    if len(data) != SIZE or not 0 < int.from_bytes(data, "little") < ORDER:
        raise BadPost("A scalar is zero, or is not reduced.")
    return Scalar(data)


def num(data: bytes) -> Scalar:
    """Reduce 64 little-endian bytes. The name is that of `docs/sealed.md`."""
    return Scalar(bindings.crypto_core_ed25519_scalar_reduce(data))


def hash_to_scalar(*parts: bytes) -> Scalar:
    return num(hashlib.sha512(b"".join(parts)).digest())


def times_base(scalar: Scalar) -> Point:
    return Point(bindings.crypto_scalarmult_ed25519_base_noclamp(scalar))


def times(scalar: Scalar, point: Point) -> Point:
    return Point(bindings.crypto_scalarmult_ed25519_noclamp(scalar, point))


def divided(point: Point, scalar: Scalar) -> Point:
    return times(Scalar(bindings.crypto_core_ed25519_scalar_invert(scalar)), point)


def plus(first: Point, second: Point) -> Point:
    return Point(bindings.crypto_core_ed25519_add(first, second))


def total(points: Iterable[Point]) -> Point:
    return reduce(plus, points)


def minus_product(scalar: Scalar, first: Scalar, second: Scalar) -> Scalar:
    """`scalar - first * second`."""
    product = bindings.crypto_core_ed25519_scalar_mul(first, second)
    return Scalar(bindings.crypto_core_ed25519_scalar_sub(scalar, product))
