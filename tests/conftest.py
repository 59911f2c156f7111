import os
import shutil
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from filelock import FileLock

from duelhall_server.private_redis.program import find_program
from tests.support.in_process import serving
from tests.support.processes import PATIENT_STATUS, Redis, Server, kill, processes_of
from tests.support.relay import Relay
from tests.support.screens import TextSnapshot
from tests.support.terminals import Terminal
from tests.support.wire import Wire, level


@pytest.fixture(scope="session", autouse=True)
def own_settings():
    """Whoever runs the tests may have settings of their own."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("DUELHALL_", "NO_COLOR"))]:
            patch.delenv(name)
        for name, value in PATIENT_STATUS.items():
            patch.setenv(name, value)
        yield patch


@pytest.fixture(scope="session")
def redis_program(own_settings):
    """The machine's Redis, or one that is fetched once into the virtual environment."""
    program = shutil.which("redis-server")
    if program is None:
        folder = Path(sys.prefix, "redis")
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            program = find_program(folder)
        own_settings.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    return program


@pytest.fixture(scope="session")
def redis(redis_program, tmp_path_factory):
    shared = Redis(redis_program, tmp_path_factory.mktemp("redis"))
    yield shared
    shared.kill()


def _shared_server(redis, tmp_path_factory):
    # A seat's allowance of chat would pass from test to test, since staged rooms have one code.
    shared = Server(tmp_path_factory.mktemp("server"), "--redis-url", redis.url, "--chat-per-minute=1000")
    yield shared
    assert shared.stop() == 0
    assert "ERROR" not in shared.log
    assert "Traceback" not in shared.log


@pytest.fixture(scope="session")
def server(redis, tmp_path_factory):
    yield from _shared_server(redis, tmp_path_factory)


@pytest.fixture(scope="session")
def second_server(redis, tmp_path_factory):
    yield from _shared_server(redis, tmp_path_factory)


@pytest.fixture
def started(redis_program, tmp_path):
    """Kills, after the test, what it was handed and whatever those left running in the test's folder."""
    things = []

    def note(thing):
        things.append(thing)
        return thing

    yield note
    try:
        for thing in reversed(things):
            thing.kill()
    finally:
        kill(*processes_of(tmp_path))


@pytest.fixture
def own_redis(started, redis_program, tmp_path):
    return started(Redis(redis_program, tmp_path, durable=True))


@pytest.fixture
def serve(started, tmp_path):
    return lambda *flags, home="server", **variables: started(Server(tmp_path / home, *flags, **variables))


@pytest.fixture
async def serve_here(started, tmp_path):
    """Servers in the test's own process, which start in no time. They stop before their Redis is killed."""
    async with AsyncExitStack() as servers:
        yield lambda url, **settings: servers.enter_async_context(
            serving(tmp_path, redis_url=url, no_rate_limits=True, **settings)
        )


@pytest.fixture
def run(started, tmp_path):
    return lambda home, *arguments, **options: started(Terminal(tmp_path / home, *arguments, **options))


@pytest.fixture
def finished(run):
    def run_to_the_end(home, *arguments, lines=(), code=0, **options):
        terminal = run(home, *arguments, **options)
        terminal.type(*lines)
        assert terminal.end() == code, terminal.output
        return terminal.output

    return run_to_the_end


@pytest.fixture
async def dial():
    wires = []

    async def open_wire(target, codec=None, **options):
        wires.append(await Wire.open(target.address, codec, **options))
        return wires[-1]

    yield open_wire
    for wire in wires:
        wire.socket.transport.abort()
        await wire.socket.wait_closed()


@pytest.fixture
def duel(dial):
    """Seats two wires at a dealt match."""

    async def seat_both(first_server, second_server=None, game="dream-duel", **fields):
        ana = await (await dial(first_server)).sit("create", game=game, **fields)
        ben = await (await dial(second_server or first_server, "msgpack")).sit("join", room=ana.room)
        await level(ana, ben)
        return ana, ben

    return seat_both


@pytest.fixture
async def relay_to():
    relays = []

    async def start(target, tls=None):
        relays.append(await Relay(target.port).start(tls))
        return relays[-1]

    yield start
    for relay in relays:
        await relay.stop()


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(TextSnapshot)
