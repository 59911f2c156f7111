"""The client waits for an answer that is on its way, and not for one that is not."""

import asyncio
import json
import time
from contextlib import suppress

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from duelhall_client.library import DuelhallError, Spectator, Unreachable, connection
from tests.client.test_hostile_server import PRESENCE, honest_frames, sending
from tests.support.long_history import CODE, stage_long_match
from tests.support.processes import until
from tests.support.slow_link import slow_link


@pytest.fixture
def impatient(monkeypatch):
    for name, seconds in (("_PING_SECONDS", 0.1), ("_PONG_SECONDS", 0.6), ("_ANSWER_SECONDS", 0.8)):
        monkeypatch.setattr(connection, name, seconds)


@pytest.mark.long
async def test_a_history_may_take_longer_than_an_answer_or_a_pong_may(redis, server, monkeypatch):
    # A busy server needs a second or two to make this history, and says nothing meanwhile.
    for name, seconds in (("_PING_SECONDS", 0.1), ("_PONG_SECONDS", 3), ("_ANSWER_SECONDS", 4)):
        monkeypatch.setattr(connection, name, seconds)
    await stage_long_match(redis, 3000)
    began = time.monotonic()
    async with (
        slow_link(server, 0.6e6, buffered=1 << 20) as link,
        Spectator(f"{link.address}/{CODE}") as room,
    ):
        await until(lambda: room.presence)
    assert (len(room.history) > 3000, link.connections) == (True, 1)
    assert time.monotonic() - began > connection._ANSWER_SECONDS, "The link is too fast to show anything."


async def test_a_link_that_goes_silent_is_noticed(server, duel, relay_to, monkeypatch):
    monkeypatch.setattr(connection, "_PING_SECONDS", 0.1)
    ana, _ = await duel(server)
    relay = await relay_to(server)
    async with Spectator(f"{relay.address}/{ana.room}") as room:
        # Not before now, since a busy server can take longer than this to let the spectator in.
        monkeypatch.setattr(connection, "_PONG_SECONDS", 0.6)
        relay.silence()
        await until(lambda: room.trouble)


async def test_other_frames_do_not_put_off_the_time_for_an_answer(impatient):
    async def chatter(socket):
        with suppress(ConnectionClosed):
            while True:
                await socket.send(json.dumps(PRESENCE | {"padding": "x" * 500}))
                await asyncio.sleep(0.01)

    async with serve(chatter, "127.0.0.1", 0) as server:
        with pytest.raises(Unreachable, match="no answer"):
            await Spectator(f"127.0.0.1:{server.sockets[0].getsockname()[1]}/{CODE}").__aenter__()


async def test_a_state_may_be_larger_than_8_mebibytes():
    seated, state = honest_frames("dream-duel")
    async with sending(seated, state | {"later": "x" * (9 << 20)}) as invite, Spectator(invite) as room:
        assert room.state["version"] == state["version"]


async def test_a_message_that_is_too_large_is_named_and_not_fetched_again():
    async def announce_too_much(socket):
        await socket.recv()
        for frame in honest_frames("dream-duel"):
            await socket.send(json.dumps(frame))
        socket.transport.write(b"\x82\x7f" + (1 << 30).to_bytes(8))
        await socket.wait_closed()

    async def follow(port):
        async with asyncio.timeout(20), Spectator(f"127.0.0.1:{port}/{CODE}") as room:
            async for _ in room.updates():
                pass

    async with serve(announce_too_much, "127.0.0.1", 0, close_timeout=0) as server:
        with pytest.raises(DuelhallError, match="a message of over 64 MiB"):
            await follow(server.sockets[0].getsockname()[1])
