"""Everything that the server keeps in Redis, opened together and closed together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from duelhall_server.store.lobby import Lobby
from duelhall_server.store.redis.checks import open_checked
from duelhall_server.store.redis.pubsub import PubSub
from duelhall_server.store.redis.router import Router
from duelhall_server.store.rooms import Lifetimes, RoomStore


@dataclass(frozen=True)
class Backend:
    rooms: RoomStore
    lobby: Lobby
    pubsub: PubSub


@asynccontextmanager
async def open_backend(url: str, *, prefix: str, lifetimes: Lifetimes | None) -> AsyncIterator[Backend]:
    async with open_checked(url, prefix=prefix) as topology:
        router, pubsub = Router(topology), PubSub(topology)
        rooms = RoomStore(router, pubsub, prefix=prefix, lifetimes=lifetimes)
        yield Backend(rooms, Lobby(router, rooms, prefix=prefix), pubsub)
