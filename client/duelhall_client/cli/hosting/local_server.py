"""The server inside this process, which runs solo and hot-seat matches and has no port."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from duelhall_server import service
from duelhall_server.private_redis import untold

# How asyncio's warnings begin, in Python 3.11 and in later ones.
_LOST_EXIT_STATUS = ("Unknown child process", "child process pid", "Loop %r that handles pid")


def _is_not_of_a_lost_exit_status(record: logging.LogRecord) -> bool:
    """Leaving a match kills the rival's worker, whose exit status nobody needs.

    asyncio polls a child before it signals it. If the worker is dead already, from Ctrl+C or from anyio's
    other kill as the loop ends, that poll can reap it before asyncio's own watcher does, which then warns.
    """
    return not str(record.msg).startswith(_LOST_EXIT_STATUS)


@asynccontextmanager
async def local_server(home: Path) -> AsyncIterator[tuple[service.Service, Path]]:
    # The filter stays, since the workers last until the event loop ends.
    logging.getLogger("asyncio").addFilter(_is_not_of_a_lost_exit_status)
    # The server's warnings go to a file. Only while it starts do they go to the terminal too, or they would
    # spoil the screen. So would logging's own report that the disk is full.
    logging.raiseExceptions = False
    file = logging.FileHandler(home / "local.log", encoding="utf-8", errors="replace", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    terminal = logging.StreamHandler()
    terminal.addFilter(untold.is_not_kept)
    log = logging.getLogger("duelhall_server")
    log.addHandler(file)
    log.addHandler(terminal)
    try:
        async with service.local(home) as started:
            log.removeHandler(terminal)
            yield started
    finally:
        log.removeHandler(terminal)
        log.removeHandler(file)
        with suppress(OSError):
            file.close()


def delete_room(home: Path, code: str) -> None:
    async def delete() -> None:
        async with local_server(home) as (server, _):
            await server.store.delete(code)

    asyncio.run(delete())
