"""The DEFLATE blocks (RFC 1951) that zlib cannot be asked to write."""

import struct
from functools import cache, lru_cache

EMPTY_BLOCK_END = b"\x00\x00\xff\xff"
"""How a flush ends: with the length of an empty stored block, and that length's complement."""
SHORTEST_COPY = 3
PADDED_TO = 16
"""An exact length would tell much about a card, since one that was seen lately compresses better."""

_STORED_LENGTH = struct.Struct("<HH")
_LONGEST_COPY = 258
# Bits are listed in the order in which they are read.
_FIXED_BLOCK = "010"
_END_OF_BLOCK = "0000000"
_STORED_BLOCK = "000"
_EMPTY_BLOCK = _FIXED_BLOCK + _END_OF_BLOCK


def end_stored_block(payload: bytearray, content: bytes) -> None:
    """Add the length and content of a stored block, whose header the payload ends with."""
    payload += _STORED_LENGTH.pack(len(content), len(content) ^ 0xFFFF)
    payload += content


def finish(payload: bytearray, content: bytes, bits: str = "") -> None:
    """End the stored block with `content`, add the blocks in `bits`, and pad the payload with empty blocks.

    It then ends with the header of an empty stored block, as RFC 7692 requires.
    """
    end_stored_block(payload, content)
    bits += _padding((8 * len(payload) + len(bits)) % (8 * PADDED_TO))
    payload += int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


@cache
def _padding(bits_before: int) -> str:
    bits = _STORED_BLOCK
    while (bits_before + len(bits) + 7) // 8 % PADDED_TO:
        bits = _EMPTY_BLOCK + bits
    return bits


@lru_cache(maxsize=4096)
def copy_block(length: int, *, distance: int) -> str:
    """The bits of a block that repeats `length` bytes from `distance` back."""
    bits = _FIXED_BLOCK
    while length:
        part = length if length < _LONGEST_COPY else _LONGEST_COPY - SHORTEST_COPY
        bits += _length_bits(part) + _distance_bits(distance)
        length -= part
    return bits + _END_OF_BLOCK


def _length_bits(length: int) -> str:
    code, extra = _code_and_extra_bits(length - SHORTEST_COPY, codes_per_size=4)
    symbol = 257 + code
    return (f"{symbol - 256:07b}" if symbol < 280 else f"{symbol - 280 + 0b11000000:08b}") + extra


def _distance_bits(distance: int) -> str:
    code, extra = _code_and_extra_bits(distance - 1, codes_per_size=2)
    return f"{code:05b}{extra}"


def _code_and_extra_bits(value: int, *, codes_per_size: int) -> tuple[int, str]:
    """The tables of section 3.2.5: a code gives a value's highest bits, and the rest follow, lowest first."""
    size = max(value.bit_length() - codes_per_size.bit_length(), 0)
    return size * codes_per_size + (value >> size), f"{value:b}"[::-1][:size]
