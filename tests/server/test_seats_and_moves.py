"""Races and lost replies, with the players on one server process and on two."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from duelhall_server.rooms.seating import code_for
from tests.support.processes import until
from tests.support.stores import field_of, key_of, rewrite
from tests.support.wire import finish, level, move, new_token


@pytest.fixture(params=["one server", "two servers"])
def other_server(request, server):
    return server if request.param == "one server" else request.getfixturevalue("second_server")


async def swallow(chunk):
    return False


async def test_simultaneous_locks_are_both_accepted(server, other_server, duel):
    wires = await duel(server, other_server)
    while not wires[0].state["outcome"]:
        await move(*wires)
        clash = wires[0].state["view"]["clash"]
        await asyncio.gather(*(wire.act() for wire in wires))
        await level(*wires)
        assert wires[0].state["view"]["last_clash"]["number"] == clash


async def test_exactly_one_of_several_racers_gets_the_seat(server, other_server, dial):
    for _ in range(10):
        host = await (await dial(server)).sit("create", game="dream-duel")
        racers = [await dial(target) for target in (server, other_server) * 2]
        answers = await asyncio.gather(
            *(
                wire.ask("join", room=host.room, name=f"racer {n}", token=new_token())
                for n, wire in enumerate(racers)
            )
        )
        outcomes = [answer.get("code", "seated") for answer in answers]
        assert sorted(outcomes) == ["room_full"] * 3 + ["seated"]
        assert (await host.expect("state"))["players"][1] == {"name": f"racer {outcomes.index('seated')}"}


async def test_a_create_whose_reply_was_lost_finds_the_same_room(server, other_server, redis, dial, relay_to):
    relay, token = await relay_to(server), new_token()
    rooms_before = set(redis.client.keys("*:room"))
    wire = await dial(relay)
    relay.downstream = swallow
    await wire.send("create", game="dream-duel", name="Ana", token=token)
    await until(lambda: set(redis.client.keys("*:room")) - rooms_before)

    again = await (await dial(other_server)).sit("create", game="dream-duel", token=token)
    assert set(redis.client.keys("*:room")) - rooms_before == {f"duelhall:{{{again.room}}}:room".encode()}
    assert (again.seated["seat"], again.state["players"][1]) == (0, None)


async def test_a_join_whose_reply_was_lost_finds_its_own_seat(server, other_server, dial, relay_to):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    relay, token = await relay_to(server), new_token()
    wire = await dial(relay)
    relay.downstream = swallow
    await wire.send("join", room=ana.room, name="Ben", token=token)
    dealt = await ana.expect("state", status="playing")

    again = await (await dial(other_server)).sit("join", room=ana.room, token=token)
    assert (again.seated["seat"], again.state["version"]) == (1, dealt["version"])


async def test_a_code_that_is_taken_is_passed_over(server, redis, dial):
    first, token = await (await dial(server)).sit("create", game="dream-duel"), new_token()
    for part in ("room", "log"):
        redis.client.copy(key_of(first.room, part), key_of(code_for(token, 0), part))
    for _ in range(2):
        wire = await (await dial(server)).sit("create", game="dream-duel", token=token)
        assert (wire.room, wire.seated["seat"]) == (code_for(token, 1), 0)


async def until_a_spark_can_be_spent(ana, ben):
    def sparked():
        return [action for action in (ben.state["prompt"] or {"actions": []})["actions"] if "spark" in action]

    while not sparked():
        await move(ana, ben)
    return ben.state["prompt"]["id"], sparked()[0]


async def test_a_resent_lock_spends_one_spark(server, other_server, duel, dial, relay_to):
    relay = await relay_to(server)
    ana, ben = await duel(server, relay)
    prompt, action = await until_a_spark_can_be_spent(ana, ben)
    relay.downstream = swallow
    await ben.send("act", prompt=prompt, action=action)
    await ana.expect("state")
    if ana.state["view"]["phase"] == "lock":
        await ana.act()

    again = await (await dial(other_server)).sit("join", room=ana.room, token=ben.token)
    answer = await again.ask("act", prompt=prompt, action=action.upper())
    assert (answer["version"], answer["answered"], answer["events"]) == (ana.state["version"], prompt, [])
    assert answer["view"]["sides"][1]["sparks"] == 2


async def test_a_move_whose_reply_from_redis_was_lost_is_applied_once(redis, serve, duel, relay_to):
    relay = await relay_to(redis)
    ana, ben = await duel(await asyncio.to_thread(serve, "--redis-url", f"redis://{relay.address}"))
    prompt, action = await until_a_spark_can_be_spent(ana, ben)
    log, version = f"duelhall:{{{ana.room}}}:log", ben.state["version"]
    length = redis.client.llen(log)

    async def lose_the_reply(chunk):
        if redis.client.llen(log) == length:
            return True
        relay.mend()
        relay.cut()
        return False

    relay.downstream = lose_the_reply
    assert (await ben.ask("act", prompt=prompt, action=action))["code"] == "unavailable"
    await ana.reach(version + 1)
    answer = await ben.ask("act", prompt=prompt, action=action)
    assert (answer["version"], redis.client.llen(log)) == (version + 1, length + 1)


async def test_a_move_made_before_a_subscription_takes_hold_is_not_missed(
    server, redis, serve, duel, relay_to
):
    relay, may_subscribe = await relay_to(redis), asyncio.Event()

    async def hold_subscriptions(chunk):
        return b"SUBSCRIBE" not in chunk or await may_subscribe.wait()

    slow = await asyncio.to_thread(serve, "--redis-url", f"redis://{relay.address}")
    relay.upstream = hold_subscriptions
    ana, ben = await duel(server, slow)
    await ben.see_connected(True, True)
    if ben.state["prompt"]:
        await move(ana, ben)
    stored = await ana.act()
    assert redis.client.pubsub_numsub(f"duelhall:{{{ana.room}}}:changes")[0][1] == 1
    may_subscribe.set()
    # Sooner than the periodic re-read, which would find the move anyway.
    await asyncio.wait_for(ben.reach(stored["version"]), 4)


async def test_resuming_during_play_misses_no_event_and_repeats_none(server, other_server, duel, dial):
    ana, ben = await duel(server, other_server)
    while not ana.state["outcome"]:
        if ana.state["prompt"]:
            fresh = await dial(other_server)
            _, ben = await asyncio.gather(ana.act(), fresh.sit("join", room=ana.room, token=ben.token))
            await level(ana, ben)
        else:
            await move(ana, ben)
        whole = await (await dial(other_server)).sit("watch", room=ana.room)
        assert [e for e in ben.events if e["kind"] == "clash"] == [
            e for e in whole.events if e["kind"] == "clash"
        ]
        assert ben.state["view"]["sides"] == whole.state["view"]["sides"]


async def test_a_seat_resumes_while_its_old_socket_still_looks_alive(
    server, other_server, duel, dial, relay_to
):
    relay = await relay_to(server)
    ana, ben = await duel(server, relay)
    await move(ana, ben)
    await ben.act()
    relay.silence()

    again = await (await dial(other_server)).sit("join", room=ana.room, token=ben.token)
    assert again.state["view"]["lock"] == ben.state["view"]["lock"] is not None
    assert (again.events, again.state["version"]) == (ben.events, ben.state["version"])
    await level(ana, again)
    await finish(ana, again)


async def test_the_older_connection_is_told_and_cannot_take_the_seat_back(server, other_server, dial):
    laptop = await (await dial(server)).sit("create", game="dream-duel", client="laptop")
    seat = {"room": laptop.room, "token": laptop.token, "name": "Ana"}
    desktop = await (await dial(other_server)).sit("join", client="desktop", **seat)
    assert not (await laptop.expect("error", code="replaced"))["same_client"]
    with pytest.raises(ConnectionClosed):
        await laptop.receive()

    woken = await dial(server)
    assert (await woken.ask("join", client="laptop", reconnect=True, **seat))["code"] == "replaced"
    assert (await desktop.ask("resign"))["status"] == "over"
    await woken.sit("join", client="laptop", **seat)
    await desktop.expect("error", code="replaced")


async def test_presence_follows_the_opponent(server, other_server, duel, dial):
    ana, ben = await duel(server, other_server)
    await ana.see_connected(True, True)
    await ben.socket.close()
    await ana.see_connected(True, False)
    await (await dial(other_server)).sit("join", room=ana.room, token=ben.token)
    await ana.see_connected(True, True)


async def test_a_connection_is_in_one_room_at_a_time(server, duel):
    ana, ben = await duel(server)
    assert (await ben.ask("join", room="ZZZZ-ZZZZ", name="Ben", token=ben.token))["code"] == "no_such_room"
    await move(ana, ben)
    await ana.see_connected(True, True)
    await ben.sit("create", game="dream-duel")
    await ana.see_connected(True, False)


async def test_a_connection_that_is_replaced_while_it_joins_again_takes_nothing_back(server, redis, duel):
    ana, ben = await duel(server)
    await ben.see_connected(True, True)
    # Another process has given the seat to a newer connection, and this one has not heard yet.
    first, second = field_of(redis, ana.room, "holders")
    rewrite(redis, ana.room, holders=[first | {"connection": "newer"}, second])

    await ana.send("join", room=ana.room, name="Ana", token=ana.token)
    await ana.expect("error", code="replaced")
    await ben.ask("chat", text="This waits its turn behind the join.")
    assert field_of(redis, ana.room, "holders")[0]["connection"] == "newer"


async def test_entering_again_on_one_connection_repeats_no_event_and_no_chat(server, duel, dial):
    ana, ben = await duel(server)
    watcher = await (await dial(server)).sit("watch", room=ana.room)
    await ben.ask("chat", text="hi")
    await move(ana, ben, watcher)
    await ana.sit("create", game="dream-duel", token=ana.token)
    await watcher.sit("watch", room=ana.room)
    for wire in (ana, watcher):
        assert wire.state["events"] == []
        await wire.ask("record")
        assert [frame["type"] for frame in wire.frames].count("chat") == 1
    # Another viewer has another history.
    assert (await ana.sit("watch", room=ana.room)).state["events"] == watcher.events
