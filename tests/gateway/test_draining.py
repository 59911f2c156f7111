"""SIGTERM costs the players a pause, and nothing else."""

import asyncio
import socket

import pytest

from tests.support.moving import play_through
from tests.support.processes import http_status, until
from tests.support.wire import finish, level

pytestmark = pytest.mark.long


async def test_a_move_in_flight_is_stored_and_answered_before_the_close(
    redis, server, serve, duel, dial, relay_to
):
    relay = await relay_to(redis)
    draining = await asyncio.to_thread(serve, "--redis-url", f"redis://{relay.address}")
    wires = await duel(draining)
    mover, other = sorted(wires, key=lambda wire: not wire.state["prompt"])

    is_held, may_pass = relay.hold_back(b"call age")
    moving = asyncio.create_task(mover.act("call age"))
    await is_held.wait()
    await mover.send("resign")
    with socket.create_connection(("127.0.0.1", draining.port)):
        draining.process.terminate()
        await other.socket.wait_closed()
        assert [http_status(draining, path) for path in ("/healthz", "/readyz", "/")] == [200, 503, 503]
        may_pass.set()
        assert (await moving)["answered"] == 1
        await mover.socket.wait_closed()
        assert [wire.socket.close_code for wire in wires] == [1012, 1012]
        # Sooner than the silent socket's own time runs out.
        await until(lambda: draining.process.poll() == 0, timeout=8)

    back = await (await dial(server)).sit("join", room=mover.room, token=mover.token)
    assert (back.state["answered"], back.state["status"]) == (1, "playing")


async def test_the_opponent_does_not_see_a_player_move_to_another_server(redis, server, serve, duel, dial):
    draining = serve("--redis-url", redis.url)
    ana, ben = await duel(server, draining)
    await ana.see_connected(True, True)
    seen = len(ana.frames)
    assert await asyncio.to_thread(draining.stop) == 0
    # A spectator makes Ana's server count the room afresh while Ben is nowhere.
    await (await dial(server)).sit("watch", room=ana.room)
    await ana.expect("presence", spectators=1)
    ben = await (await dial(server)).sit("join", room=ben.room, token=ben.token)
    await level(ana, ben)
    await finish(ana, ben)
    assert {tuple(frame["connected"]) for frame in ana.frames[seen:] if frame["type"] == "presence"} == {
        (True, True)
    }


async def test_a_deploy_of_the_only_server_and_its_redis_ends_no_match(serve):
    server = serve()

    def deploy():
        assert server.stop() == 0
        server.start()

    await play_through(server.address, lambda: asyncio.to_thread(deploy))
    assert "ERROR" not in server.log
