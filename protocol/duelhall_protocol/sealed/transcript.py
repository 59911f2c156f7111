"""The chain of signed posts, and the values that are hashed from it."""

from collections.abc import Mapping
from typing import NamedTuple

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from duelhall_protocol.sealed.encoding import BadPost, read_hex, sha256
from duelhall_protocol.seats import Seat

SIGNATURE_SIZE = 64


class Post(NamedTuple):
    seat: Seat
    text: str
    signature: str


def first_head(game: str, rules: int, options: Mapping[str, str]) -> bytes:
    settings = sorted(f"{name}={value}" for name, value in options.items())
    return sha256("\n".join(["duelhall sealed 1", game, str(rules), *settings]).encode())


def next_head(head: bytes, seat: Seat, text: str) -> bytes:
    return sha256(head, bytes([seat]), text.encode())


def is_signed(key: bytes, head: bytes, signature: str) -> bool:
    """`head` is the one that the post makes."""
    try:
        VerifyKey(key).verify(head, read_hex(signature, SIGNATURE_SIZE))
    except (BadSignatureError, BadPost):
        return False
    return True


def coin_seed(first_link: bytes, second_link: bytes) -> bytes:
    """Seat 0's link comes first."""
    return sha256(first_link, second_link)


def match_code(match: bytes, first_seed: bytes) -> str:
    return sha256(b"code", match, first_seed).hex()[:8]


def lock_hash(match: bytes, seat: Seat, salt: bytes, action: str) -> bytes:
    return sha256(b"lock", match, bytes([seat]), salt, action.encode())
