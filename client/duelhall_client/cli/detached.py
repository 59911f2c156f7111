"""Runs network work so that nothing in it can keep the program from ending."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

ResultT = TypeVar("ResultT")
_Arguments = ParamSpec("_Arguments")


class DaemonThreads(ThreadPoolExecutor):
    """A thread for each call, which nobody waits for.

    A name look-up cannot be cancelled. In the usual pool, one that hangs holds up the others and the exit.
    """

    def submit(
        self, call: Callable[_Arguments, ResultT], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Future[ResultT]:
        result = Future[ResultT]()

        def run() -> None:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(call(*args, **kwargs))
                except BaseException as error:
                    result.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return result


def run(work: Coroutine[Any, Any, ResultT]) -> ResultT:
    """Like `asyncio.run`, but it does not wait for a name look-up."""
    with asyncio.Runner() as runner:
        runner.get_loop().set_default_executor(DaemonThreads())
        return runner.run(work)


def start(work: Coroutine[Any, Any, ResultT]) -> Future[ResultT]:
    """Run it in a thread of its own, so that the caller can stop waiting at any moment."""
    return DaemonThreads().submit(run, work)
