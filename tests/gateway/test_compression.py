"""permessage-deflate on real sockets: its terms, its limits, and what is compressed."""

import asyncio
import gc
import json
import tracemalloc
import zlib
from dataclasses import replace
from random import Random

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from duelhall_server.games import Game
from duelhall_server.games.registry import installed_games
from duelhall_server.gateway.websocket import SocketSettings, WebSocket
from duelhall_server.live.sending import deflate
from tests.gateway.test_websocket import UPGRADE, answer_to, frame
from tests.support.games import GAMES
from tests.support.inflater import Inflater
from tests.support.long_history import CODE, TOKENS, stage_long_match
from tests.support.slow_link import narrow_socket
from tests.support.staging import stage
from tests.support.tap import Tap
from tests.support.wire import finish, level, move

AGREED = "permessage-deflate; client_no_context_takeover"
WEBKIT = "Mozilla/5.0 AppleWebKit/605.1.15 (KHTML, like Gecko)"


def offering(offer="permessage-deflate", agent="test"):
    return UPGRADE[:-2] + f"Sec-WebSocket-Extensions: {offer}\r\nUser-Agent: {agent}\r\n\r\n".encode()


def deflated(message):
    compressor = zlib.compressobj(wbits=-15)
    return (compressor.compress(message) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]


def on_the_wire(payload, opcode=Opcode.TEXT, *, fin=True, rsv1=True):
    first, *rest = Frame(opcode, payload, fin).serialize(mask=True)
    return bytes([first | 0x40 * rsv1, *rest])


def ping_of(size):
    return b'{"type": "ping", "ref": 1}'.ljust(size)


async def terms_for(server, request):
    head = (await answer_to(server, request + frame(None, Opcode.CLOSE))).partition(b"\r\n\r\n")[0].decode()
    assert head.startswith("HTTP/1.1 101")
    return dict(line.split(": ", 1) for line in head.splitlines()[1:]).get("Sec-WebSocket-Extensions")


@pytest.mark.parametrize(
    ("offer", "terms"),
    [
        ("permessage-deflate", AGREED),
        ("permessage-deflate; client_max_window_bits", AGREED),
        ("permessage-deflate; server_max_window_bits=9", f"{AGREED}; server_max_window_bits=9"),
        ("permessage-deflate; server_max_window_bits=8", None),
        ('permessage-deflate; server_max_window_bits="8", permessage-deflate, permessage-deflate', AGREED),
        ("permessage-deflate; server_max_window_bits=16", None),
        ("permessage-deflate; unknown", None),
        ("x-webkit-deflate-frame", None),
        ("", None),
        (";;", None),
    ],
)
async def test_an_offer_is_agreed_to_or_declined_but_never_refused(server, offer, terms):
    assert await terms_for(server, offering(offer)) == terms


@pytest.mark.parametrize(
    ("agent", "terms"),
    [
        (f"{WEBKIT} Version/15.2 Safari/605.1.15", None),
        (f"{WEBKIT} CriOS/120.0 Mobile/15E148 Safari/604.1", None),
        (f"{WEBKIT} Chrome/120.0 Mobile Safari/537.36", AGREED),
    ],
)
async def test_apples_browsers_get_no_compression(server, agent, terms):
    assert await terms_for(server, offering(agent=agent)) == terms


async def test_an_operator_can_turn_it_off(limited):
    server = await limited(compression="off")
    assert await terms_for(server, offering()) is None
    assert b"\x03\xea" in await answer_to(server, offering() + on_the_wire(deflated(ping_of(30))))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("codec", "offer"),
    [
        ("json", {}),
        ("msgpack", {}),
        ("json", {"server_max_window_bits": 9}),
        ("msgpack", {"server_no_context_takeover": True}),
    ],
)
async def test_a_match_inflates_to_the_frames_that_a_plain_connection_gets(
    server, duel, dial, game, codec, offer
):
    wires, tap = await duel(server, game=game, name='Zoë "{1}"', clock={"seconds": 600}), Tap(**offer)
    watcher = await (await dial(server, codec, extensions=[tap])).sit("watch", room=wires[0].room)
    plain = await (await dial(server, codec, compression=None)).sit("watch", room=wires[0].room)
    rng = Random(0)
    for _ in range(12):
        await move(*wires, watcher, plain, choose=rng.choice)
    load, inflater, states = json.loads if codec == "json" else msgpack.unpackb, None, []
    for payload in tap.compressed:
        if inflater is None or "server_no_context_takeover" in offer:
            inflater = Inflater(offer.get("server_max_window_bits", 15))
        states.append(load(inflater.inflate(payload)))
    assert [each["type"] for each in states] == ["seated"] + ["state"] * 13
    assert states[2:] == [each for each in plain.frames if each["type"] == "state"][1:]


@pytest.mark.parametrize(
    ("game", "most"), [("dream-duel", 400), ("seven-wonders-duel", 550), ("splendor-duel", 550)]
)
async def test_the_states_of_a_move_take_few_bytes(redis, server, dial, game, most):
    tickets, taps = await stage(redis, server, game), [Tap(), Tap()]
    wires = [
        await (await dial(server, "msgpack", extensions=[tap])).sit("join", room=each.room, token=each.token)
        for each, tap in zip(tickets, taps, strict=True)
    ]
    await finish(*wires, choose=Random(0).choice)
    moves = taps[0].compressed[2:]
    assert sum(len(payload) for tap in taps for payload in tap.compressed[2:]) / len(moves) < most


async def test_spectators_share_the_compressing_soon_after_they_arrive(limited, duel, dial, monkeypatch):
    server, crowd, made, make = await limited(), [], [], zlib.compressobj
    wires = await duel(server)
    for _ in range(5):
        crowd += [await (await dial(server)).sit("watch", room=wires[0].room) for _ in range(4)]
        await move(*wires, *crowd)
    for _ in range(2):
        await move(*wires, *crowd)
    monkeypatch.setattr(deflate.zlib, "compressobj", lambda *a, **k: made.append(1) or make(*a, **k))
    await move(*wires, *crowd)
    # The test's own client makes one for its request.
    assert len(made) == 1 + 3


@pytest.mark.long
async def test_no_compressor_or_inflater_is_kept(limited, duel):
    server = await limited()
    await move(*await duel(server))
    tracemalloc.start(20)
    try:
        await move(*await duel(server))
        gc.collect()
        traces = tracemalloc.take_snapshot().filter_traces(
            [tracemalloc.Filter(True, f"*/{name}.py") for name in ("deflate", "compression", "masking")]
        )
    finally:
        tracemalloc.stop()
    assert 0 < sum(each.size for each in traces.statistics("filename")) < 2 * 4096


async def test_states_keep_their_order_around_a_long_message(limited, redis, dial):
    room, _ = await stage_long_match(redis, 3000)
    server, tap = await limited(), Tap()
    players = [await (await dial(server)).sit("join", room=CODE, token=token) for token in TOKENS]
    slow = await dial(server, extensions=[tap], sock=narrow_socket(server.address))
    slow.socket.transport.pause_reading()
    await slow.send("watch", room=CODE)
    await players[0].expect("presence", spectators=1)
    await move(*players)
    slow.socket.transport.resume_reading()
    await slow.ask("ping")
    for _ in range(2):
        await move(*players, slow)
    versions = [each["version"] - room.version for each in slow.frames if each["type"] == "state"]
    assert (versions, len(tap.compressed)) == ([0, 1, 2, 3], 3)


async def test_a_compressed_request_may_fill_the_limit_and_come_in_fragments(server, dial):
    wire, payload = await dial(server), deflated(ping_of(4096))
    wire.socket.transport.write(
        on_the_wire(payload[:9], fin=False) + on_the_wire(payload[9:], Opcode.CONT, rsv1=False)
    )
    await wire.expect("pong", ref=1)


@pytest.mark.parametrize("pings_before", [0, 3])
@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (on_the_wire(deflated(ping_of(4097))), 1009),
        (on_the_wire(deflated(ping_of(3_000_000))), 1009),
        (
            on_the_wire(b"", fin=False) + on_the_wire(bytes(3000), Opcode.CONT, fin=False, rsv1=False) * 2,
            1009,
        ),
        (on_the_wire(b"\xff\xff"), 1002),
        (on_the_wire(b"", Opcode.PING), 1002),
        (on_the_wire(b"", fin=False) + on_the_wire(b"\0", Opcode.CONT), 1002),
        (on_the_wire(deflated(b"\xff")), 1007),
    ],
    ids=["a byte too long", "bomb", "fragments", "garbage", "ping", "continuation", "not UTF-8"],
)
async def test_a_bad_compressed_message_closes_the_connection(server, dial, sent, code, pings_before):
    wire = await dial(server)
    wire.socket.transport.write(frame({"type": "ping"}) * pings_before + sent + frame({"type": "list"}))
    with pytest.raises(ConnectionClosed, match=f"received {code}"):
        await wire.expect("rooms")


async def test_requests_are_not_inflated_while_they_wait_nor_beyond_the_limit():
    accepted = asyncio.Queue()
    settings = SocketSettings(4096, 1 << 16, 10, True, accepted.put_nowait, lambda _: None, lambda _: None)
    async with await asyncio.get_running_loop().create_server(
        lambda: WebSocket(settings), "127.0.0.1"
    ) as port:
        _, writer = await asyncio.open_connection(*port.sockets[0].getsockname())
        writer.write(offering())
        socket = await accepted.get()
        await socket.read_request()
        assert socket.upgrade()
        flood = on_the_wire(deflated(ping_of(4096))) * 1000 + on_the_wire(deflated(ping_of(3_000_000)))
        tracemalloc.start()
        try:
            socket.data_received(flood)
            read = 0
            while await socket.receive():
                read += 1
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
            socket.abort()
            writer.close()
    assert (read, peak < 1_000_000) == (1000, True)


async def test_compressed_requests_count_towards_the_rate(limited, dial):
    wire = await dial(await limited(messages_per_second=1))
    wire.socket.transport.write(on_the_wire(deflated(ping_of(4096))) * 50)
    await wire.expect("error", code="rate_limited")


def compressed_states(wire, tap):
    told = zip(wire.frames, tap.is_compressed, strict=False)
    return [is_compressed for frame, is_compressed in told if frame["type"] == "state"]


async def test_a_game_is_not_compressed_unless_it_says_that_it_may_be(redis, serve_here, dial, monkeypatch):
    silent = replace(GAMES["dream-duel"], id="silent", is_compressible=Game.is_compressible)
    monkeypatch.setitem(installed_games(), "silent", silent)
    server, taps = await serve_here(redis.url), [Tap() for _ in range(3)]
    wires = ana, ben, watcher = [await dial(server, "json", extensions=[tap]) for tap in taps]
    await ana.sit("create", game="silent")
    await ben.sit("join", room=ana.room)
    await watcher.sit("watch", room=ana.room)
    await level(*wires)
    await move(*wires)
    assert [set(compressed_states(*each)) for each in zip(wires, taps, strict=True)] == [{False}] * 3


async def test_a_ref_that_would_be_dear_to_compress_is_answered_plainly(server, dial):
    tap = Tap()
    ana = await (await dial(server, "json", extensions=[tap])).sit("create", game="dream-duel")
    for ref in ("\x7fa" * 64, "ba" * 64):
        await ana.send("resign", ref=ref)
        assert (await ana.expect("state"))["ref"] == ref
    assert compressed_states(ana, tap)[-2:] == [False, True]
