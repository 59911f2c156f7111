"""Rooms of an earlier format or of earlier rules are read as they are, and converted at their next write."""

import secrets
from dataclasses import replace

import msgpack
import pytest

from duelhall_protocol.records import BadRecord, parse_record
from duelhall_server.games import to_seat
from duelhall_server.games.registry import find_game, installed_games
from duelhall_server.records import verify
from duelhall_server.store.format import ROOM_FORMAT
from duelhall_server.store.migrations import MIGRATIONS
from tests.support.processes import until
from tests.support.samples import STORED, restore
from tests.support.stores import field_of, key_of, listed, stored
from tests.support.wire import finish, level, move

SAMPLE = STORED / "release-0.1" / "rooms" / "clock-and-chat.json"


def test_every_earlier_format_has_a_step():
    assert list(MIGRATIONS) == list(range(1, ROOM_FORMAT))


async def test_a_format_1_room_is_untouched_until_it_is_written_and_its_log_for_ever(redis, serve_here, dial):
    prefix = secrets.token_hex(4)
    sample = restore(redis, SAMPLE, prefix)
    code, servers = sample["code"], [await serve_here(redis.url, key_prefix=prefix) for _ in range(2)]
    redis.client.zadd(f"{prefix}:lobby", {code: 1})
    before, log = stored(redis, code, prefix), redis.client.lrange(key_of(code, "log", prefix), 0, -1)

    watcher = await (await dial(servers[1])).sit("watch", room=code)
    assert await listed(watcher) == [code]
    assert (await watcher.ask("peek", room=code))["waiting_for"] == sample["spectator"]["waiting_for"]
    assert stored(redis, code, prefix) == before

    await until(lambda: redis.client.pubsub_numsub(key_of(code, "changes", prefix))[0][1] == 1)
    tokens = [seat["ticket"]["token"] for seat in sample["seats"]]
    wires = [await (await dial(servers[0])).sit("join", room=code, token=token) for token in tokens]
    assert field_of(redis, code, "room", prefix)["format"] == ROOM_FORMAT
    await move(*wires, watcher)
    assert redis.client.lrange(key_of(code, "log", prefix), 0, -2) == log

    late = await (await dial(await serve_here(redis.url, key_prefix=prefix))).sit("watch", room=code)
    await late.expect("presence")
    assert late.events == watcher.events
    for wire in (late, watcher):
        assert [frame for frame in wire.frames if frame["type"] == "chat"] == sample["chat"]


@pytest.mark.parametrize("lost", ["rival", "answered"])
async def test_a_format_1_room_that_lacks_a_field_is_damaged(redis, serve_here, dial, lost):
    prefix = secrets.token_hex(4)
    code = restore(redis, SAMPLE, prefix)["code"]
    room = field_of(redis, code, "room", prefix)
    del room["players"][1][lost]
    redis.client.hset(key_of(code, "room", prefix), "room", msgpack.packb(room))
    wire = await dial(await serve_here(redis.url, key_prefix=prefix))
    assert "damaged" in (await wire.ask("watch", room=code))["message"]


async def test_a_client_that_was_cut_off_by_the_upgrade_reconnects_and_resends_its_move(
    redis, serve_here, dial
):
    prefix = secrets.token_hex(4)
    sample = restore(redis, SAMPLE, prefix)
    code, token = sample["code"], sample["seats"][0]["ticket"]["token"]
    room = field_of(redis, code, "room", prefix)
    ana = room["players"][0]
    ana["client"] = "this run"
    redis.client.hset(key_of(code, "room", prefix), "room", msgpack.packb(room))
    wire = await dial(await serve_here(redis.url, key_prefix=prefix))
    retry = {"room": code, "name": "Ana", "token": token, "reconnect": True}
    assert (await wire.ask("join", **retry, client="an earlier run"))["code"] == "replaced"
    await wire.sit("join", **retry, client="this run")
    again = await wire.ask("act", prompt=ana["answered"], action=ana["last_action"])
    assert again["version"] == room["version"]


async def test_a_format_1_log_that_has_lost_its_deal_is_damaged(redis, serve_here, dial):
    prefix = secrets.token_hex(4)
    code = restore(redis, SAMPLE, prefix)["code"]
    redis.client.lpop(key_of(code, "log", prefix))
    wire = await dial(await serve_here(redis.url, key_prefix=prefix))
    assert "damaged" in (await wire.ask("watch", room=code))["message"]


LOOSE_OUTCOME = {"winner": 0, "reason": "resigned", "scores": [True, 0.0], "margin": 1}


async def test_a_format_1_outcome_that_a_game_gave_loosely_still_opens(redis, serve_here, dial):
    prefix = secrets.token_hex(4)
    code = restore(redis, SAMPLE.with_name("finished.json"), prefix)["code"]
    room = field_of(redis, code, "room", prefix) | {"outcome": LOOSE_OUTCOME}
    redis.client.hset(key_of(code, "room", prefix), "room", msgpack.packb(room))
    wire = await (await dial(await serve_here(redis.url, key_prefix=prefix))).sit("watch", room=code)
    assert wire.state["outcome"] == {"winner": 0, "reason": "resigned", "scores": [1, 0]}


async def test_a_game_that_gives_booleans_for_numbers_is_stored_so_that_it_opens(
    redis, serve_here, duel, dial, monkeypatch
):
    base = find_game("dream-duel")
    game = wrapped(
        base,
        1,
        apply=lambda *arguments: [*base.apply(*arguments), to_seat(True, "For seat 1.")],
        outcome=lambda state: LOOSE_OUTCOME if state["called"] else None,
    )
    monkeypatch.setitem(installed_games(), game.id, game)
    ana, ben = await duel(await serve_here(redis.url), game=game.id)
    await move(ana, ben)
    again = await (await dial(await serve_here(redis.url))).sit("join", room=ben.room, token=ben.token)
    assert (again.state["outcome"]["scores"], again.events[-1]["text"]) == ([1, 0], "For seat 1.")


def wrapped(game, rules_version, **fields):
    """The same game, with its state one level deeper for each version after the first."""
    if rules_version == 1:
        return replace(game, id="changing", title="Changing", **fields)
    inner = wrapped(game, rules_version - 1)

    def setup(options, shuffle):
        state, announcements = inner.setup(options, shuffle)
        return {"inner": state}, announcements

    def unwrapping(function):
        return lambda state, *arguments: function(state["inner"], *arguments)

    parts = ("actions", "apply", "why_not", "view", "scores", "outcome", "turn")
    functions = {name: unwrapping(getattr(inner, name)) for name in parts}
    return replace(inner, rules_version=rules_version, setup=setup, **functions, **fields)


async def test_a_room_and_a_record_of_earlier_rules_open_through_the_games_migrations(
    redis, serve_here, duel, dial, monkeypatch
):
    def install(rules_version, *steps):
        migrations = {step: lambda state: {"inner": state} for step in steps}
        game = wrapped(find_game("dream-duel"), rules_version, migrations=migrations)
        monkeypatch.setitem(installed_games(), game.id, game)

    install(1)
    server = await serve_here(redis.url)
    done, playing = [await duel(server, game="changing") for _ in range(2)]
    await finish(*done)
    record, code = parse_record((await done[0].ask("record"))["record"]), playing[0].room
    for _ in range(5):
        await move(*playing)
    for wire in playing:
        await wire.socket.close()

    install(3, 2)
    server = await serve_here(redis.url)
    assert "other rules" in (await (await dial(server)).ask("watch", room=code))["message"]
    with pytest.raises(BadRecord, match="rules 1"):
        verify(record)

    install(3, 1, 2)
    assert verify(record)
    assert field_of(redis, code, "room")["state_rules"] == 1
    wires = [await (await dial(server)).sit("join", room=code, token=wire.token) for wire in playing]
    assert [wire.state["view"] for wire in wires] == [wire.state["view"] for wire in playing]
    assert field_of(redis, code, "room")["state_rules"] == 3
    await level(*wires)
    await finish(*wires)
    record = parse_record((await wires[0].ask("record"))["record"])
    assert (record.rules, bool(verify(record))) == (1, True)


async def test_a_catalogue_may_depend_on_the_rooms_options(redis, serve_here, dial, monkeypatch):
    game = wrapped(find_game("dream-duel"), 1, options={"edition": ["1", "2"]}, catalogue_by_options=dict)
    game = replace(game, later_options=())
    monkeypatch.setitem(installed_games(), game.id, game)
    wire = await dial(await serve_here(redis.url))
    for asked, edition in [({}, "1"), ({"edition": "2"}, "2")]:
        await wire.sit("create", game=game.id, options=asked)
        assert wire.seated["catalogue"] == {"edition": edition}
