"""When Python's garbage collector runs, in a process that does nothing but serve. Each run stops every room.

By itself the collector runs once so many more objects have been made than freed. A move frees about as many
as it makes, so unexamined objects pile up: with 5,000 rooms, one run of the young generation took 0.2 s.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

# A young run takes as long as there were rooms with something new. Where there are few, it can be rare.
_CONNECTION_SECONDS = 1000
_LEAST_SECONDS, _MOST_SECONDS = 0.1, 2
_YOUNG_RUNS_BETWEEN_CHECKS = 10
# A connection and its half of a room take about 120 of the allocator's blocks, and more as the log grows.
_BLOCKS_PER_CONNECTION = 250


def raise_thresholds() -> None:
    """By default the collector runs so often that it took a fifth of a busy server's time."""
    gc.set_threshold(50_000, 5, 5)
    gc.freeze()


async def keep_collecting(connections: Callable[[], int]) -> None:
    """Examine new objects while they are few, and all objects once as many may be garbage as are in use."""
    # Without Python's own allocator this is 0, and the thresholds alone decide.
    in_use, connections_then = sys.getallocatedblocks(), connections()
    while True:
        for _ in range(_YOUNG_RUNS_BETWEEN_CHECKS):
            await asyncio.sleep(_seconds_between_runs(connections()))
            if in_use:
                gc.collect(1)
        # What newcomers have added is no garbage, and a full run would stop the process for nothing.
        added = max(connections() - connections_then, 0) * _BLOCKS_PER_CONNECTION
        if sys.getallocatedblocks() > 2 * in_use + added:
            gc.collect()
            in_use, connections_then = sys.getallocatedblocks(), connections()


def _seconds_between_runs(connections: int) -> float:
    return min(max(_CONNECTION_SECONDS / max(connections, 1), _LEAST_SECONDS), _MOST_SECONDS)
