"""Puts the server together, runs it, and takes it apart in order."""

import asyncio
import logging
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from duelhall_protocol.errors import DuelhallError
from duelhall_server import garbage, logs
from duelhall_server.gateway.limits import Limits
from duelhall_server.gateway.listener import Gateway
from duelhall_server.gateway.origins import Origins
from duelhall_server.gateway.page import Page
from duelhall_server.gateway.page_files import NoPage
from duelhall_server.gateway.ports import bind
from duelhall_server.gateway.tls import load_tls
from duelhall_server.live.registry import LiveRooms
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.meter import Meter
from duelhall_server.open_files import raise_limit_for
from duelhall_server.private_redis.disk import DiskFull
from duelhall_server.rivals.pool import RivalPool
from duelhall_server.settings import Settings
from duelhall_server.signals import set_on_signal
from duelhall_server.store.backend import open_backend
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import Lifetimes, RoomStore
from duelhall_server.supervisor import supervise

if TYPE_CHECKING:
    from duelhall_server.private_redis.process import PrivateRedis

# `--key-prefix` allows no slash, so no network server can be pointed at these rooms.
LOCAL_PREFIX = "duelhall/local"

_log = logging.getLogger(__name__)


def _no_tunnel() -> bool:
    return False


class Service(AsyncExitStack):
    """One server. Leaving its context closes whatever `start` opened, in reverse order."""

    store: RoomStore
    rooms: LiveRooms
    gateway: Gateway

    def __init__(self, settings: Settings, home: Path, *, is_players_own: bool = False) -> None:
        """`is_players_own` is for solo, hot-seat and `duelhall host`, where no operator reads the log."""
        super().__init__()
        self.stopping = asyncio.Event()
        self.rivals = RivalPool(settings.rival_workers)
        self._settings = settings
        self._home = home
        self._is_players_own = is_players_own
        self._private: PrivateRedis | None = None

    async def start(
        self,
        listening: socket.socket,
        *,
        rooms_expire: bool = True,
        meter: Meter | None = None,
        has_tunnel: Callable[[], bool] = _no_tunnel,
    ) -> None:
        settings = self._settings
        tls = load_tls(settings.tls_cert, settings.tls_key)
        url = settings.redis_url or await self._start_private_redis()
        lifetimes = Lifetimes(settings.keep_unjoined, settings.keep_idle, settings.keep_finished)
        backend = await self.enter_async_context(
            open_backend(
                url,
                prefix=settings.key_prefix,
                lifetimes=lifetimes if rooms_expire else None,
                explain_outage=self._explain_outage,
            )
        )
        self.store = backend.rooms
        self.run_alongside(backend.pubsub.run())
        self.run_alongside(backend.rooms.uptime.keep_counting())
        rivals = RivalQueue(self.rivals, places=settings.rival_workers + settings.max_rival_queue)
        self.rooms = rooms = LiveRooms(backend, rivals, meter, abort_seconds=settings.abort_seconds)
        self.run_alongside(rooms.lobby.keep_swept(min(lifetimes)))
        origins = Origins(settings.allow_origin, listening_on=settings.host, home=self._home)
        self.gateway = Gateway(
            Limits(settings, meter), self.store, rooms, self._open_page(), origins, has_tunnel=has_tunnel
        )
        await self.enter_async_context(self.gateway.open(listening, tls))
        if self._private:
            self.run_alongside(self._private.keep_running(on_trouble=self._tell_waiting_players))

    async def wait_for_stop(self) -> None:
        await self.stopping.wait()
        _log.info("Stopping. Every match is saved.", extra={"connections": self.gateway.connections})

    def _open_page(self) -> Page:
        page = Page(opens_rooms=not self._is_players_own)
        # Solo play seldom needs it. Any other server reads it now, so that it keeps the page that matches
        # its code when the installation is upgraded.
        if self._settings.key_prefix != LOCAL_PREFIX:
            try:
                page.load()
            except NoPage as error:
                # `duelhall host` relays warnings, and says this by itself.
                _log.log(logging.INFO if self._is_players_own else logging.WARNING, "%s", error)
        return page

    async def _start_private_redis(self) -> str:
        if sys.platform == "win32":
            raise DuelhallError("Windows has no private Redis. Use WSL, or `duelhall serve --redis-url`.")
        from duelhall_server.private_redis.process import PrivateRedis

        self._private = private = PrivateRedis(self._home / "redis")
        self.push_async_callback(asyncio.to_thread, private.release)
        await asyncio.to_thread(private.acquire)
        return private.url

    def _explain_outage(self) -> str | None:
        """For every client, so it leaves out the paths that the log has."""
        trouble = self._private.trouble if self._private else None
        if trouble is None:
            return None
        if not self._is_players_own:
            return "The server's disk is full." if isinstance(trouble, DiskFull) else None
        if not isinstance(trouble, DiskFull):
            return "The storage does not start. `duelhall doctor` on the host's computer says why."
        whose = "Your" if self._settings.key_prefix == LOCAL_PREFIX else "The host's"
        return f"{whose} disk at {trouble.disk} is full. Free some space on it."

    def _tell_waiting_players(self) -> None:
        # A player who is waiting for the other's move sends nothing, so would be told nothing. A client
        # that connects again is refused with the reason, and keeps trying.
        if self._is_players_own:
            self.gateway.ask_all_to_reconnect()

    def run_alongside(self, work: Coroutine[None, None, None]) -> None:
        """If the work ends or fails, the server stops too."""
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self.stopping.set())
        self.push_async_callback(_finish, task)


async def _finish(task: asyncio.Task[None]) -> None:
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task


@asynccontextmanager
async def local(home: Path) -> AsyncIterator[tuple[Service, Path]]:
    """The server inside this process, for solo and hot-seat play, with the Unix socket that leads to it."""
    if sys.platform == "win32":
        raise DuelhallError("Solo and hot-seat play need the private Redis, which Windows lacks. Use WSL.")
    # Skipping validation also skips the DUELHALL_* variables, which are meant for a network server.
    settings = Settings.model_construct(key_prefix=LOCAL_PREFIX, rival_workers=1, no_rate_limits=True)
    async with Service(settings, home, is_players_own=True) as service:
        # Not $TMPDIR, which may be too long for a socket's path.
        path = Path(
            service.enter_context(tempfile.TemporaryDirectory(prefix="duelhall-", dir="/tmp")), "socket"
        )
        listening = service.enter_context(socket.socket(socket.AF_UNIX))
        listening.bind(str(path))
        await service.start(listening, rooms_expire=False)
        yield service, path


def run(
    settings: Settings,
    *,
    home: Path,
    on_ready: Callable[[int], None],
    idle_seconds: float | None = None,
    has_tunnel: Callable[[], bool] = _no_tunnel,
    is_needed: Callable[[], bool] = lambda: False,
) -> None:
    """Serve until a signal or, given `idle_seconds`, until nothing has needed the server for that long.

    `on_ready` is told the port once connections are being accepted. While `has_tunnel` says so, loopback
    counts as a trusted proxy. While `is_needed` says so, the server is not idle.
    """
    logs.configure(settings)
    settings = settings.model_copy(update={"max_connections": raise_limit_for(settings.max_connections)})
    # Only a single process can tell that it is idle.
    if settings.workers > 1 and idle_seconds is None:
        asyncio.run(supervise(settings, home, on_ready))
        return
    with new_runner() as runner:
        runner.run(_serve(settings, home, on_ready, idle_seconds, has_tunnel, is_needed))


def new_runner() -> asyncio.Runner:
    """For a process that does nothing but serve."""
    garbage.raise_thresholds()
    return asyncio.Runner(loop_factory=_new_loop)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(
    settings: Settings,
    home: Path,
    on_ready: Callable[[int], None],
    idle_seconds: float | None,
    has_tunnel: Callable[[], bool],
    is_needed: Callable[[], bool],
) -> None:
    async with Service(settings, home, is_players_own=idle_seconds is not None) as service:
        set_on_signal(service.stopping)
        listening = service.enter_context(bind(settings.host, settings.port))
        port, meter = listening.getsockname()[1], None
        if settings.metrics_port is not None:
            from duelhall_server import metrics

            meter = metrics.PrometheusMeter()
            service.enter_context(metrics.shown(meter.registry, settings.metrics_host, settings.metrics_port))
        await service.start(listening, meter=meter, has_tunnel=has_tunnel)
        if idle_seconds is not None:
            service.run_alongside(
                _wait_until_unneeded(service.gateway, service.store, idle_seconds, is_needed)
            )
        service.run_alongside(garbage.keep_collecting(lambda: service.gateway.connections))
        on_ready(port)
        await service.wait_for_stop()


async def _wait_until_unneeded(
    gateway: Gateway, store: RoomStore, idle_seconds: float, is_needed: Callable[[], bool]
) -> None:
    while True:
        total, was_empty = gateway.total_connections, not gateway.connections
        await asyncio.sleep(idle_seconds)
        with suppress(StoreUnavailable):
            is_idle = was_empty and not is_needed() and not await store.has_open_rooms()
            if is_idle and gateway.total_connections == total:
                _log.info("Nobody is connected, and no invite or match is open.")
                return
