"""Messages from other processes. Any of them may be lost, so a listener must be able to catch up."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TypeAlias

from duelhall_server.store.redis.address import Endpoint
from duelhall_server.store.redis.subscriber import Subscriber
from duelhall_server.store.redis.topology import Topology

Listener: TypeAlias = Callable[[bytes | None], None]


class PubSub:
    """Listens to each channel on the primary that holds its room, and follows it when it moves."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._database = b"%08x" % topology.address.database
        self.sender = self._database + secrets.token_hex(8).encode()
        """Every message of this process begins with it."""
        self._listeners: dict[str, Listener] = {}
        self._subscriber_of: dict[str, Subscriber] = {}
        self._subscribers: dict[Endpoint, Subscriber] = {}
        self._has_new_map = asyncio.Event()
        topology.on_change = self._follow_topology
        self._follow_topology()

    def listen(self, channel: str, listener: Listener) -> None:
        """The listener is given each message without its sender, or None when it may have missed some."""
        self._listeners[channel] = listener
        self._subscriber_of[channel] = subscriber = self._subscribers[self._topology.owner(channel)]
        subscriber.add(channel)

    def forget(self, channel: str) -> None:
        if self._listeners.pop(channel, None):
            self._subscriber_of.pop(channel).remove(channel)

    def is_subscribed(self, channel: str) -> bool:
        subscriber = self._subscriber_of.get(channel)
        return subscriber is not None and subscriber.has_confirmed(channel)

    async def run(self) -> None:
        running: dict[Subscriber, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._has_new_map.clear()
                needed = set(self._subscribers.values())
                for subscriber in running.keys() - needed:
                    running.pop(subscriber).cancel()
                for subscriber in needed - running.keys():
                    running[subscriber] = tasks.create_task(subscriber.run())
                await self._has_new_map.wait()

    def _follow_topology(self) -> None:
        self._subscribers = {
            primary: self._subscribers.get(primary) or Subscriber(self._topology, primary, self._hear)
            for primary in self._topology.primaries
        }
        for channel, subscriber in self._subscriber_of.items():
            if subscriber is not self._subscribers[self._topology.owner(channel)]:
                subscriber.remove(channel)
                self.listen(channel, self._listeners[channel])
        self._has_new_map.set()

    def _hear(self, channel: str, message: bytes | None) -> None:
        listener = self._listeners.get(channel)
        if listener is None or (message and message.startswith(self.sender)):
            return
        # All the databases of a Redis share its channels, and another one may hold a copy of the same room.
        # Release 0.1 does not name its database, so its messages only prompt a read too.
        is_ours = message is not None and message.startswith(self._database)
        listener(message[len(self.sender) :] if message and is_ours else None)
