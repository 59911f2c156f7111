"""Which Redis process holds which key: the only one, or one of a cluster's primaries."""

import asyncio
import itertools
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from duelhall_server.store.redis.address import REDIS_FAULTS, Endpoint, RedisAddress
from duelhall_server.store.redis.pipeline import Pipeline

_REFRESH_SECONDS = 5
_SHORTEST_REFRESH_SECONDS = 0.1
_ASK_SECONDS = 1


class Topology:
    """One Redis, which holds every key."""

    is_cluster = False

    def __init__(self, address: RedisAddress) -> None:
        self.address = address
        self.primaries = {address.endpoint}
        self.on_change: Callable[[], None] = lambda: None
        self._pipelines: dict[Endpoint, Pipeline] = {}

    def owner(self, key: str) -> Endpoint:
        return self.address.endpoint

    def pipeline(self, endpoint: Endpoint) -> Pipeline:
        if endpoint not in self._pipelines:
            self._pipelines[endpoint] = Pipeline(self.address, endpoint)
        return self._pipelines[endpoint]

    def tags(self) -> list[str]:
        """A hash tag for each primary."""
        return ["0"]

    def refresh_soon(self) -> None:
        """Call this when a node has failed or has refused a key, since the map may be out of date."""

    async def aclose(self) -> None:
        while self._pipelines:
            await self._pipelines.popitem()[1].aclose()


class Cluster(Topology):
    """The map of slots may be stale. That is safe: a node that lacks a key refuses to run the command."""

    is_cluster = True

    def __init__(self, address: RedisAddress) -> None:
        super().__init__(address)
        self._owners = [address.endpoint] * REDIS_CLUSTER_HASH_SLOTS
        self._ranges: list[tuple[int, int, Endpoint]] = []
        self._members = {address.endpoint}
        self._tags = ["0"]
        self._needs_refresh = asyncio.Event()
        self._refresher: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._learn_from(self.address.endpoint)
        self._refresher = asyncio.create_task(self._keep_fresh())

    def owner(self, key: str) -> Endpoint:
        return self._owners[key_slot(key.encode())]

    def tags(self) -> list[str]:
        return self._tags

    def refresh_soon(self) -> None:
        self._needs_refresh.set()

    async def aclose(self) -> None:
        if self._refresher:
            self._refresher.cancel()
            await asyncio.wait([self._refresher])
        await super().aclose()

    async def _keep_fresh(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_REFRESH_SECONDS):
                    await self._needs_refresh.wait()
            self._needs_refresh.clear()
            # In a new order each time, since a node that is cut off from the rest keeps its old map.
            for member in random.sample(list(self._members), len(self._members)):
                with suppress(*REDIS_FAULTS):
                    async with asyncio.timeout(_ASK_SECONDS):
                        await self._learn_from(member)
                    break
            for gone in self._pipelines.keys() - self._members:
                # A new node is in use before it is on the map, while its first slot moves in.
                if self._pipelines[gone].is_idle:
                    await self._pipelines.pop(gone).aclose()
            await asyncio.sleep(_SHORTEST_REFRESH_SECONDS)

    async def _learn_from(self, member: Endpoint) -> None:
        slots = await self.pipeline(member).ask("CLUSTER", "SLOTS")
        # A node that was reset or removed reports no slots. That must not erase the map of the others.
        if not slots:
            return
        self._members = {self.address.endpoint}
        self._members.update(_endpoint(holder, member) for _, _, *holders in slots for holder in holders)
        ranges = sorted((first, last, _endpoint(primary, member)) for first, last, primary, *_ in slots)
        if ranges == self._ranges:
            return
        self._ranges = ranges
        # A slot that nobody holds goes to a node that will say so.
        self._owners = [member] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, primary in ranges:
            self._owners[first : last + 1] = [primary] * (last + 1 - first)
        self.primaries = set(self._owners)
        self._tags = self._find_tags()
        self.on_change()

    def _find_tags(self) -> list[str]:
        tags: dict[Endpoint, str] = {}
        for tag in map(str, itertools.count()):
            tags.setdefault(self.owner(tag), tag)
            if len(tags) == len(self.primaries):
                break
        return list(tags.values())


def named_by(speaker: Endpoint, host: str, port: int) -> Endpoint:
    """An endpoint that `speaker` named. An empty host means the one by which `speaker` was reached."""
    return Endpoint(speaker.host if host in ("", "?") else host, port)


def _endpoint(holder: list[Any], speaker: Endpoint) -> Endpoint:
    host, port, *_ = holder
    return named_by(speaker, (host or b"").decode(), port)
