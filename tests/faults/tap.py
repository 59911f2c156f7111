"""Stands between one server and Redis, and knows a commit and a publish when it sees them."""

import asyncio
import re
from contextlib import suppress

from duelhall_server.store.redis.router import Script

CUT_BEFORE = "a server is cut off from Redis before a commit"
CUT_AFTER = "a server is cut off from Redis between a commit and its reply"
DROP_PUBLISH = "a publish from the other server is dropped"
FAULTS = (CUT_BEFORE, CUT_AFTER, DROP_PUBLISH)

_COMMIT = re.compile(
    Script.load("duelhall_server.store", "commit").sha.encode() + rb".*?:changes\r\n\$\d+\r\n(\w+)\r\n",
    re.DOTALL,
)
_PUBLISH = re.compile(rb"\*3\r\n\$7\r\nmessage\r\n\$\d+\r\n\S+\r\n\$\d+\r\n(\w+)\r\n")


class Tap:
    def __init__(self, redis, traps):
        self._redis, self._traps = redis, traps
        self._process = None

    async def start(self):
        listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        return listener

    async def _carry(self, reader, writer):
        is_committing = False

        def up(chunk):
            nonlocal is_committing
            if commit := _COMMIT.search(chunk):
                self._process, is_committing = commit[1], True
            return None if commit and self._traps.springs(CUT_BEFORE) else chunk

        def down(chunk):
            nonlocal is_committing
            has_committed, is_committing = is_committing and b":1\r\n" in chunk, False
            if has_committed and self._traps.springs(CUT_AFTER):
                return None
            return _PUBLISH.sub(self._unless_dropped, chunk)

        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._redis.port)
            await asyncio.gather(_pump(reader, far_writer, up), _pump(far_reader, writer, down))
        writer.close()

    def _unless_dropped(self, publish):
        is_news = self._process not in (None, publish[1])
        return b"" if is_news and self._traps.springs(DROP_PUBLISH) else publish[0]


async def _pump(reader, writer, change):
    try:
        with suppress(OSError):
            while (chunk := await reader.read(1 << 20)) and (chunk := change(chunk)) is not None:
                writer.write(chunk)
    finally:
        writer.close()
