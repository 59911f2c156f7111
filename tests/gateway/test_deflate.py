"""What the compressor writes, read by an inflater that shares no code with it or with zlib."""

import zlib
from random import Random

import pytest

from duelhall_server.live.sending.deflate import NO_CONTEXT, Deflated, MaskedMessage
from duelhall_server.live.sending.deflate_blocks import EMPTY_BLOCK_END, PADDED_TO, copy_block, finish
from tests.support.inflater import Inflater

WORDS = [b"gate", b"keeps", b'"hand":', b"\x7f", b"\x7f\x7f\x7f\x7f", b"\x00\x00\xff\xff", b"lock gate spark"]


def words(rng, most):
    return b"".join(rng.choice([*WORDS, rng.randbytes(3)]) for _ in range(rng.randint(0, most)))


def messages(rng):
    """Their masks are sometimes wrong, which may cost bytes but never the content."""
    tail = b""
    for _ in range(25):
        if rng.random() < 0.3:
            tail = rng.randbytes(rng.choice([0, 2, 3, rng.randint(4, 250), rng.randint(250, 800)]))
        pairs = [(words(rng, rng.choice([2, 40, 400])), words(rng, 3)) for _ in range(rng.randint(0, 6))]
        masked = b"".join(shown + b"\x7f" * len(chosen) for shown, chosen in pairs)
        message = b"".join(shown + chosen for shown, chosen in pairs) + words(rng, 3) + tail
        if rng.random() < 0.1:
            masked = words(rng, 3) + masked
        claimed_tail = tail if rng.random() < 0.9 else words(rng, 3)
        yield MaskedMessage(message, masked, claimed_tail, is_common=rng.random() < 0.1)


@pytest.mark.parametrize("window_bits", [9, 11, 15])
@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_sent_inflates_to_the_real_messages(seed, window_bits):
    ours, zlibs, context = Inflater(window_bits), zlib.decompressobj(-window_bits), NO_CONTEXT
    for each in messages(Random(seed)):
        payload, context = each.deflate(context, window_bits)
        if isinstance(payload, Deflated):
            assert len(payload) % PADDED_TO == 0
            assert ours.inflate(payload) == zlibs.decompress(payload + EMPTY_BLOCK_END) == each.message
        else:
            assert payload == each.message


def test_a_copy_may_have_any_length_and_distance():
    rng = Random(0)
    earlier = rng.randbytes(1 << 15)
    distances = [(1 << bits) + step for bits in range(1, 15) for step in (-1, 0, 1)] + [1 << 15]
    for length in range(3, 800):
        distance, payload = distances[length % len(distances)], bytearray(1)
        finish(payload, earlier, copy_block(length, distance=distance))
        copied = zlib.decompressobj(-15).decompress(payload)[len(earlier) :]
        assert copied == (earlier[-distance:] * length)[:length]


def test_a_connection_keeps_little_whatever_it_was_sent():
    rng, context = Random(0), NO_CONTEXT
    for size in rng.choices([100, 1000, 3000, 8000, 30_000], k=200):
        message = rng.randbytes(size)
        _, context = MaskedMessage(message, message).deflate(context, 15)
        assert sum(len(piece) for piece, _ in context.pieces) <= min(size + 1024, 8192)
