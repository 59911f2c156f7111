"""Bytes and numbers as a post writes them. Each has one spelling, and any other is refused."""

import hashlib
import re

from duelhall_protocol.errors import ErrorCode, Refusal

SIZE = 32
"""The bytes in a hash, a link, a salt, a point or a scalar."""

_HEX = re.compile("(?:[0-9a-f]{2})+")
_NUMBER = re.compile("0|[1-9][0-9]{0,5}")


class BadPost(Refusal):
    """A post that breaks a rule of sealed matches. Its message never quotes the post."""

    def __init__(self, message: str) -> None:
        super().__init__(ErrorCode.ILLEGAL_ACTION, message)


def sha256(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def read_hex(text: str, size: int | None = None) -> bytes:
    if not _HEX.fullmatch(text):
        raise BadPost("Bytes are written in lower-case hex.")
    if size is not None and len(text) != 2 * size:
        raise BadPost(f"A value that should have {size} bytes has {len(text) // 2}.")
    return bytes.fromhex(text)


def read_number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise BadPost("A number is written in decimal, with no leading zero.")
    return int(text)


def split(data: bytes, count: int) -> list[bytes]:
    """Cut the data into exactly `count` points or scalars."""
    if len(data) != count * SIZE:
        raise BadPost(f"A value that should have {count * SIZE} bytes has {len(data)}.")
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]
