"""What the server makes of each message, good and bad."""

import json
import re

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.processes import http_status
from tests.support.wire import finish, level, move, new_token

TOKEN = "t" * 32
CREATE = {"type": "create", "game": "dream-duel", "name": "Ana", "token": TOKEN}


async def test_a_room_waits_then_deals_then_ends(server, dial):
    ana = await (await dial(server, "json")).sit("create", game=" Dream Duel ")
    assert ana.frames[0]["protocol"] == 1
    assert "dream-duel" in ana.frames[0]["games"]
    assert re.fullmatch(r"[0-9A-HJKMNP-TV-Z]{4}-[0-9A-HJKMNP-TV-Z]{4}", ana.room)
    assert (ana.seated["seat"], ana.seated["game"]) == (0, "dream-duel")
    assert (ana.state["status"], ana.state["view"], ana.state["players"]) == (
        "waiting",
        None,
        [{"name": "Ana"}, None],
    )

    ben = await (await dial(server, "msgpack")).sit("join", room=f" {ana.room.lower().replace('-', '')}.")
    await level(ana, ben)
    assert (ben.room, ben.seated["seat"], ana.state["status"]) == (ana.room, 1, "playing")
    assert {type(raw) for raw in ana.raw} == {str}
    assert {type(raw) for raw in ben.raw} == {bytes}
    assert (await ana.ask("record"))["code"] == "not_over"

    await finish(ana, ben)
    assert ana.state["outcome"] == ben.state["outcome"]
    assert (ana.state["status"], ana.state["prompt"], ana.state["waiting_for"]) == ("over", None, [])
    record = (await ben.ask("record"))["record"]
    assert len(record["moves"]) == ana.state["answered"] + ben.state["answered"]


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("{", "bad_message", "not valid JSON"),
        ("[" * 3000, "bad_message", "not valid JSON"),
        ('{"type": "act", "ref": "\\ud800"}', "bad_message", "not valid JSON"),
        ("[]", "bad_message", "a map"),
        (b"{}", "bad_message", "text frames"),
        ({}, "bad_message", "needs a `type`"),
        ({"type": ["act"]}, "bad_message", "needs a `type`"),
        ({"type": "fold"}, "bad_message", 'Unknown type "fold"'),
        ({"type": "resign", "ref": 2**70}, "bad_message", "`ref`"),
        ({"type": "act", "prompt": "1", "action": "call age"}, "bad_message", "prompt"),
        ({"type": "act", "prompt": 1, "action": "call age"}, "not_seated", "needs a seat"),
        ({"type": "record"}, "not_seated", "Join or watch"),
        (CREATE | {"token": "short"}, "bad_message", "token"),
        (CREATE | {"token": TOKEN + "\n"}, "bad_message", "token"),
        (CREATE | {"name": "a\x1b[2J"}, "bad_message", "control characters"),
        (CREATE | {"name": "x" * 41}, "bad_message", "1 to 40"),
        (CREATE | {"game": "chess"}, "unknown_game", "dream-duel"),
        (CREATE | {"options": {"draft": "pass"}}, "bad_message", 'no option "draft"'),
        (CREATE | {"type": "join", "room": "ZZZZ-ZZZZ"}, "no_such_room", "ZZZZ-ZZZZ"),
        (CREATE | {"type": "join", "room": "*"}, "bad_message", "eight letters"),
    ],
)
async def test_a_bad_message_is_explained_and_the_connection_goes_on(server, dial, frame, code, cause):
    wire = await dial(server)
    await wire.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
    error = await wire.receive()
    assert (error["type"], error["code"]) == ("error", code)
    assert cause in error["message"]
    assert TOKEN not in error["message"]
    await wire.sit("create", game="dream-duel", field_of_a_later_version=True)


@pytest.mark.parametrize(
    "frame", [b"", b"\xc1", b"\x81\x91\x01\x01", b"\x91" * 3000, msgpack.packb(1), "text"]
)
async def test_a_bad_msgpack_frame_is_refused(server, dial, frame):
    wire = await dial(server, "msgpack")
    await wire.socket.send(frame)
    assert (await wire.receive())["code"] == "bad_message"


async def test_an_oversized_message_closes_the_connection(server, dial):
    wire = await dial(server)
    await wire.socket.send("x" * 5000)
    with pytest.raises(ConnectionClosed, match="1009"):
        await wire.receive()


async def test_every_refused_move_has_a_reason_and_changes_nothing(server, duel):
    wires = await duel(server)
    caller, waiter = sorted(wires, key=lambda wire: not wire.state["prompt"])
    await caller.act("  CALL   Age ")
    await level(*wires)
    version = caller.state["version"]
    for wire, prompt, action, code, reason in [
        (caller, 1, "call height", "stale_prompt", "is past"),
        (caller, 3, "lock gate", "illegal_action", "not been given"),
        (caller, 2, "lock gate spark", "illegal_action", "no power"),
        (waiter, 1, "call age", "illegal_action", "has been called"),
    ]:
        error = await wire.ask("act", prompt=prompt, action=action)
        assert error["code"] == code
        assert reason in error["message"]
    assert (await waiter.act())["version"] == version + 1
    assert "not your move" in (await waiter.ask("act", prompt=2, action="lock gate"))["message"]


async def test_resigning_ends_the_match_once(server, duel):
    ana, ben = await duel(server)
    await move(ana, ben)
    state = await ana.ask("resign")
    assert state["outcome"] == {"winner": 1, "reason": "resigned", "scores": [0, 0]}
    await level(ana, ben)
    assert (await ben.ask("resign"))["outcome"] == state["outcome"]
    assert (await ben.ask("act", prompt=ben.state["answered"] + 1, action="lock gate"))[
        "message"
    ] == "The match is over."


async def test_resigning_alone_closes_the_invite(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    await ana.ask("resign")
    error = await (await dial(server)).ask("join", room=ana.room, name="Ben", token=new_token())
    assert (error["code"], "closed" in error["message"]) == ("no_such_room", True)


async def test_a_name_that_looks_like_a_placeholder_stays_a_name(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", name="{1} \\1")
    await (await dial(server)).sit("join", room=ana.room)
    assert (await ana.ask("resign"))["events"][-1]["text"] == "{1} \\1 resigns."


def test_health_checks(server):
    assert [http_status(server, path) for path in ("/healthz", "/readyz", "/")] == [200, 200, 200]


@pytest.mark.long
async def test_limits_on_origins_connections_and_messages(redis, serve, dial):
    strict = serve(
        "--redis-url", redis.url, DUELHALL_MAX_CONNECTIONS="1", DUELHALL_ALLOW_ORIGIN="https://a.test"
    )
    with pytest.raises(InvalidStatus, match="403"):
        await dial(strict, origin="https://b.test")
    wire = await dial(strict, origin="https://a.test")
    with pytest.raises(InvalidStatus, match="503"):
        await dial(strict)
    for _ in range(4000):
        await wire.send("resign")
    assert {(await wire.receive())["code"] for _ in range(4000)} == {"not_seated", "rate_limited"}


@pytest.mark.long
async def test_rate_limits_can_be_lifted(redis, serve, dial):
    wire = await dial(serve("--redis-url", redis.url, "--no-rate-limits"))
    for _ in range(4000):
        await wire.send("resign")
    assert {(await wire.receive())["code"] for _ in range(4000)} == {"not_seated"}
