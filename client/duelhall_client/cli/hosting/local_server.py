"""The server inside this process, which runs solo and hot-seat matches and has no port."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from duelhall_server import service
from duelhall_server.private_redis import untold


@asynccontextmanager
async def local_server(home: Path) -> AsyncIterator[tuple[service.Service, Path]]:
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
