"""A move that anyone saw is stored."""

import asyncio
import random
import stat
from pathlib import Path

import msgpack
import psutil
import pytest
from redis import Redis as RedisClient

from tests.support.processes import Redis, http_status, is_alive, kill, processes_of, until
from tests.support.wire import finish, level, move, new_token


async def resume(dial, server, *wires):
    return [await (await dial(server)).sit("join", room=wire.room, token=wire.token) for wire in wires]


def private_redis(home):
    (process,) = processes_of(home / "redis")
    return process


async def test_no_seen_move_is_lost_when_the_server_and_its_redis_are_killed(serve, duel, dial):
    server, rng = serve(), random.Random(1)
    wires = await duel(server)
    for _ in range(3):
        for _ in range(rng.randint(1, 4)):
            await move(*wires, choose=rng.choice)
        kill(private_redis(server.home), psutil.Process(server.process.pid))
        server.kill()
        server.start()
        seen, wires = wires, await resume(dial, server, *wires)
        for before, after in zip(seen, wires, strict=True):
            assert after.events == before.events
            assert [after.state[key] for key in ("version", "view", "prompt")] == [
                before.state[key] for key in ("version", "view", "prompt")
            ]
    await finish(*wires)


async def test_nobody_hears_of_a_move_until_redis_has_it(own_redis, serve, duel, relay_to):
    relay = await relay_to(own_redis)
    wires = await duel(await asyncio.to_thread(serve, "--redis-url", f"redis://{relay.address}"))
    mover, other = sorted(wires, key=lambda wire: not wire.state["prompt"])
    version = other.state["version"]

    is_held, may_pass = relay.hold_back(b"call age")
    moving = asyncio.create_task(mover.act("call age"))
    await is_held.wait()
    await other.ask("an unknown type, answered after anything already sent")
    assert (other.state["version"], moving.done()) == (version, False)
    may_pass.set()
    await moving
    await other.reach(version + 1)


@pytest.mark.long
async def test_play_goes_on_across_two_servers_after_redis_restarts(own_redis, serve, duel):
    """Both servers subscribe again, so each still hears of the other's moves."""
    servers = [serve("--redis-url", own_redis.url) for _ in range(2)]
    wires = await duel(*servers)
    await move(*wires)
    own_redis.kill()
    assert (await wires[0].ask("resign"))["code"] == "unavailable"
    assert [http_status(servers[0], path) for path in ("/healthz", "/readyz")] == [200, 503]
    own_redis.start()
    await until(lambda: own_redis.client.pubsub_numsub(f"duelhall:{{{wires[0].room}}}:changes")[0][1] == 2)
    await move(*wires)
    own_redis.client.script_flush()
    await finish(*wires)
    assert wires[0].state["outcome"]["reason"] != "resigned"


@pytest.mark.long
async def test_a_lost_publish_costs_only_time(started, redis_program, tmp_path, serve, duel, relay_to):
    redis = started(Redis(redis_program, tmp_path))
    relay = await relay_to(redis)
    near = serve("--redis-url", redis.url)
    ana, ben = await duel(near, await asyncio.to_thread(serve, "--redis-url", f"redis://{relay.address}"))
    await ben.see_connected(True, True)

    async def lose_publishes(chunk):
        return b"message" not in chunk

    relay.downstream = lose_publishes
    await ana.ask("resign")
    await level(ana, ben)
    assert ben.state["outcome"]["winner"] == 1
    assert "`appendonly no`" in near.log


def test_a_redis_with_io_threads_is_warned_of(started, redis_program, tmp_path, serve):
    redis = started(Redis(redis_program, tmp_path, "--io-threads", "2", durable=True))
    (warning,) = (line for line in serve("--redis-url", redis.url).log.splitlines() if "WARNING" in line)
    assert "Set `io-threads 1`" in warning


async def test_the_private_redis_is_private_and_durable(serve):
    server = serve(home="a folder whose name is too long for the path of a Unix socket " + "x" * 60)
    process = private_redis(server.home)
    (socket,) = {link.laddr for link in process.net_connections("unix") if link.laddr}
    assert process.net_connections("inet") == []

    for folder in (server.home / "redis", Path(socket).parent):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    with RedisClient(unix_socket_path=socket) as client:
        assert client.config_get("appendfsync") == {"appendfsync": "always"}
    assert "WARNING" not in server.log
    assert server.stop() == 0
    assert not is_alive(process)


@pytest.mark.long
async def test_servers_of_one_home_share_a_redis_and_the_last_one_stops_it(serve, duel):
    first, second = await asyncio.gather(asyncio.to_thread(serve), asyncio.to_thread(serve))
    process = private_redis(first.home)
    await move(*await duel(first, second))
    await asyncio.to_thread(first.stop)
    second.kill()
    second.start()
    assert private_redis(first.home) == process
    await asyncio.to_thread(second.stop)
    assert not is_alive(process)


@pytest.mark.long
async def test_a_private_redis_that_dies_is_started_again(serve, duel):
    server = serve()
    wires = await duel(server)
    await move(*wires)
    kill(private_redis(server.home))
    await until(lambda: http_status(server, "/readyz") == 200)
    await finish(*wires)


@pytest.mark.parametrize(
    ("stored", "cause"), [(b"\xc1", "damaged"), (msgpack.packb({"format": 99}), "newer Duelhall")]
)
async def test_a_room_that_cannot_be_read_is_named_and_left_alone(server, redis, dial, stored, cause):
    key = "duelhall:{BADR-00M5}:room"
    redis.client.hset(key, mapping={"revision": "1", "room": stored})
    error = await (await dial(server)).ask("join", room="BADR-00M5", name="Ana", token=new_token())
    assert (error["code"], cause in error["message"]) == ("unavailable", True)
    assert redis.client.hget(key, "room") == stored


async def test_a_room_outlives_its_players_but_not_for_ever(server, redis, duel):
    ana, ben = await duel(server)
    for wire in (ana, ben):
        await wire.socket.close()
    await until(lambda: not redis.client.exists(f"duelhall:{{{ana.room}}}:presence"))
    days = [round(redis.client.ttl(key) / 86400) for key in redis.client.keys(f"*{ana.room}*")]
    assert days == [30, 30]
