"""The log is the match: what a commit writes, what another process does with it, and what each costs."""

import asyncio
import itertools
from dataclasses import fields
from functools import reduce
from random import Random

import pytest
from msgspec import structs

from duelhall_protocol.deal import pledge_of
from duelhall_server.games import Game
from duelhall_server.games.registry import installed_games
from duelhall_server.live.persistence import snapshot
from duelhall_server.live.persistence.repository import CHECKPOINT_INTERVAL, RoomRepository
from duelhall_server.rooms.changes import apply, open_room
from duelhall_server.rooms.chat import LINES_KEPT
from duelhall_server.rooms.seating import code_for
from duelhall_server.store.backend import open_backend
from duelhall_server.store.redis.router import Router
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.stores import back_up, field_of, key_of, log_of, redis_now, rewrite
from tests.support.wire import finish, level, move, new_token

CLOCK = {"seconds": 600, "increment": 5}
LONG_GAME = "splendor-duel"


@pytest.fixture
def calls(monkeypatch):
    """The first line of each script that the servers in this process have run."""
    made, run = [], Router.run

    def noted(router, script, keys, *arguments):
        made.append(script.source.partition("\n")[0])
        return run(router, script, keys, *arguments)

    monkeypatch.setattr(Router, "run", noted)
    return made


def count(calls, verb):
    return sum(call.startswith(f"-- {verb} a room") for call in calls)


@pytest.fixture
def unpacked(monkeypatch):
    """Each log item that has been unpacked."""
    items, unpack = [], snapshot.unpack_item
    monkeypatch.setattr(snapshot, "unpack_item", lambda code, item: items.append(item) or unpack(code, item))
    return items


@pytest.fixture
def split_match(redis, serve_here, duel):
    """A match with a player on each of two servers, once both have settled."""

    async def start(game=LONG_GAME, **terms):
        wires = await duel(await serve_here(redis.url), await serve_here(redis.url), game, **terms)
        await until(lambda: redis.client.pubsub_numsub(key_of(wires[0].room, "changes"))[0][1] == 2)
        for wire in wires:
            await wire.see_connected(True, True)
        return wires

    return start


async def play(wires, moves):
    rng = Random(0)
    for _ in range(moves):
        await move(
            *wires, choose=lambda actions: rng.choice([a for a in actions if "buy" not in a] or actions)
        )


async def load(redis, code):
    async with open_backend(redis.url, prefix="duelhall", lifetimes=None) as backend:
        loaded, _ = await RoomRepository(backend.rooms).load(code)
    return loaded


async def test_each_thing_that_happens_is_one_typed_entry_with_redis_time(redis, server, dial):
    began, entropy = redis_now(redis), "ab" * 32
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of(entropy))
    ben = await (await dial(server)).sit("join", room=ana.room)
    await ana.ask("reveal", entropy=entropy)
    await level(ana, ben)
    await move(ana, ben)
    earlier = log_of(redis, ana.room)
    await ana.ask("chat", text="no entry")
    await ana.sit("join", room=ana.room, token=ana.token)
    for what in ("draw", "rematch"):
        for wire in (ana, ben):
            await wire.ask("offer", what=what)

    log = log_of(redis, ana.room)
    types = "opened seat seat reveal deal move offer end offer offer rematch"
    assert [entry["type"] for _, _, entry, _ in log] == types.split()
    assert log[: len(earlier)] == earlier
    times = [began, *(time for *_, time in log), redis_now(redis)]
    assert times == sorted(times)


@pytest.mark.parametrize("game", GAMES)
async def test_the_log_alone_gives_the_room_that_the_checkpoint_and_its_tail_give(redis, server, duel, game):
    async def check(code):
        loaded = await load(redis, code)
        opened, *entries = loaded.entries()
        from_the_log = reduce(apply, entries, open_room(code, opened).room)
        assert from_the_log == structs.replace(loaded.room, holders=(None, None))

    wires, rng = await duel(server, game=game, public=True), Random(0)
    for number in range(2 * CHECKPOINT_INTERVAL):
        if wires[0].state["outcome"]:
            break
        await move(*wires, choose=rng.choice)
        if number % 7 == 0:
            await wires[0].ask("offer", what="draw")
            await level(*wires)
            await check(wires[0].room)
    await wires[0].ask("resign")
    for wire in wires:
        await wire.ask("offer", what="rematch")
    await check(wires[0].room)
    await check(wires[1].state["rematch"])


async def test_a_checkpoint_is_written_every_so_many_entries_and_at_the_end(redis, server, duel):
    wires = await duel(server, game=LONG_GAME)
    code, written = wires[0].room, []
    dealt = len(log_of(redis, code))
    for _ in range(2 * CHECKPOINT_INTERVAL + 3):
        await play(wires, 1)
        written.append(field_of(redis, code, "room")["log_length"])
    assert sorted(set(written)) == [dealt + CHECKPOINT_INTERVAL * each for each in range(3)]
    await wires[0].ask("resign")
    assert field_of(redis, code, "room")["log_length"] == len(log_of(redis, code))


async def test_a_server_with_no_copy_shows_the_same_on_each_side_of_a_checkpoint(
    server, second_server, duel, dial
):
    wires = await duel(server, game=LONG_GAME)
    await play(wires, CHECKPOINT_INTERVAL - 2)
    for _ in range(4):
        await play(wires, 1)
        near, far = [
            await (await dial(each)).sit("watch", room=wires[0].room) for each in (server, second_server)
        ]
        assert far.state == near.state
        # Each count is waited for, because a visit that is over before it is counted changes no count.
        await wires[0].expect("presence", spectators=2)
        for remaining, wire in ((1, far), (0, near)):
            await wire.socket.close()
            await wires[0].expect("presence", spectators=remaining)


async def test_chat_stamps_and_resuming_leave_the_checkpoint_and_the_log_alone(redis, serve_here, duel):
    ana, ben = await duel(await serve_here(redis.url), clock=CLOCK)
    await move(ana, ben)
    await ana.ask("offer", what="draw")
    before = field_of(redis, ana.room, "room"), log_of(redis, ana.room)
    stamped_at = field_of(redis, ana.room, "time")
    await until(lambda: redis_now(redis) > stamped_at)
    await ana.ask("offer", what="draw")
    assert field_of(redis, ana.room, "time") > stamped_at
    await ana.sit("join", room=ana.room, token=ana.token)
    for number in range(LINES_KEPT + 9):
        await ben.ask("chat", text=f"line {number}")
    assert (field_of(redis, ana.room, "room"), log_of(redis, ana.room)) == before
    assert (
        sum(name.startswith(b"chat") for name in redis.client.hkeys(key_of(ana.room, "room"))) == LINES_KEPT
    )


async def test_another_process_follows_moves_checkpoints_clocks_and_chat_without_reading(split_match, calls):
    wires = await split_match(clock=CLOCK)
    await play(wires, 2)
    calls.clear()
    moves = CHECKPOINT_INTERVAL + 8
    await play(wires, moves)
    await wires[0].ask("chat", text="hello")
    await wires[1].expect("chat", text="hello")
    await wires[1].ask("resign")
    await level(*wires)
    # The slack is for a clock's stamp and a lease's renewal, which come by time.
    assert count(calls, "Read") <= 2
    assert moves + 2 <= count(calls, "Append") <= moves + 6
    assert wires[0].state["clock"] == wires[1].state["clock"]


async def test_a_clocked_move_is_one_round_trip_and_is_charged_by_the_time_of_its_entry(
    redis, serve_here, duel, calls
):
    wires = await duel(await serve_here(redis.url), clock=CLOCK)
    await wires[0].see_connected(True, True)
    calls.clear()
    mover = await move(*wires)
    assert [call for call in calls if "lease" not in call] == calls[:1]
    *_, dealt_at, moved_at = (time for *_, time in log_of(redis, mover.room))
    assert mover.state["clock"]["remaining"][mover.seated["seat"]] == (600_000 - moved_at + dealt_at) / 1000


async def test_only_a_first_state_and_a_record_unpack_the_log_and_each_does_so_once(
    redis, serve_here, duel, dial, unpacked
):
    wires = await duel(await serve_here(redis.url), game=LONG_GAME, public=True)
    unpacked.clear()
    await play(wires, 40)
    await wires[0].ask("chat", text="hello")
    assert (await wires[0].ask("record"))["code"] == "not_over"
    visitor = await dial(await serve_here(redis.url))
    assert (await visitor.ask("peek", room=wires[0].room))["waiting_for"] == wires[0].state["waiting_for"]
    assert (await visitor.ask("list"))["rooms"]
    assert unpacked == []

    await visitor.sit("watch", room=wires[0].room)
    assert unpacked == redis.client.lrange(key_of(wires[0].room, "log"), 0, -1)
    await wires[0].ask("resign")
    await level(wires[0], visitor)
    unpacked.clear()
    await visitor.ask("record")
    assert unpacked == redis.client.lrange(key_of(wires[0].room, "log"), 0, -1)


async def test_a_rival_is_handed_the_whole_history_but_its_turns_do_not_unpack_it(
    redis, serve_here, dial, unpacked, monkeypatch
):
    handed = []

    async def choose(pool, game, level, options, seat, state):
        handed.append(list(state["events"]))
        return state["prompt"]["actions"][0]

    monkeypatch.setattr("duelhall_server.rivals.pool.RivalPool.choose", choose)
    # A fixed deal, since some end in a military victory before the rival has had its turns.
    monkeypatch.setattr("duelhall_server.gateway.admission.fresh_entropy", lambda: "ab" * 32)
    ana = await (await dial(await serve_here(redis.url))).sit(
        "create", game="seven-wonders-duel", rival="easy"
    )
    while not ana.state["outcome"]:
        await (ana.act() if ana.state["prompt"] else ana.expect("state"))
    assert len(handed) > 20
    assert handed[-1] == ana.events[: len(handed[-1])]
    assert len(unpacked) <= len(log_of(redis, ana.room))


async def test_a_rival_forgets_the_events_that_redis_has_lost(own_redis, serve_here, dial, monkeypatch):
    handed = []

    async def choose(pool, game, level, options, seat, state):
        handed.append(list(state["events"]))
        return state["prompt"]["actions"][0]

    async def play_as(wire, moves, choice):
        for _ in range(moves):
            while not wire.state["prompt"]:
                await wire.expect("state")
            await wire.act(wire.state["prompt"]["actions"][choice])

    monkeypatch.setattr("duelhall_server.rivals.pool.RivalPool.choose", choose)
    server = await serve_here(own_redis.url)
    ana = await (await dial(server)).sit("create", game="seven-wonders-duel", rival="easy")
    while not ana.state["prompt"]:
        await ana.expect("state")
    restore = back_up(own_redis, ana.room)
    await play_as(ana, 8, -1)
    while not ana.state["prompt"]:
        await ana.expect("state")
    restore()
    # Joining while the first connection is still there keeps the room, and its rival, in this process.
    back = await (await dial(server)).sit("join", room=ana.room, token=ana.token)
    await play_as(back, 5, 0)
    await back.ask("resign")
    assert handed[-1] == back.events[: len(handed[-1])]


async def test_chat_is_numbered_on_across_a_checkpoint_that_another_process_wrote(split_match):
    wires = await split_match()
    for number in range(1, 5):
        assert (await wires[number % 2].ask("chat", text="hello"))["number"] == number
        await play(wires, CHECKPOINT_INTERVAL // 2)


async def test_no_deck_and_no_server_entropy_is_published(redis, serve_here, dial):
    token, (first, second) = new_token(), [await serve_here(redis.url) for _ in range(2)]
    listener = redis.client.pubsub(ignore_subscribe_messages=True)
    listener.subscribe(channel := key_of(code_for(token, 0), "changes"))
    await until(lambda: redis.client.pubsub_numsub(channel)[0][1] == 1)
    ana = await (await dial(first)).sit("create", game=LONG_GAME, token=token)
    wires = [ana, await (await dial(second)).sit("join", room=ana.room)]
    await level(*wires)
    await play(wires, CHECKPOINT_INTERVAL)
    redis.client.publish(channel, "the last")
    heard = b""
    while not heard.endswith(b"the last"):
        heard += (await until(listener.get_message))["data"]
    listener.close()
    checkpoint = field_of(redis, ana.room, "room")
    assert heard.count(b"\xa4move") == checkpoint["moves_made"] == CHECKPOINT_INTERVAL
    assert (checkpoint["entropy"].encode() in heard, checkpoint["state"] in heard) == (False, False)


async def test_a_game_that_does_not_claim_to_be_replayable_is_never_replayed(split_match, monkeypatch):
    """Release 0.1 stored every position, so a game written for it may differ from one process to the next."""
    base, numbers = GAMES["dream-duel"], itertools.count()

    def apply(state, *arguments):
        state["unrepeatable"] = next(numbers)
        return base.apply(state, *arguments)

    def view(state, viewer):
        return base.view(state, viewer) | {"unrepeatable": state.get("unrepeatable")}

    kept = {each.name: getattr(base, each.name) for each in fields(base) if each.name != "is_replayable"}
    game = Game(**kept | {"id": "unrepeatable", "apply": apply, "view": view})
    monkeypatch.setitem(installed_games(), game.id, game)
    wires = await split_match(game.id)
    for number in range(6):
        await move(*wires)
        assert [wire.state["view"]["unrepeatable"] for wire in wires] == [number, number]


async def test_a_peek_shows_the_time_that_is_left_now(redis, server, duel):
    ana, _ = await duel(server, clock=CLOCK)
    head, stamped_at = field_of(redis, ana.room, "head"), redis_now(redis) - 4000
    rewrite(
        redis, ana.room, head=head | {"clock": head["clock"] | {"stamped_at": stamped_at}}, time=stamped_at
    )
    assert min((await ana.ask("peek", room=ana.room))["clock"]["remaining"]) <= 596


async def test_a_copy_of_the_room_in_another_database_is_not_followed(own_redis, serve_here, duel, dial):
    """Every database of a Redis shares its channels."""
    ana, ben = await duel(await serve_here(own_redis.url))
    for part in ("room", "log"):
        own_redis.client.copy(key_of(ana.room, part), key_of(ana.room, part), destination_db=1)
    onlooker = await (await dial(await serve_here(f"{own_redis.url}/1"))).sit("watch", room=ana.room)
    await until(lambda: own_redis.client.pubsub_numsub(key_of(ana.room, "changes"))[0][1] == 2)
    await finish(ana, ben)
    assert (await onlooker.ask("record"))["code"] == "not_over"
    assert onlooker.state["version"] == 2


async def test_simultaneous_moves_on_two_processes_are_both_stored_once(redis, split_match):
    wires = await split_match("dream-duel")
    while not wires[0].state["outcome"]:
        await asyncio.gather(*(wire.act() for wire in wires if wire.state["prompt"]))
        await level(*wires)
    moves = [entry for _, _, entry, _ in log_of(redis, wires[0].room) if entry["type"] == "move"]
    assert len(moves) == sum(wire.state["answered"] for wire in wires)
