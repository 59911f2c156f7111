"""Checks of the Redis that holds the matches of this computer."""

import asyncio
import sys
from contextlib import ExitStack

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.doctor.report import Note
from duelhall_client.cli.own_command import own_command
from duelhall_client.library import DuelhallError, Ticket
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.service import LOCAL_PREFIX
from duelhall_server.settings import Settings
from duelhall_server.store.backend import open_backend

_NO_PRIVATE_REDIS = "Windows has no private Redis. Use WSL, or `duelhall host --server`."


class Storage:
    """A Redis that this starts runs until the stack is closed."""

    def __init__(self, cli: CliContext, stack: ExitStack) -> None:
        self._folder = cli.home / "redis"
        self._stack = stack
        self._for_local: tuple[str, str] | None = None
        self._for_hosted: tuple[str, str] | None = None

    def open(self) -> str:
        settings = Settings.from_flags()
        if not settings.redis_url:
            return self._open_private(hosted_prefix=settings.key_prefix)
        if not asyncio.run(_takes_writes(settings.redis_url, settings.key_prefix)):
            raise DuelhallError(
                "the one in DUELHALL_REDIS_URL takes no writes. It may be full, or a replica."
            )
        self._for_hosted = settings.redis_url, settings.key_prefix
        found = "the one in DUELHALL_REDIS_URL takes writes."
        # Solo and hot-seat matches are in the private Redis even so.
        return f"{found} {self._open_private(hosted_prefix=None)}" if self._folder.exists() else found

    def _open_private(self, *, hosted_prefix: str | None) -> str:
        if sys.platform == "win32":
            raise DuelhallError(_NO_PRIVATE_REDIS)
        from duelhall_server.private_redis.program import cautions
        from duelhall_server.private_redis.trial import NoProgram, open_on_trial

        try:
            trial = self._stack.enter_context(open_on_trial(self._folder))
        except NoProgram as error:
            raise Note(f"{error} The next match here will fetch one, which needs the internet.") from None
        self._for_local = trial.url, LOCAL_PREFIX
        if hosted_prefix:
            self._for_hosted = trial.url, hosted_prefix
        if trial.program is None:
            return "the private Redis is running, and answers."
        if not asyncio.run(_takes_writes(trial.url, LOCAL_PREFIX)):
            raise DuelhallError(f"{trial.program} starts, but takes no writes. Install Redis again.")
        found = f"{trial.program} starts on a copy of the saved matches, and takes writes."
        notes = list(cautions(self._folder, trial.program))
        if trial.torn_bytes:
            notes.append(
                f"They end in {trial.torn_bytes:,} bytes of an unfinished write, as a power cut leaves. "
                f"Opening a match keeps a copy and cuts that off. So does `{own_command()} doctor --repair`."
            )
        if notes:
            raise Note(" ".join([found, *notes]))
        return found

    def has_room(self, ticket: Ticket) -> bool:
        """Load the room as a server would, which plays its moves since the last checkpoint."""
        assert ticket.room
        place = self._for_local if ticket.local else self._for_hosted
        if place is None:
            raise Note("It was not tried, because its Redis did not open.")
        return asyncio.run(_loads(*place, ticket.room))


async def _takes_writes(url: str, prefix: str) -> bool:
    async with open_backend(url, prefix=prefix, lifetimes=None) as backend:
        return await backend.rooms.can_write()


async def _loads(url: str, prefix: str, code: str) -> bool:
    async with open_backend(url, prefix=prefix, lifetimes=None) as backend:
        try:
            return await RoomRepository(backend.rooms).load(code) is not None
        except DuelhallError:
            raise
        except Exception as error:
            # The error's text is left out, because it may name a player's cards.
            raise DuelhallError(
                f"Its game fails on it with {type(error).__name__}. Upgrade the game."
            ) from None


def repair_damage(cli: CliContext) -> str:
    if sys.platform == "win32":
        raise Note(_NO_PRIVATE_REDIS)
    from duelhall_server.private_redis.salvage import salvage

    return str(salvage(cli.home / "redis") or "there is no damage to repair.")
