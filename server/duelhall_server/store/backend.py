"""Everything that the server keeps in Redis, opened together and closed together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from duelhall_server.store.lobby import Lobby
from duelhall_server.store.redis.checks import open_checked
from duelhall_server.store.redis.pubsub import Feed
from duelhall_server.store.redis.router import Link
from duelhall_server.store.rooms import Lifetimes, RoomStore


@dataclass(frozen=True)
class Backend:
    rooms: RoomStore
    lobby: Lobby
    feed: Feed


@asynccontextmanager
async def open_backend(url: str, *, prefix: str, lifetimes: Lifetimes | None) -> AsyncIterator[Backend]:
    async with open_checked(url, prefix=prefix) as topology:
        link, feed = Link(topology), Feed(topology)
        rooms = RoomStore(link, feed, prefix=prefix, lifetimes=lifetimes)
        yield Backend(rooms, Lobby(link, rooms, prefix=prefix), feed)
