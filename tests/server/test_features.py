"""What `hello` says that a server can do, and those requests."""

import asyncio
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from duelhall_protocol.frames import parse_frame
from tests.support.games import GAMES
from tests.support.stores import key_of, stored
from tests.support.wire import level, move, new_token


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_hello_lists_the_features_and_describes_each_game(server, dial, codec):
    hello = (await dial(server, codec)).frames[0]
    assert parse_frame(hello) == hello
    assert {"ping", "peek"} <= set(hello["features"])
    assert list(hello["about"]) == hello["games"]
    game = GAMES["seven-wonders-duel"]
    assert hello["about"][game.id] == {
        "title": "7 Wonders Duel",
        "summary": game.summary,
        "options": {"draft": list(game.options["draft"])},
    }
    dream = hello["about"]["dream-duel"]
    assert (dream["options"], dream["later_options"]) == ({"edition": ["1", "2"]}, ["edition"])


@pytest.mark.long
async def test_a_ping_is_answered_in_or_out_of_a_room_even_with_redis_down(own_redis, serve, dial):
    server = serve("--redis-url", own_redis.url)
    outside, inside = await dial(server), await (await dial(server)).sit("create", game="dream-duel")
    own_redis.kill()
    for wire in (outside, inside):
        await wire.send("ping", ref=7)
        assert await wire.expect("pong") == {"type": "pong", "ref": 7}
    await outside.send("ping")
    assert await outside.receive() == {"type": "pong"}


async def test_a_peek_shows_the_terms_and_each_stage_of_a_match(server, second_server, dial):
    terms = {"game": "seven-wonders-duel", "options": {"draft": "preset"}}
    ana = await (await dial(server)).sit("create", **terms, clock={"seconds": 60, "increment": 2})
    visitor = await dial(second_server)
    peeked = await visitor.ask("peek", room=f" {ana.room.lower()} ")
    assert parse_frame(peeked) == peeked
    assert peeked == terms | {
        "type": "peeked",
        "room": ana.room,
        "title": "7 Wonders Duel",
        "clock": {"seconds": 60, "increment": 2, "remaining": [60, 60], "running": []},
        "status": "waiting",
        "players": [{"name": "Ana"}, None],
        "is_open": True,
        "waiting_for": [],
        "outcome": None,
        "seat": None,
        "rematch": None,
        "rematch_offers": [],
        "unrevealed": [],
        "ref": peeked["ref"],
    }

    async def assert_agrees_with_the_state():
        await level(ana, ben)
        peeked = await visitor.ask("peek", room=ana.room)
        for field in ("status", "players", "waiting_for", "unrevealed", "outcome", "rematch"):
            assert peeked[field] == ana.state[field]
        assert (peeked["is_open"], peeked["clock"]["running"]) == (False, ana.state["waiting_for"])

    ben = await (await dial(server)).sit("join", room=ana.room)
    for _ in range(5):
        await assert_agrees_with_the_state()
        await move(ana, ben)
    await ben.ask("resign")
    await assert_agrees_with_the_state()
    for wire in (ana, ben):
        await wire.ask("offer", what="rematch")
    await assert_agrees_with_the_state()
    assert ana.state["rematch"]
    for token, seat in [(ana.token, 0), (ben.token, 1), (new_token(), None)]:
        assert (await visitor.ask("peek", room=ana.room, token=token))["seat"] == seat


async def test_a_closed_invite_is_not_open(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    await ana.ask("resign")
    peeked = await ana.ask("peek", room=ana.room)
    assert (peeked["status"], peeked["is_open"]) == ("over", False)


async def test_a_peek_takes_no_seat_replaces_nobody_and_writes_nothing(server, redis, dial, duel):
    ana, elsewhere = await (await dial(server)).sit("create", game="dream-duel"), await duel(server)
    redis.client.expire(key_of(ana.room, "room"), 100)
    before, visitor = stored(redis, ana.room), await dial(server)
    for wire in (visitor, elsewhere[0]):
        for token in (ana.token, new_token()):
            assert (await wire.ask("peek", room=ana.room, token=token))["type"] == "peeked"
    assert (stored(redis, ana.room), redis.client.ttl(key_of(ana.room, "room")) <= 100) == (before, True)
    assert (await visitor.ask("resign"))["code"] == "not_seated"
    await move(*elsewhere)
    assert (await ana.ask("chat", text="still here"))["type"] == "chat"
    assert {frame["spectators"] for frame in ana.frames if frame["type"] == "presence"} == {0}


async def test_wrong_codes_count_alike_for_peek_and_join_but_lock_nobody_out_of_their_own_room(
    redis, serve, dial
):
    server = serve("--redis-url", redis.url, "--wrong-codes-per-minute", "1")
    ana, guesser = await (await dial(server)).sit("create", game="dream-duel"), await dial(server)
    codes = [(await guesser.ask("peek", room=f"0000-000{number}"))["code"] for number in range(9)]
    assert (codes[0], codes[-1]) == ("no_such_room", "rate_limited")
    for kind, fields in [("peek", {}), ("peek", {"token": new_token()}), ("join", {"token": new_token()})]:
        assert (await guesser.ask(kind, room=ana.room, name="Ben", **fields))["code"] == "rate_limited"
    assert (await guesser.ask("peek", room=ana.room, token=ana.token))["seat"] == 0


@pytest.mark.long
async def test_peeking_keeps_a_connection_with_no_room_open_and_pinging_does_not(redis, serve, dial):
    server = serve("--redis-url", redis.url, "--seat-seconds", "2", "--no-rate-limits")
    ana = await (await dial(server)).sit("create", game="dream-duel")
    peeker, pinger = await dial(server), await dial(server)
    turned_out = asyncio.create_task(pinger.expect("error", code="not_seated"))
    while not turned_out.done():
        # The server may have closed the connection before its reason has been read.
        with suppress(ConnectionClosed):
            await pinger.send("ping")
        await peeker.ask("peek", room=ana.room)
        await asyncio.wait([turned_out], timeout=0.3)
    await turned_out
    assert (await peeker.ask("peek", room=ana.room))["type"] == "peeked"


async def test_a_record_comes_in_format_1_whatever_newer_format_the_client_reads(server, duel):
    ana, _ = await duel(server)
    await ana.ask("resign")
    for fields in ({}, {"format": 1}, {"format": 99}):
        assert (await ana.ask("record", **fields))["record"]["format"] == 1
    for wrong in (0, "2"):
        assert "format" in (await ana.ask("record", format=wrong))["message"]
