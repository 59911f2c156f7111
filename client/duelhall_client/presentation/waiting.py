"""Waits a little for something that a session has no event for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

POLL_SECONDS = 0.01


async def wait_while(condition: Callable[[], bool], *, at_most: float) -> None:
    """`at_most` is in seconds. Running out of them is no error."""
    with suppress(TimeoutError):
        async with asyncio.timeout(at_most):
            while condition():
                await asyncio.sleep(POLL_SECONDS)
