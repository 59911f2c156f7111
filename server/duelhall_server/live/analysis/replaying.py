"""Goes through a finished room's replay in short runs, between which other connections have their turn."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice

from duelhall_server.games.position import Position
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.rooms.entries import Entry
from duelhall_server.rooms.replay import BOOKMARK_INTERVAL, Replay
from duelhall_server.rooms.sealed_replay import replay_of


class KeptReplay:
    """A replay that is kept from one request to the next."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.replay = replay_of(snapshot.room, snapshot.entries)
        self._log = snapshot.log

    def is_stale(self, latest: Snapshot) -> bool:
        # A room that has been read afresh has a new log, and after a failover perhaps other moves.
        if latest.log is not self._log:
            return True
        # A sealed match's closing shares come after its end. Each shows a card, so there can be only a few.
        now, then = latest.room.referee, self.replay.room.referee
        return bool(now and then and now.ledger.length > then.ledger.length)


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
