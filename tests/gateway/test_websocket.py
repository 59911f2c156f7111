"""The edges of the WebSocket protocol, where our connection and the library's core meet."""

import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from duelhall_server.gateway import http_socket, websocket
from tests.support.in_process import serving
from tests.support.wire import move

UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(message, opcode=Opcode.TEXT):
    return Frame(opcode, json.dumps(message).encode() if message else b"").serialize(mask=True)


async def answer_to(server, sent):
    """All that the server sends until it hangs up."""
    reader, writer = await asyncio.open_connection(*server.address.split(":"))
    writer.write(sent)
    try:
        return await asyncio.wait_for(reader.read(), 20)
    finally:
        writer.close()


async def test_a_message_may_come_in_fragments_but_not_exceed_the_limit_that_way(server, dial):
    wire = await dial(server)
    await wire.socket.send(['{"type": "re', "", 'sign", "ref": "é"}'])
    assert (await wire.receive())["ref"] == "é"
    with pytest.raises(ConnectionClosed, match="1009"):
        await asyncio.gather(wire.socket.send(["x" * 3000] * 2), wire.receive())


async def test_text_that_is_not_utf8_closes_the_connection(server, dial):
    wire = await dial(server)
    await wire.socket.send(b"\xff", text=True)
    with pytest.raises(ConnectionClosed, match="1007"):
        await wire.receive()


async def test_a_request_that_is_sent_with_the_close_is_still_carried_out(server, duel):
    ana, ben = await duel(server)
    ana.socket.transport.write(frame({"type": "resign"}) + frame(None, Opcode.CLOSE))
    assert (await ben.reach(ben.state["version"] + 1))["outcome"]["winner"] == 1


@pytest.mark.parametrize(
    ("sent", "start"),
    [
        (b"\x16\x03\x01 not HTTP\r\n\r\n", b""),
        (b"GET /" + b"x" * 10_000, b"HTTP/1.1 414"),
        (UPGRADE.replace(b"13", b"7"), b"HTTP/1.1 400"),
        (UPGRADE + b"\xff\xff\xff\xff", b""),
    ],
)
async def test_what_is_no_websocket_is_hung_up_on(server, sent, start):
    answer = await answer_to(server, sent)
    assert answer.startswith(start)
    assert b"hello" not in answer


async def test_a_health_check_may_stop_sending_before_its_answer(server):
    reader, writer = await asyncio.open_connection(*server.address.split(":"))
    writer.write(b"GET /readyz HTTP/1.1\r\n\r\n")
    writer.write_eof()
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


async def test_a_peer_that_is_silent_is_dropped_and_one_that_answers_pings_is_not(
    redis, tmp_path, duel, monkeypatch
):
    monkeypatch.setattr(websocket, "_PONG_SECONDS", 1)
    monkeypatch.setattr(http_socket, "HANDSHAKE_SECONDS", 1)
    async with serving(tmp_path, redis_url=redis.url, ping_seconds=0.1) as here:
        wires = await duel(here)
        early = frame({"type": "resign", "ref": "early"})
        deaf, mute = await asyncio.gather(answer_to(here, UPGRADE + early), answer_to(here, b"GET /"))
        assert (b'"ref":"early"' in deaf, deaf.endswith(b"\x89\x00"), mute) == (True, True, b"")
        await move(*wires)
