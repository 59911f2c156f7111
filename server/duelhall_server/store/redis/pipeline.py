"""The connection to one Redis process, on which commands that are ready together travel together."""

import asyncio
from typing import Any, TypeAlias

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

from duelhall_server.store.redis.address import REDIS_FAULTS, TIMEOUT_SECONDS

Argument: TypeAlias = str | bytes | int
Command: TypeAlias = tuple[Argument, ...]
_Call: TypeAlias = tuple[Command, asyncio.Future[Any]]


class NotSent(RedisError):
    """The command never left this process, so it certainly has not run."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause) or "no answer")
        self.cause = cause


class Pipeline:
    """Keeps one batch in flight, so that a busy server shares each round trip and each fsync.

    Nothing is ever sent twice here.
    """

    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._in_flight: list[_Call] = []
        self._has_calls = asyncio.Event()
        self._sender = self._loop.create_task(self._send_batches())

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._in_flight)

    def send(self, command: Command) -> asyncio.Future[Any]:
        """The future's result is the reply, or the exception that stands for it.

        Commands that are sent with no `await` between them reach Redis with no other between them.
        """
        reply = self._loop.create_future()
        if self._sender.done():
            reply.set_result(NotSent(ConnectionAbortedError()))
        else:
            self._waiting.append((command, reply))
            self._has_calls.set()
        return reply

    async def ask(self, *command: Argument) -> Any:
        reply = await self.send(command)
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def aclose(self) -> None:
        self._sender.cancel()
        await asyncio.wait([self._sender])
        _fail(self._in_flight, ConnectionAbortedError())
        _fail(self._take_waiting(), NotSent(ConnectionAbortedError()))
        await self._connection.disconnect(nowait=True)

    def _take_waiting(self) -> list[_Call]:
        self._has_calls.clear()
        calls, self._waiting = self._waiting, []
        return calls

    async def _send_batches(self) -> None:
        while await self._has_calls.wait():
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._connect()
                    self._in_flight = self._take_waiting()
                    await self._exchange(self._in_flight)
            except Exception as error:
                _fail(self._in_flight, error)
                # If Redis hangs, the waiting commands would otherwise each take a second timeout to fail.
                _fail(self._take_waiting(), NotSent(error))
                await self._connection.disconnect(nowait=True)
            self._in_flight = []

    async def _connect(self) -> None:
        connection = self._connection
        try:
            # An idle connection is readable only if Redis closed it. Reconnecting now avoids a lost command.
            if connection.is_connected and not await connection.can_read():
                return
        except REDIS_FAULTS:
            pass
        await connection.disconnect(nowait=True)
        await connection.connect()  # type: ignore[no-untyped-call]

    async def _exchange(self, batch: list[_Call]) -> None:
        connection, is_demoted = self._connection, False
        # hiredis's type stub wrongly says that a command is a tuple of one.
        packed = b"".join([hiredis.pack_command(command) for command, _ in batch])  # type: ignore[arg-type]
        await connection.send_packed_command(packed, check_health=False)
        for _, future in batch:
            try:
                reply = await connection.read_response()
            except ResponseError as error:
                reply = error
                is_demoted |= isinstance(error, ReadOnlyError)
            if not future.done():
                future.set_result(reply)
        if is_demoted:
            # After a failover, the same address may lead to the new primary.
            await connection.disconnect(nowait=True)


def _fail(calls: list[_Call], error: Exception) -> None:
    for _, future in calls:
        if not future.done():
            future.set_result(error)
