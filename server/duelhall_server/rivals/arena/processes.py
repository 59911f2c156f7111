"""Shares long work out between processes."""

import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def in_processes(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], processes: int | None
) -> Iterator[_Result]:
    """The results in the order of the tasks. None means a process for each core."""
    if processes == 1:
        yield from map(function, tasks)
        return
    pool = ProcessPoolExecutor(processes, initializer=_leave_ctrl_c_to_the_parent)
    try:
        yield from pool.map(function, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_the_parent() -> None:
    # The default action ends the worker at once, and without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
