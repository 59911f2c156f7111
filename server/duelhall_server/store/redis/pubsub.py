"""Wake-ups from other processes. A wake-up carries no data, so losing one costs only time."""

import asyncio
import secrets
from collections.abc import Callable

from duelhall_server.store.redis.address import Endpoint
from duelhall_server.store.redis.subscriber import Subscriber
from duelhall_server.store.redis.topology import Topology


class PubSub:
    """Listens to each channel on the primary that holds its room, and follows it when it moves."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self.process = secrets.token_hex(8).encode()
        """Names this process in what it publishes."""
        self._listeners: dict[str, Callable[[bool], None]] = {}
        self._subscriber_of: dict[str, Subscriber] = {}
        self._subscribers: dict[Endpoint, Subscriber] = {}
        self._has_new_map = asyncio.Event()
        topology.on_change = self._follow_the_map
        self._follow_the_map()

    def listen(self, channel: str, wake: Callable[[bool], None]) -> None:
        """Call `wake` on each publish, and after each subscribe, since one may have been missed before it.

        It is told whether who is in the room may have changed.
        """
        self._listeners[channel] = wake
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

    def _follow_the_map(self) -> None:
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
        if wake := self._listeners.get(channel):
            if message is None:
                wake(True)
            elif not message.startswith(self.process):
                wake(message.endswith(b" presence"))
