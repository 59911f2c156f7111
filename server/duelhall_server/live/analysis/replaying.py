"""Goes through a finished room's replay in short runs, between which other connections have their turn."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice

from duelhall_server.games.position import Position
from duelhall_server.rooms.entries import Entry
from duelhall_server.rooms.replay import BOOKMARK_INTERVAL, Replay


async def prepare(replay: Replay) -> None:
    while not replay.is_ready:
        replay.prepare()
        await asyncio.sleep(0)


async def feed_steps(
    replay: Replay, follow: Callable[[Iterable[Entry], Position | None], None], count: int | None = None
) -> None:
    """Hand over each step of a prepared replay, or only the first `count`."""
    for number, step in enumerate(islice(replay.steps(0), count), start=1):
        follow([step.entry], step.position)
        if number % BOOKMARK_INTERVAL == 0:
            await asyncio.sleep(0)
