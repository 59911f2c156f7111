"""Rooms of an earlier format or of earlier rules are read as they are, and converted at their next write."""

import secrets
from dataclasses import replace

import msgpack
import pytest

from duelhall_protocol.records import BadRecord, parse_record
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
    assert field_of(redis, code, "room")["rules"] == 1
    wires = [await (await dial(server)).sit("join", room=code, token=wire.token) for wire in playing]
    assert [wire.state["view"] for wire in wires] == [wire.state["view"] for wire in playing]
    assert field_of(redis, code, "room")["rules"] == 3
    await level(*wires)
    await finish(*wires)
    assert verify(parse_record((await wires[0].ask("record"))["record"]))


async def test_a_catalogue_may_depend_on_the_rooms_options(redis, serve_here, dial, monkeypatch):
    game = wrapped(find_game("dream-duel"), 1, options={"edition": ["1", "2"]}, catalogue_by_options=dict)
    monkeypatch.setitem(installed_games(), game.id, game)
    wire = await dial(await serve_here(redis.url))
    for asked, edition in [({}, "1"), ({"edition": "2"}, "2")]:
        await wire.sit("create", game=game.id, options=asked)
        assert wire.seated["catalogue"] == {"edition": edition}
