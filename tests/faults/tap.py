"""Stands between one server and Redis, and breaks commits and publishes."""

import asyncio
from collections import deque
from contextlib import suppress
from io import BytesIO
from itertools import pairwise

import hiredis
import msgpack

from duelhall_server.store.presence import PRESENCE_CHANGED
from duelhall_server.store.redis.router import Script

CUT_BEFORE = "a server is cut off from Redis before a commit"
CUT_AFTER = "a server is cut off from Redis between a commit and its reply"
CUT_BEFORE_CHECKPOINT = "a server is cut off from Redis before a checkpoint"
CUT_AFTER_CHECKPOINT = "a server is cut off from Redis between a checkpoint and its reply"
DROP_PUBLISH = "a publish from the other server is dropped"
DROP_CHECKPOINT = "the publish of a checkpoint is dropped"
SWAP_PUBLISHES = "two publishes of a room arrive in the wrong order"
REPEAT_PUBLISH = "a publish arrives again after a later one"
FAULTS = (
    CUT_BEFORE,
    CUT_AFTER,
    CUT_BEFORE_CHECKPOINT,
    CUT_AFTER_CHECKPOINT,
    DROP_PUBLISH,
    DROP_CHECKPOINT,
    SWAP_PUBLISHES,
    REPEAT_PUBLISH,
)
KILL_AT_CHECKPOINT = "both servers and Redis are killed as a checkpoint is committed"

_COMMIT = Script.load("duelhall_server.store", "commit").sha.encode()
_HOLD_SECONDS = 0.2
_PLAY_TAGS = (b"\xa4move", b"\xa4post")


def _sender_of(commit):
    _, _, _, sender, *_ = msgpack.Unpacker(BytesIO(commit[7]), raw=True)
    return sender


def _is_mid_match_checkpoint(names_and_values):
    """Those of a seating, a deal or an ending are left to the faults that strike any commit."""
    checkpoints = (value for name, value in pairwise(names_and_values) if name == b"room")
    return any(each["moves_made"] and not each["outcome"] for each in map(msgpack.unpackb, checkpoints))


class Tap:
    def __init__(self, redis, traps):
        self._redis, self._traps = redis, traps
        self.sender = None
        """What this server's own publishes begin with."""

    async def start(self):
        listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        return listener

    async def _carry(self, reader, writer):
        link = _Link(self, self._traps, writer)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._redis.port)
            await asyncio.gather(_pump(reader, far_writer, link.up), _pump(far_reader, writer, link.down))
        writer.close()


class _Link:
    """One connection. `up` and `down` return what to pass on, or None to cut it."""

    def __init__(self, tap, traps, to_server):
        self._tap, self._traps, self._to_server = tap, traps, to_server
        self._commands, self._replies = hiredis.Reader(), hiredis.Reader()
        self._is_subscriber = False
        self._cuts_at_reply = deque()
        self._held = None
        self._last_publish = {}

    def up(self, chunk):
        for command in _parsed(self._commands, chunk):
            self._is_subscriber |= command[0] == b"SUBSCRIBE"
            cuts = []
            if command[:2] == [b"EVALSHA", _COMMIT]:
                self._tap.sender, cuts = _sender_of(command), [CUT_AFTER]
                if self._traps.springs(CUT_BEFORE):
                    return None
                if _is_mid_match_checkpoint(command):
                    cuts.append(CUT_AFTER_CHECKPOINT)
                    self._traps.springs(KILL_AT_CHECKPOINT)
                    if self._traps.springs(CUT_BEFORE_CHECKPOINT):
                        return None
            self._cuts_at_reply.append(cuts)
        return chunk

    def down(self, chunk):
        replies = _parsed(self._replies, chunk)
        if self._is_subscriber:
            return b"".join(_encoded(each) for reply in replies for each in self._deliveries(reply))
        for reply in replies:
            cuts, is_stored = self._cuts_at_reply.popleft(), isinstance(reply, int) and reply > 0
            if is_stored and any(map(self._traps.springs, cuts)):
                return None
        return chunk

    def _deliveries(self, reply):
        sender = self._tap.sender
        if (
            not isinstance(reply, list)
            or reply[0] != b"message"
            or sender is None
            or reply[2].startswith(sender)
        ):
            return [reply]
        channel, message = reply[1], reply[2][len(sender) :]
        if message in (b"", PRESENCE_CHANGED):
            return [reply]
        earlier, self._last_publish[channel] = self._last_publish.get(channel), reply
        _, fields, _ = msgpack.unpackb(message, raw=True)
        is_checkpoint = fields.get(b"status") == b"playing" and any(tag in message for tag in _PLAY_TAGS)
        if self._traps.springs(DROP_PUBLISH) or (is_checkpoint and self._traps.springs(DROP_CHECKPOINT)):
            return []
        if earlier and self._traps.springs(REPEAT_PUBLISH):
            return [reply, earlier]
        if self._held and self._held[1] == channel:
            held, self._held = self._held, None
            return [reply, held] if self._traps.springs(SWAP_PUBLISHES) else [held, reply]
        if self._held is None and self._traps.is_set(SWAP_PUBLISHES):
            # The room may be waiting for this very publish, and then no second one will come.
            self._held = reply
            asyncio.get_running_loop().call_later(_HOLD_SECONDS, self._release, reply)
            return []
        return [reply]

    def _release(self, reply):
        if self._held is reply:
            self._held = None
            self._to_server.write(_encoded(reply))


def _parsed(reader, chunk):
    reader.feed(chunk)
    values = []
    while (value := reader.gets()) is not False:
        values.append(value)
    return values


def _encoded(value):
    if isinstance(value, hiredis.ReplyError):
        return f"-{value}\r\n".encode()
    if isinstance(value, list):
        return b"*%d\r\n%s" % (len(value), b"".join(map(_encoded, value)))
    return b":%d\r\n" % value if isinstance(value, int) else b"$%d\r\n%s\r\n" % (len(value), value)


async def _pump(reader, writer, change):
    try:
        with suppress(OSError):
            while (chunk := await reader.read(1 << 20)) and (chunk := change(chunk)) is not None:
                writer.write(chunk)
    finally:
        writer.close()
