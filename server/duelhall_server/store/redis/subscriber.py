"""Keeps a set of channels subscribed on one Redis process, through any number of connections."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import Any

from redis.exceptions import ResponseError

from duelhall_server.store.redis.address import REDIS_FAULTS, TIMEOUT_SECONDS, Endpoint
from duelhall_server.store.redis.link import Link, open_link, pack_command
from duelhall_server.store.redis.topology import Topology

_RETRY_SECONDS = 0.25


class Subscriber:
    """`hear` is given a channel and its message, or None each time that Redis confirms a subscription."""

    def __init__(
        self, topology: Topology, endpoint: Endpoint, hear: Callable[[str, bytes | None], None]
    ) -> None:
        self._topology = topology
        self._endpoint = endpoint
        self._hear = hear
        self._commands = (
            ("SUNSUBSCRIBE", "SSUBSCRIBE") if topology.is_cluster else ("UNSUBSCRIBE", "SUBSCRIBE")
        )
        self._wanted: set[str] = set()
        self._unconfirmed: set[str] = set()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._was_refused = asyncio.Event()
        self._has_answered = False

    def add(self, channel: str) -> None:
        self._wanted.add(channel)
        self._unconfirmed.add(channel)
        self._note_changes({channel})

    def remove(self, channel: str) -> None:
        self._wanted.discard(channel)
        self._unconfirmed.discard(channel)
        self._note_changes({channel})

    def has_confirmed(self, channel: str) -> bool:
        return channel in self._wanted and channel not in self._unconfirmed

    def _note_changes(self, channels: set[str]) -> None:
        self._changed |= channels
        self._has_changes.set()

    async def run(self) -> None:
        while True:
            try:
                await self._listen()
            except* REDIS_FAULTS:
                self._topology.refresh_soon()
                self._changed.clear()
                self._unconfirmed = set(self._wanted)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self) -> None:
        """It ends only by raising why the connection was lost."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            link = await open_link(self._topology.address, self._endpoint)
        losses: asyncio.Queue[Exception] = asyncio.Queue()
        link.on_reply, link.on_lost = self._receive, losses.put_nowait
        self._note_changes(self._wanted)
        with closing(link):
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_changes(link))
                tasks.create_task(self._ask_again_when_refused())
                tasks.create_task(self._notice_silence(link))
                raise await losses.get()

    async def _send_changes(self, link: Link) -> None:
        unsubscribe, subscribe = self._commands
        while await self._has_changes.wait():
            self._has_changes.clear()
            changed, self._changed = self._changed, set()
            # One channel each, since a cluster refuses a command that spans slots.
            commands = [(subscribe if each in self._wanted else unsubscribe, each) for each in changed]
            link.write(b"".join(map(pack_command, commands)))

    async def _ask_again_when_refused(self) -> None:
        """A refusal does not name its channel, so every unconfirmed one is tried again, with a new map."""
        while await self._was_refused.wait():
            self._was_refused.clear()
            self._topology.refresh_soon()
            await asyncio.sleep(_RETRY_SECONDS)
            self._note_changes(self._unconfirmed)

    async def _notice_silence(self, link: Link) -> None:
        self._has_answered = True
        while self._has_answered:
            self._has_answered = False
            link.write(pack_command(("PING",)))
            await asyncio.sleep(TIMEOUT_SECONDS)
        raise TimeoutError("The subscription has gone silent.")

    def _receive(self, reply: Any) -> None:
        # Any other error, such as a lapsed login, counts as silence, which brings a new connection.
        self._has_answered |= isinstance(reply, ResponseError) or not isinstance(reply, Exception)
        match reply:
            case [b"message" | b"smessage", channel, message]:
                self._hear(channel.decode(), message)
            case [b"subscribe" | b"ssubscribe", channel, _]:
                self._unconfirmed.discard(channel.decode())
                self._hear(channel.decode(), None)
            case [b"sunsubscribe", channel, _] if channel.decode() in self._wanted:
                # A node ends the subscriptions of a slot that leaves it.
                self._unconfirmed.add(channel.decode())
                self._was_refused.set()
            case ResponseError():
                self._was_refused.set()
