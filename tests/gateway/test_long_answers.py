"""An answer of any size reaches a reader that reads, and costs little when one does not."""

import asyncio
import json
import tracemalloc
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from duelhall_client.library import Session
from duelhall_server.gateway import http_socket, websocket
from duelhall_server.rooms.frames import state_frame
from tests.support.certificates import Certificates
from tests.support.long_history import CODE, TOKENS, stage_long_match, ticket_for
from tests.support.processes import PATIENCE, until
from tests.support.slow_link import narrow_socket, slow_link
from tests.support.wire import Wire

MOVES = 12_000
WATCH = json.dumps({"type": "watch", "room": CODE})
LEAST_QUEUE = 1 << 16


async def stalled_spectator(server):
    socket = await connect(f"ws://{server.address}/", sock=narrow_socket(server.address), ping_interval=None)
    socket.transport.pause_reading()
    await socket.send(WATCH)
    return socket


def spectators(wire):
    return next((frame for frame in wire.frames[::-1] if frame["type"] == "presence"), {}).get("spectators")


async def see_spectators(wire, count):
    while spectators(wire) != count:
        await wire.expect("presence")


@pytest.mark.long
async def test_a_match_of_12000_moves_is_resumed_over_20_megabits(limited, redis):
    room, log = await stage_long_match(redis, MOVES)
    async with (
        slow_link(await limited(), 20e6) as link,
        Session(ticket_for(room.waiting_for[0], link.address)) as session,
    ):
        assert session.history == state_frame(room, session.seat, log)["events"]
        await session.act(session.prompt["actions"][0])
    assert link.connections == 1


@pytest.mark.long
@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_a_spectator_gets_the_whole_history_and_then_what_happened_meanwhile(
    limited, redis, dial, codec
):
    room, log = await stage_long_match(redis, 3000)
    server = await limited(max_queued_bytes=LEAST_QUEUE)
    mover = await (await dial(server)).sit("join", room=CODE, token=TOKENS[room.waiting_for[0]])
    slow = await dial(server, codec, sock=narrow_socket(server.address))
    slow.socket.transport.pause_reading()
    await slow.send("watch", room=CODE)
    await slow.send("ping", ref="behind")
    await see_spectators(mover, 1)
    await mover.act()
    slow.socket.transport.resume_reading()
    assert await slow.expect("state") == json.loads(json.dumps(state_frame(room, None, log)))
    assert (await slow.expect("state"))["version"] == mover.state["version"]
    await slow.expect("pong", ref="behind")


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["ws", "wss"])
async def test_a_record_may_be_larger_than_the_queue(redis, serve, tmp_path, scheme):
    await stage_long_match(redis, MOVES)
    files = Certificates(tmp_path)
    tls = ["--tls-cert", files.cert, "--tls-key", files.key] if scheme == "wss" else []
    server = serve("--redis-url", redis.url, "--max-queued-bytes", str(LEAST_QUEUE), *tls)
    options = {"sock": narrow_socket(server.address), "max_size": None} | (
        {"ssl": files.trust} if tls else {}
    )
    async with connect(f"{scheme}://{server.address}/", **options) as socket:
        wire = await Wire(socket).sit("join", room=CODE, token=TOKENS[0])
        await wire.send("resign")
        for _ in range(3):
            await wire.send("record")
        for _ in range(3):
            assert len((await wire.expect("record"))["record"]["moves"]) == MOVES


@pytest.mark.long
async def test_a_reader_behind_a_large_buffer_is_not_taken_for_dead(limited, redis, dial, monkeypatch):
    monkeypatch.setattr(websocket, "_PONG_SECONDS", 2.1)
    await stage_long_match(redis, 3000)
    async with slow_link(await limited(ping_seconds=0.1), 2.5e6 / 3, buffered=1 << 20) as link:
        wire = await (await dial(link)).sit("watch", room=CODE)
        assert (await wire.ask("ping"))["type"] == "pong"


async def test_readers_that_never_read_hold_little_memory_and_are_dropped(limited, redis, dial, monkeypatch):
    monkeypatch.setattr(websocket, "_PONG_SECONDS", PATIENCE)
    await stage_long_match(redis, 3000)
    server = await limited(ping_seconds=0.1)
    player = await (await dial(server)).sit("join", room=CODE, token=TOKENS[0])
    history_bytes = len(player.raw[-1])
    blocked, pause_writing = set(), websocket.WebSocket.pause_writing
    monkeypatch.setattr(
        websocket.WebSocket, "pause_writing", lambda self: (blocked.add(self), pause_writing(self))
    )
    tracemalloc.start()
    try:
        readers = [await stalled_spectator(server) for _ in range(2)]
        # So many requests that the server stops reading, and cannot tell whether a pong is among them.
        for _ in range(40):
            await readers[0].send(WATCH)
        await until(lambda: len(blocked) == len(readers), timeout=PATIENCE / 2)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < len(readers) * history_bytes * 0.6
    await see_spectators(player, len(readers))
    monkeypatch.setattr(websocket, "_PONG_SECONDS", 1)
    await see_spectators(player, 0)
    for reader in readers:
        reader.transport.abort()


@pytest.mark.parametrize("piling_up", ["chat", "pongs"])
async def test_what_waits_behind_a_long_answer_is_bounded(limited, redis, dial, caplog, piling_up):
    caplog.set_level("INFO", "duelhall_server")
    await stage_long_match(redis, 3000)
    server = await limited(max_queued_bytes=LEAST_QUEUE, ping_seconds=600, no_rate_limits=True)
    players = [await (await dial(server)).sit("join", room=CODE, token=token) for token in TOKENS]
    reader = await stalled_spectator(server)
    await see_spectators(players[0], 1)
    for number in range(5000):
        if "ran into --max-queued-bytes" in caplog.text:
            break
        if piling_up == "chat":
            await players[0].ask("chat", text="x" * 500)
        else:
            with suppress(ConnectionClosed):
                await reader.ping(number.to_bytes(125))
            await asyncio.sleep(0)
    await see_spectators(players[0], 0)
    reader.transport.abort()


async def test_a_seat_that_is_taken_over_during_its_history_is_told_so_after_it(
    limited, redis, dial, monkeypatch
):
    monkeypatch.setattr(http_socket, "CLOSE_SECONDS", PATIENCE)
    await stage_long_match(redis, 3000)
    server = await limited()
    first = await dial(server, sock=narrow_socket(server.address))
    await first.send("join", room=CODE, name="Ana", token=TOKENS[0])
    await first.expect("seated")
    first.socket.transport.pause_reading()
    second = await dial(server)
    await second.ask("join", room=CODE, name="Ana", token=TOKENS[0])
    first.socket.transport.resume_reading()
    await first.expect("state")
    await first.expect("error", code="replaced")
    await first.socket.wait_closed()
    assert first.socket.close_code == 1000


async def test_damage_early_in_a_long_history_is_named(limited, redis, dial):
    await stage_long_match(redis, 3000)
    redis.client.lset(f"duelhall:{{{CODE}}}:log", 5, b"\xc1")
    wire = await dial(await limited())
    await wire.send("watch", room=CODE)
    while (frame := await wire.receive())["type"] != "error":
        assert frame["type"] != "state"
    assert "is damaged" in frame["message"]
