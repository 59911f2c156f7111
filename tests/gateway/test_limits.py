"""Each limit refuses at once and says why, while everyone else plays on."""

import asyncio
import json
import socket
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from duelhall_protocol.deal import pledge_of
from duelhall_server.gateway.rates import BURST_PERIODS
from duelhall_server.rivals.pool import RivalPool
from tests.support.certificates import Certificates
from tests.support.processes import PATIENCE, until
from tests.support.wire import Wire, finish, level, move, new_token

PEST, NEIGHBOUR = "192.0.2.1", "192.0.2.2"


def create(wire, **fields):
    return wire.ask("create", **{"game": "dream-duel", "name": "Ana", "token": new_token()} | fields)


def join(wire, room, **fields):
    return wire.ask("join", **{"room": room, "name": "Ben", "token": new_token()} | fields)


def assert_refused(answer, code, cause):
    assert answer.get("code") == code, answer
    assert cause in answer["message"]


async def assert_turned_away(dialling, status, cause):
    with pytest.raises(InvalidStatus) as refusal:
        await dialling
    assert refusal.value.response.status_code == status
    assert cause in refusal.value.response.body.decode()


async def close_code(wire):
    async with asyncio.timeout(PATIENCE):
        await wire.socket.wait_closed()
    return wire.socket.close_code


@pytest.mark.long
async def test_the_defaults_admit_a_classroom_and_its_spectators_from_one_address(limited, duel, dial):
    server = await limited()
    matches = await asyncio.gather(*(duel(server) for _ in range(30)))
    crowd = await asyncio.gather(*(dial(server) for _ in range(200)))
    await asyncio.gather(*(wire.sit("watch", room=matches[0][0].room) for wire in crowd))
    for _ in range(3):
        for wire in matches[0]:
            assert (await wire.ask("chat", text="gg"))["type"] == "chat"
        await finish(*matches.pop())


async def test_size_and_nesting(limited, dial):
    server = await limited(max_message_bytes=1024, max_nesting=3)
    wire = await dial(server)
    assert (await wire.ask("list", extra=[{"a": 1}], padding="x" * 900))["type"] == "rooms"
    assert_refused(await wire.ask("list", extra=[{"a": []}]), "bad_message", "nested 3 deep")
    await wire.send("list", padding="x" * 1024)
    assert await close_code(wire) == 1009


async def test_shorter_names_and_chat_do_not_cost_a_seat_already_held(server, limited, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", name="Anastasia")
    wire = await dial(await limited(max_name_length=3, max_chat_length=5))
    assert_refused(await create(wire, name="Anna"), "bad_message", "up to 3 characters")
    assert_refused(await join(wire, ana.room, name="Benn"), "bad_message", "up to 3 characters")
    await wire.sit("join", room=ana.room, name="Anastasia", token=ana.token)
    assert_refused(await wire.ask("chat", text="123456"), "bad_message", "up to 5 characters")
    assert (await wire.ask("chat", text="12345"))["type"] == "chat"


async def test_a_flood_is_refused_while_a_match_goes_on_and_is_then_forgiven(limited, duel, dial):
    server = await limited(messages_per_second=20)
    wires, pest = await duel(server), await dial(server)
    for _ in range(1000):
        await pest.send("resign")
    await move(*wires)
    codes = [(await pest.receive())["code"] for _ in range(1000)]
    assert set(codes[:100]) == {"not_seated"}
    assert codes.count("rate_limited") > 500
    async with asyncio.timeout(PATIENCE):
        while (await pest.ask("resign"))["code"] == "rate_limited":
            pass


async def test_an_address_over_its_share_can_only_return_to_its_seats(limited, dial_from):
    server = await limited(connections_per_address=2)
    ana = await (await dial_from(PEST, server)).sit("create", game="dream-duel")
    ben = await (await dial_from(PEST, server)).sit("join", room=ana.room)
    stranger, back = await dial_from(PEST, server), await dial_from(PEST, server)
    await assert_turned_away(dial_from(PEST, server), 503, "Too many connections from your address")
    assert_refused(await stranger.ask("watch", room=ana.room), "rate_limited", "Too many connections")
    assert await close_code(stranger) == 1013

    await back.sit("join", room=ana.room, token=ana.token)
    await (await dial_from(NEIGHBOUR, server)).sit("watch", room=ana.room)
    await level(back, ben)
    await move(back, ben)
    for wire in (ana, ben):
        await wire.socket.close()
    await back.see_connected(True, False)
    await (await dial_from(PEST, server)).sit("watch", room=ana.room)


async def test_sockets_that_never_send_a_request_are_bounded_too(limited, duel):
    server = await limited(connections_per_address=2, trusted_proxy="")
    wires = await duel(server)
    silent = [await asyncio.open_connection(*server.address.split(":")) for _ in range(9)]
    try:
        async with asyncio.timeout(5):
            with suppress(ConnectionResetError):
                assert await silent[-1][0].read() == b""
        assert not silent[0][0].at_eof()
        await move(*wires)
    finally:
        for _, writer in silent:
            writer.close()


async def test_new_rooms_are_counted_by_ipv6_network_and_a_repeat_is_let_through(limited, dial_from):
    server = await limited(rooms_per_minute=1)
    wire = await dial_from("2001:db8::1", server)
    for _ in range(BURST_PERIODS):
        await wire.sit("create", game="dream-duel")
    sibling = await dial_from("2001:db8::2", server)
    assert_refused(await create(sibling), "rate_limited", "Too many new rooms")
    assert (await create(sibling, token=wire.token))["room"] == wire.room
    await (await dial_from("2001:db8:0:1::1", server)).sit("create", game="dream-duel")


async def test_a_forwarded_address_counts_only_from_a_configured_proxy(limited, dial_from):
    server = await limited(rooms_per_minute=1, trusted_proxy="10.0.0.0/8")
    for number in range(BURST_PERIODS):
        await (await dial_from(f"192.0.2.{number}", server)).sit("create", game="dream-duel")
    assert_refused(await create(await dial_from("192.0.2.99", server)), "rate_limited", "new rooms")


async def test_a_rematch_is_a_new_room(limited, duel):
    ana, ben = await duel(await limited(rooms_per_minute=1))
    for number in range(1, BURST_PERIODS + 1):
        await ana.ask("resign")
        assert (await ana.ask("offer", what="rematch"))["type"] == "state"
        answer = await ben.ask("offer", what="rematch")
        if number < BURST_PERIODS:
            for wire in (ana, ben):
                await wire.sit("join", room=answer["rematch"], token=wire.token)
    assert_refused(answer, "rate_limited", "Too many new rooms")


async def test_a_guesser_learns_nothing_more_and_locks_nobody_out_of_a_seat(limited, dial_from):
    server = await limited(wrong_codes_per_minute=1)
    ana = await (await dial_from(PEST, server)).sit("create", game="dream-duel")
    for _ in range(BURST_PERIODS):
        pest = await dial_from(PEST, server)
        assert (await pest.ask("watch", room="ZZZZ-ZZZZ"))["code"] == "no_such_room"
    for room in ("ZZZZ-ZZZZ", ana.room):
        assert_refused(await join(pest, room), "rate_limited", "wrong room codes")
        assert_refused(await pest.ask("watch", room=room), "rate_limited", "wrong room codes")
    await pest.sit("join", room=ana.room, token=ana.token)
    await (await dial_from(NEIGHBOUR, server)).sit("join", room=ana.room)


async def test_chat_is_counted_by_seat_and_lists_by_address(limited, duel, dial, dial_from):
    server = await limited(chat_per_minute=1, lists_per_minute=1)
    ana, ben = await duel(server)
    for _ in range(BURST_PERIODS):
        assert (await ana.ask("chat", text="hi"))["type"] == "chat"
        assert (await ana.ask("list"))["type"] == "rooms"
    ana = await (await dial(server)).sit("join", room=ana.room, token=ana.token)
    assert_refused(await ana.ask("chat", text="hi"), "rate_limited", "Too much chat")
    assert_refused(await ben.ask("list"), "rate_limited", "Too many lists")
    assert (await ben.ask("chat", text="hush"))["type"] == "chat"
    assert (await (await dial_from(NEIGHBOUR, server)).ask("list"))["type"] == "rooms"
    await move(ana, ben)


async def test_a_full_gallery_still_lets_the_players_in(limited, dial):
    server = await limited(max_spectators=1)
    ana = await (await dial(server)).sit("create", game="dream-duel")
    first, second = await (await dial(server)).sit("watch", room=ana.room), await dial(server)
    assert_refused(await second.ask("watch", room=ana.room), "room_full", "another spectator")
    await first.sit("watch", room=ana.room)
    await (await dial(server)).sit("join", room=ana.room)
    await ana.expect("presence", spectators=1)
    await first.socket.close()
    await ana.expect("presence", spectators=0)
    await second.sit("watch", room=ana.room)


async def test_a_full_server_says_so(limited, duel, dial_from):
    server = await limited(max_connections=2)
    wires = await duel(server)
    await assert_turned_away(dial_from(NEIGHBOUR, server), 503, "The server is full")
    await move(*wires)


async def test_browsers_are_let_in_by_name_only(server, limited, dial):
    await assert_turned_away(dial(server, origin="http://localhost"), 403, "--allow-origin")
    listing = await limited(allow_origin=["https://A.test/"])
    await dial(listing, origin="https://a.test")
    for origin in ("https://a.test.b.test", "http://a.test", "null"):
        await assert_turned_away(dial(listing, origin=origin), 403, "--allow-origin")


async def test_a_connection_that_enters_no_room_is_closed_unless_it_is_browsing(limited, duel, dial):
    server = await limited(seat_seconds=1.5)
    wires, browser, idler = await duel(server), await dial(server), await dial(server)
    closing = asyncio.create_task(close_code(idler))
    while not closing.done():
        assert (await browser.ask("list"))["type"] == "rooms"
        await asyncio.wait([closing], timeout=0.1)
    assert closing.result() == 1008
    assert_refused(await idler.receive(), "not_seated", "within 1.5 s")
    await browser.sit("watch", room=wires[0].room)
    await move(*wires)


async def test_busy_rivals_refuse_new_matches_and_finish_the_ones_they_have(limited, duel, dial, monkeypatch):
    thinking, may_finish = [], asyncio.Event()

    async def think_until_told(pool, game, level, options, seat, state):
        thinking.append(state)
        await may_finish.wait()
        return state["prompt"]["actions"][0]

    monkeypatch.setattr(RivalPool, "choose", think_until_told)
    server = await limited(rival_workers=1, max_rival_queue=1)
    # A pledge holds up the deal, and so the rival's first turn, until all three rooms exist.
    pledge = pledge_of("00" * 32)
    wires = [await dial(server) for _ in range(3)]
    for wire in wires:
        await wire.sit("create", game="dream-duel", rival="easy", pledge=pledge)
    for wire in wires:
        if (await wire.ask("reveal", entropy="00" * 32))["waiting_for"] == [0]:
            await wire.act()
    assert_refused(await create(await dial(server), rival="easy"), "rate_limited", "all busy")
    await move(*await duel(server))
    assert len(thinking) == 1

    may_finish.set()
    for wire in wires:
        await wire.reach(wire.state["version"] + 1)
    await (await dial(server)).sit("create", game="dream-duel", rival="easy")


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["ws", "wss"])
async def test_a_stalled_reader_is_dropped_and_holds_up_nobody(redis, serve, tmp_path, scheme):
    files = Certificates(tmp_path)
    tls = ["--tls-cert", files.cert, "--tls-key", files.key] if scheme == "wss" else []
    server = serve("--redis-url", redis.url, "--no-rate-limits", "--max-queued-bytes", "65536", *tls)
    options = {"ssl": files.trust} if tls else {}
    url = f"{scheme}://{server.address}/"
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    async with (
        connect(url, proxy=None, **options) as first,
        connect(url, proxy=None, **options) as second,
        connect(url, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None, **options) as stalled,
    ):
        ana = await Wire(first).sit("create", game="seven-wonders-duel")
        ben = await Wire(second).sit("join", room=ana.room)
        await level(ana, ben)

        await stalled.send(watch := json.dumps({"type": "watch", "room": ana.room}))
        await ana.expect("presence", spectators=1)
        # Each answer has the whole catalogue, so these fill the system's buffers and then the server's.
        with suppress(ConnectionClosed):
            for _ in range(1000):
                await stalled.send(watch)
        await move(ana, ben)
        await until(lambda: "ran into --max-queued-bytes" in server.log)
        await move(ana, ben)
        while next(frame for frame in ana.frames[::-1] if frame["type"] == "presence")["spectators"]:
            await ana.expect("presence")
        stalled.transport.abort()


async def test_no_rate_limits_lifts_every_rate_and_cap_by_address(limited, duel, dial):
    rates = ("rooms", "wrong_codes", "lists", "chat")
    server = await limited(
        no_rate_limits=True,
        connections_per_address=1,
        messages_per_second=1,
        **{f"{name}_per_minute": 1 for name in rates},
    )
    ana, _ = await duel(server)
    for _ in range(2 * BURST_PERIODS):
        await (await dial(server)).sit("create", game="dream-duel")
        assert (await ana.ask("watch", room="ZZZZ-ZZZZ"))["code"] == "no_such_room"
        assert (await ana.ask("list"))["type"] == "rooms"
        assert (await ana.ask("chat", text="hi"))["type"] == "chat"
