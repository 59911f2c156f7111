"""Lets a process tidy up when its terminal is closed, or it is told to end."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable
from typing import TypeVar

_TIDYING_SECONDS = 10

ResultT = TypeVar("ResultT")


async def until_hangup(work: Awaitable[ResultT]) -> ResultT:
    """Await the work. A hangup or a `kill` cancels it, and ends the program once it has unwound."""
    if sys.platform == "win32":
        return await work
    task, heard = asyncio.ensure_future(work), list[int]()

    def hear(number: int) -> None:
        if number == signal.SIGHUP:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 1)
            os.dup2(nowhere, 2)
        # A shell passes its own hangup on, and cancelling twice would cut the tidying short.
        if not heard:
            heard.append(number)
            signal.alarm(_TIDYING_SECONDS)
            task.cancel()

    for number in (signal.SIGHUP, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, hear, number)
    try:
        return await task
    finally:
        if heard:
            sys.exit(128 + heard[0])
