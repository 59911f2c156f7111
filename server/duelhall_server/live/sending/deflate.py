"""Compresses a message so that its length cannot depend on the text that players chose.

DEFLATE replaces bytes with a reference to an earlier copy of them. If an opponent's name could refer to a
card in the hand, the length would tell whether the name was a good guess. So the compressor never sees such
text. It reads a masked copy of the message, and the text goes into the output beside what it writes.
"""

import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from duelhall_server.live.sending.deflate_blocks import (
    EMPTY_BLOCK_END,
    SHORTEST_COPY,
    copy_block,
    end_stored_block,
    finish,
)

FILLER = "\x7f"
"""It stands for one byte of masked text, and is one byte itself in JSON and in msgpack."""

_FILLER_BYTE = FILLER.encode()
# Level 6 saves a fifteenth of the bytes or less, for up to half as many instructions again.
_LEVEL = 3
_MEMORY_LEVEL = 4
_WINDOW_BITS = 14
# An idle connection keeps its last message, so a longer one is not kept.
_MOST_KEPT_BYTES = 1 << 13
# Events are at the end of a state, and often repeat the words of a few moves ago. So the ends of earlier
# messages are kept too, but not from far back: the compressor must read all that lies between.
_EARLIER_ENDS = 2
_END_BYTES = 512
_REACH_BYTES = 6000


class Deflated(bytearray):
    """A message's payload in its compressed form."""

    __slots__ = ()


class Context(NamedTuple):
    """What the next message may refer to in those that were compressed before it."""

    pieces: tuple[tuple[bytes, int], ...] = ()
    """Masked parts of those messages, the latest first. Each comes with how far back it begins."""
    tail: bytes = b""
    """That of the last message."""

    @property
    def dictionary(self) -> bytes:
        """The reader's window, with filler for whatever is masked or was not kept."""
        window = b""
        for piece, distance in self.pieces:
            window = piece.ljust(distance - len(window), _FILLER_BYTE) + window
        return window

    def after(self, length: int, masked: bytes, tail: bytes) -> "Context":
        """The context once a message of that length has been sent."""
        if length > _MOST_KEPT_BYTES:
            return NO_CONTEXT
        pieces = [(masked, length)]
        for piece, distance in self.pieces[:_EARLIER_ENDS]:
            end = piece[-_END_BYTES:]
            distance += length - (len(piece) - len(end))
            if distance <= _REACH_BYTES:
                pieces.append((end, distance))
        return Context(tuple(pieces), tail)


NO_CONTEXT = Context()


class MaskedMessage:
    """A message, and what the compressor may see of it. Any number of connections can share one.

    `masked` is the start of the message, with filler in the place of players' text. The rest is sent as it
    is, except for `tail`. That is an ending with no secret in it, which is not sent again while it stays the
    same. A message that `is_common` begins alike in many rooms, and its start has no player's text.
    """

    __slots__ = ("_is_common", "_masked", "_results", "_tail", "message")

    def __init__(self, message: bytes, masked: bytes, tail: bytes = b"", *, is_common: bool = False) -> None:
        self.message = message
        self._masked = masked
        self._tail = tail if message.endswith(tail, len(masked)) else b""
        self._is_common = is_common
        self._results: dict[tuple[Context, int], tuple[bytes | Deflated, Context]] = {}

    def deflate(self, context: Context, window_bits: int) -> tuple[bytes | Deflated, Context]:
        """The payload to send, and the context after it. If the mask does not fit, the payload is plain."""
        key = context, window_bits
        if (result := self._results.get(key)) is None:
            result = self._results[key] = self._deflate(context, window_bits)
        return result

    def _deflate(self, context: Context, window_bits: int) -> tuple[bytes | Deflated, Context]:
        message, masked, tail = self.message, self._masked, self._tail
        if self._is_common:
            payload = Deflated(_deflate_common(message[: len(masked)], window_bits))
            finish(payload, message[len(masked) :])
            return payload, NO_CONTEXT
        if (blocks := _deflate_around_blanks(message, masked, context, window_bits)) is None:
            return message, context
        if tail == context.tail and len(tail) >= SHORTEST_COPY and len(message) <= 1 << window_bits:
            # The last message ended with the same tail, which so began one message's length before this one.
            finish(blocks, message[len(masked) : -len(tail)], copy_block(len(tail), distance=len(message)))
        else:
            finish(blocks, message[len(masked) :])
        return blocks, context.after(len(message), masked, tail)


def _deflate_around_blanks(
    message: bytes, masked: bytes, context: Context, window_bits: int
) -> Deflated | None:
    """The result ends with the header of a stored block, as a flush does without its last four bytes.

    The reader's window has the real text where the compressor's has filler. That does no harm: no output is
    kept for a piece with filler in it, so nothing that is kept can refer to filler.
    """
    compressor = zlib.compressobj(
        _LEVEL,
        wbits=-min(window_bits, _WINDOW_BITS),
        memLevel=_MEMORY_LEVEL,
        zdict=context.dictionary,
    )
    payload, start = Deflated(), 0
    for piece, is_blank in _split_at_blanks(masked):
        blocks = compressor.compress(piece) + compressor.flush(zlib.Z_SYNC_FLUSH)
        if is_blank:
            end_stored_block(payload, message[start : start + len(piece)])
        elif message.startswith(piece, start):
            # zlib writes nothing for an empty piece after a flush.
            payload += blocks.removesuffix(EMPTY_BLOCK_END) or b"\0"
        else:
            return None
        start += len(piece)
    return payload


def _split_at_blanks(masked: bytes) -> Iterator[tuple[bytes, bool]]:
    """Each run of filler, and what lies around them. A regular expression costs more than the compressing."""
    while (start := masked.find(_FILLER_BYTE)) >= 0:
        rest = masked[start:].lstrip(_FILLER_BYTE)
        yield masked[:start], False
        yield masked[start : len(masked) - len(rest)], True
        masked = rest
    yield masked, False


@lru_cache(maxsize=64)
def _deflate_common(start: bytes, window_bits: int) -> bytes:
    compressor = zlib.compressobj(wbits=-window_bits)
    return (compressor.compress(start) + compressor.flush(zlib.Z_SYNC_FLUSH)).removesuffix(EMPTY_BLOCK_END)
