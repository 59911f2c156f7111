"""When Python's garbage collector runs, in a process that does nothing but serve. Each run stops every room.

By itself the collector runs once so many more objects have been made than freed. A move frees about as many
as it makes, so unexamined objects pile up: with 5,000 rooms, one run of the young generation took 0.2 s.
"""

import asyncio
import gc
import math
import sys
from collections.abc import Callable

# A young run takes as long as there were rooms with something new. Where there are few, it can be rare.
_CONNECTION_SECONDS = 1000
_LEAST_SECONDS, _MOST_SECONDS = 0.1, 2
# Counting the allocator's blocks takes about a millisecond on a full server.
_SECONDS_BETWEEN_COUNTS = 1
# A connection and its half of a room take about this many blocks.
_BLOCKS_PER_CONNECTION = 125


def raise_thresholds() -> None:
    """By default the collector runs so often that it took a fifth of a busy server's time."""
    gc.set_threshold(50_000, 5, 5)
    gc.freeze()


async def keep_collecting(connections: Callable[[], int]) -> None:
    """Examine new objects while they are few, and all objects only once much garbage may have gathered."""
    # Without Python's own allocator this is 0, and the thresholds alone decide.
    in_use, connections_then = sys.getallocatedblocks(), connections()
    while True:
        seconds = _seconds_between_runs(connections())
        for _ in range(math.ceil(_SECONDS_BETWEEN_COUNTS / seconds)):
            await asyncio.sleep(seconds)
            if in_use:
                gc.collect(1)
        # What newcomers have added is no garbage. A full server pauses for longer, so it lets more gather.
        added = max(connections() - connections_then, 0) * _BLOCKS_PER_CONNECTION
        allowed_garbage = in_use // 8 + connections() * _BLOCKS_PER_CONNECTION
        if sys.getallocatedblocks() > in_use + added + allowed_garbage:
            gc.collect()
            in_use, connections_then = sys.getallocatedblocks(), connections()


def _seconds_between_runs(connections: int) -> float:
    return min(max(_CONNECTION_SECONDS / max(connections, 1), _LEAST_SECONDS), _MOST_SECONDS)
