"""The connection to one Redis process, on which commands that are ready together travel together."""

import asyncio
from collections import deque
from typing import Any

from redis.exceptions import InvalidResponse, ReadOnlyError, RedisError, ResponseError

from duelhall_server.store.redis.address import TIMEOUT_SECONDS, Endpoint, RedisAddress
from duelhall_server.store.redis.link import Argument, Command, Link, open_link, pack_command


class NotSent(RedisError):
    """The command never left this process, so it certainly has not run."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or "no answer")
        self.cause = cause


class Pipeline:
    """Keeps one batch in flight, so that a busy server shares each round trip and each fsync.

    Nothing is ever sent twice here.
    """

    def __init__(self, address: RedisAddress, endpoint: Endpoint) -> None:
        self._address = address
        self._endpoint = endpoint
        self._loop = asyncio.get_running_loop()
        self._link: Link | None = None
        self._connecting: asyncio.Task[None] | None = None
        self._unsent: list[bytes] = []
        self._waiting: list[asyncio.Future[Any]] = []
        self._in_flight: deque[asyncio.Future[Any]] = deque()
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._needs_new_link = self._is_closed = False

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._in_flight)

    def send(self, command: Command) -> asyncio.Future[Any]:
        """The future's result is the reply, or the exception that stands for it.

        Commands that are sent with no `await` between them reach Redis with no other between them.
        """
        reply = self._loop.create_future()
        if self._is_closed:
            reply.set_result(NotSent(ConnectionAbortedError()))
            return reply
        self._unsent.append(pack_command(command))
        if not (self._waiting or self._in_flight):
            self._loop.call_soon(self._send_batch)
        self._waiting.append(reply)
        return reply

    async def ask(self, *command: Argument) -> Any:
        reply = await self.send(command)
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def aclose(self) -> None:
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        if self._connecting:
            self._connecting.cancel()
            await asyncio.wait([self._connecting])
        self._fail(ConnectionAbortedError())
        # The transport closes its socket on the loop's next turn.
        await asyncio.sleep(0)

    def _send_batch(self) -> None:
        if self._in_flight or self._connecting or self._is_closed or not self._waiting:
            return
        if self._link is None:
            self._connecting = self._loop.create_task(self._connect())
            return
        packed, self._unsent = b"".join(self._unsent), []
        self._in_flight.extend(self._waiting)
        self._waiting.clear()
        # One timer serves many batches, since setting one costs as much as sending one.
        self._deadline = self._loop.time() + TIMEOUT_SECONDS
        self._timer = self._timer or self._loop.call_at(self._deadline, self._check_deadline, self._deadline)
        self._link.write(packed)

    async def _connect(self) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                self._link = link = await open_link(self._address, self._endpoint)
            link.on_reply, link.on_lost = self._take_reply, self._lose_link
        except Exception as error:
            self._fail(error)
        finally:
            self._connecting = None
        self._send_batch()

    def _take_reply(self, reply: Any) -> None:
        if not self._in_flight:
            self._lose_link(InvalidResponse("It sent a reply to no command."))
            return
        if not (future := self._in_flight.popleft()).done():
            future.set_result(reply)
        # After a failover, the same address may lead to the new primary. A login may have lapsed too.
        if isinstance(reply, Exception):
            self._needs_new_link |= isinstance(reply, ReadOnlyError) or not isinstance(reply, ResponseError)
        if not self._in_flight:
            if self._needs_new_link:
                self._close_link()
            self._send_batch()

    def _check_deadline(self, timed: float) -> None:
        self._timer = None
        if self._in_flight and self._deadline == timed:
            self._fail(TimeoutError())
        elif self._in_flight:
            self._timer = self._loop.call_at(self._deadline, self._check_deadline, self._deadline)

    def _lose_link(self, error: Exception) -> None:
        """Redis may close an idle connection. That fails nothing, and the next batch opens another."""
        if self._in_flight:
            self._fail(error)
        else:
            self._close_link()

    def _fail(self, error: Exception) -> None:
        self._close_link()
        # If Redis hangs, the waiting commands would otherwise each take a second timeout to fail.
        for futures, result in (self._in_flight, error), (self._waiting, NotSent(error)):
            for future in futures:
                if not future.done():
                    future.set_result(result)
            futures.clear()
        self._unsent.clear()

    def _close_link(self) -> None:
        if self._link:
            self._link.close()
        self._link, self._needs_new_link = None, False
