"""Lets a process tidy up when its terminal is closed, or it is told to end."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable
from typing import TypeVar

_CLEANUP_SECONDS = 10

ResultT = TypeVar("ResultT")


async def cancel_on_signal(work: Awaitable[ResultT]) -> ResultT:
    """Await the work. A hangup or a `kill` cancels it, and ends the program once it has unwound."""
    if sys.platform == "win32":
        return await work
    task, received = asyncio.ensure_future(work), list[int]()

    def on_signal(number: int) -> None:
        if number == signal.SIGHUP:
            null_device = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null_device, 1)
            os.dup2(null_device, 2)
        # A shell passes its own hangup on, and cancelling twice would cut the tidying short.
        if not received:
            received.append(number)
            signal.alarm(_CLEANUP_SECONDS)
            task.cancel()

    for number in (signal.SIGHUP, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, on_signal, number)
    try:
        return await task
    finally:
        if received:
            sys.exit(128 + received[0])
