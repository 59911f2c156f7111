import asyncio
from contextlib import suppress

import psutil
import pytest

from duelhall_protocol.errors import DuelhallError
from duelhall_server.gateway.ports import bind_for_workers
from tests.support.metrics import metric
from tests.support.processes import is_alive, kill, until
from tests.support.wire import finish, level


@pytest.fixture
def family(serve, tmp_path):
    """Starts a server with workers, and afterwards kills whatever a failure has left of it."""
    seen = []

    def start(*flags):
        server = serve("--workers", "2", *flags, TMPDIR=str(tmp_path))
        seen.extend(psutil.Process(server.process.pid).children(recursive=True))
        return server

    yield start
    kill(*seen)


def workers_of(server):
    return [child for child in psutil.Process(server.process.pid).children() if is_alive(child)]


def serves(worker, wire):
    with suppress(psutil.Error):
        return any(link.raddr == wire.socket.local_address[:2] for link in worker.net_connections("tcp"))


async def dial_worker(dial, server, worker):
    for _ in range(200):
        wire = await dial(server)
        if serves(worker, wire):
            return wire
        await wire.socket.close()
    raise AssertionError("That worker takes no connections")


@pytest.mark.long
async def test_workers_share_a_port_a_private_redis_and_metrics_and_a_dead_one_is_replaced(family, dial):
    server = family("--metrics-port", "0")
    first, second = workers_of(server)
    ana = await (await dial_worker(dial, server, first)).sit("create", game="dream-duel")
    ben = await (await dial_worker(dial, server, second)).sit("join", room=ana.room)
    await until(lambda: metric(server, "connections") == 2)
    await level(ana, ben)
    await (ana if ana.state["prompt"] else ben).act()
    await level(ana, ben)
    if ben.state["prompt"]:
        await ben.act()
    redis = [*first.children(), *second.children()]

    kill(second)
    (third,) = await until(lambda: set(workers_of(server)) - {first})
    ben = await (await dial_worker(dial, server, third)).sit("join", room=ben.room, token=ben.token)
    await level(ana, ben)
    await finish(ana, ben)
    await until(lambda: metric(server, "connections") == 2)
    assert metric(server, "moves_total") == ana.state["answered"] + ben.state["answered"]
    assert f"Worker {second.pid} ended with status -9" in server.log

    assert await asyncio.to_thread(server.stop) == 0
    assert [wire.socket.close_code for wire in (ana, ben)] == [1012, 1012]
    assert len(redis) == 1
    assert not any(map(is_alive, [first, third, *redis]))
    assert "ERROR" not in server.log


@pytest.mark.long
async def test_killing_the_parent_leaves_no_worker_rival_or_redis(family, dial):
    server = family()
    wire = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    if wire.state["prompt"]:
        await wire.act()
    await wire.reach(wire.state["version"] + 1)
    descendants = psutil.Process(server.process.pid).children(recursive=True)
    assert len(descendants) == 4
    server.kill()
    await until(lambda: not any(map(is_alive, descendants)), "the orphans to stop")
    await wire.socket.wait_closed()
    assert wire.socket.close_code == 1012


@pytest.mark.long
def test_workers_that_cannot_start_say_why_once(finished):
    flags = ["--workers", "2", "--port", "0", "--redis-url", "unix:///no/such/redis.sock"]
    assert finished("home", "serve", *flags, code=1).count("Cannot use the Redis") == 1


def test_workers_do_not_join_the_port_of_other_workers():
    with bind_for_workers("127.0.0.1", 0, 1)[0] as taken, pytest.raises(DuelhallError, match="in use"):
        bind_for_workers("127.0.0.1", taken.getsockname()[1], 2)
