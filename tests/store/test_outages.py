"""While Redis cannot store, the server says so. Afterwards play goes on by itself."""

import asyncio
import signal
import socket
import time
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from duelhall_client.library import Session
from duelhall_server.games import to_all
from duelhall_server.games.registry import find_game
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.entries import Announced
from duelhall_server.rooms.room import Room
from duelhall_server.store.backend import open_backend
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import Lifetimes
from tests.support.processes import Redis, http_status, until
from tests.support.staging import stage
from tests.support.stores import key_of, readiness, stored, until_ready
from tests.support.wire import move


@contextmanager
def down(redis):
    redis.kill()
    yield
    redis.start()


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    yield
    redis.client.config_set("maxmemory", 0)


@contextmanager
def read_only(redis):
    with socket.create_server(("127.0.0.1", 0)) as silent_primary:
        redis.client.replicaof(*silent_primary.getsockname())
        yield
        redis.client.replicaof("NO", "ONE")


@contextmanager
def hung(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize(
    ("outage", "cause"),
    [(down, "connection failed"), (full, "full"), (read_only, "read-only"), (hung, "hangs")],
)
async def test_play_pauses_and_goes_on_by_itself(own_redis, serve_here, caplog, outage, cause):
    servers = [await serve_here(own_redis.url) for _ in range(2)]
    ana, ben = await stage(own_redis, servers[0], "dream-duel")
    async with Session(ana) as first, Session(ben.changed(server=f"ws://{servers[1].address}")) as second:
        mover, other = sorted((first, second), key=lambda session: not session.prompt)
        version = other.state["version"]
        with outage(own_redis):
            acting, asked_at = asyncio.create_task(mover.act("call age")), time.monotonic()
            assert await asyncio.gather(*map(readiness, servers)) == [503, 503]
            assert time.monotonic() - asked_at < 4
            assert await asyncio.to_thread(http_status, servers[0], "/healthz") == 200
            await until(lambda: "cannot reach its storage" in (mover.trouble or ""))
            assert (acting.done(), other.state["version"]) == (False, version)
        await acting
        await until(lambda: other.state["version"] == version + 1 and mover.trouble is None)
        assert own_redis.client.llen(key_of(ana.room, "log")) == 2
    for server in servers:
        await until_ready(server)
    assert 1 <= caplog.text.count(f"{cause})") <= len(servers)


async def test_a_restart_between_moves_is_not_felt_and_publishes_are_heard_again(own_redis, serve_here, duel):
    wires = await duel(await serve_here(own_redis.url), await serve_here(own_redis.url))
    own_redis.kill()
    await asyncio.to_thread(own_redis.start)
    # Each of these would wait for the periodic re-read if its publish went unheard.
    async with asyncio.timeout(6):
        for _ in range(6):
            await move(*wires)


async def test_an_idle_connection_that_redis_closed_costs_no_command(own_redis):
    async with open_backend(own_redis.url, prefix="duelhall", lifetimes=None) as backend:
        assert await asyncio.to_thread(own_redis.client.client_kill_filter, _type="normal") == 1
        assert await backend.rooms.can_write()


async def test_a_write_whose_reply_was_lost_is_not_sent_again(own_redis, relay_to):
    relay = await relay_to(own_redis)

    async def cut_off(chunk):
        relay.mend()
        relay.cut()
        return False

    async with open_backend(f"redis://{relay.address}", prefix="duelhall", lifetimes=None) as backend:
        relay.downstream = cut_off
        assert [await backend.rooms.can_write() for _ in range(2)] == [False, True]
    assert own_redis.client.info("commandstats")["cmdstat_set"]["calls"] == 2


async def test_an_address_that_follows_the_primary_is_enough(
    own_redis, started, redis_program, tmp_path_factory, relay_to
):
    relay, successor = (
        await relay_to(own_redis),
        started(Redis(redis_program, tmp_path_factory.mktemp("new"))),
    )
    async with open_backend(f"redis://{relay.address}", prefix="duelhall", lifetimes=None) as backend:
        relay.target_port = successor.port
        with read_only(own_redis):
            assert [await backend.rooms.can_write() for _ in range(2)] == [False, True]


async def test_a_commit_that_fills_redis_is_stored_whole_and_the_next_not_at_all(own_redis):
    room = Room.offline(find_game("dream-duel"), {}, ["Ana", "Ben"])
    change = Change(room, (Announced([to_all("x" * 20_000)]),))
    async with open_backend(own_redis.url, prefix="duelhall", lifetimes=Lifetimes(99, 99, 99)) as backend:
        rooms = RoomRepository(backend.rooms)
        known = await rooms.save(None, change, seats_to_charge=[])
        own_redis.client.config_set("maxmemory", own_redis.client.info("memory")["used_memory"] + 500_000)
        for version in range(1, 100):
            before = stored(own_redis, room.code)
            try:
                known = await rooms.save(
                    known, change._replace(room=replace(room, version=version)), seats_to_charge=[]
                )
            except StoreUnavailable:
                break
        assert 1 < version < 99
        assert stored(own_redis, room.code) == before
        loaded, _ = await rooms.load(room.code)
        assert (loaded.revision_id, loaded.room, loaded.log) == (known.revision_id, known.room, known.log)


async def test_a_commit_that_was_cut_short_on_disk_is_dropped_whole(own_redis, serve_here, duel, tmp_path):
    wires = await duel(await serve_here(own_redis.url))
    before = stored(own_redis, wires[0].room)
    await move(*wires)
    own_redis.kill()
    (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
    written = journal.read_bytes()
    journal.write_bytes(written[: written.rindex(b"RPUSH")])
    own_redis.start()
    assert stored(own_redis, wires[0].room) == before
