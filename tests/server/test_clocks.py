"""Clocks on real servers."""

import asyncio
import signal

import pytest

from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.stores import field_of, redis_now, rewrite
from tests.support.wire import level, move, new_token


def rewrite_clock(redis, code, **fields):
    """Moves a stored clock on, in place of waiting for it."""
    head = field_of(redis, code, "head")
    clock = head["clock"] | fields
    rewrite(redis, code, head=head | {"clock": clock}, time=clock["stamped_at"])


def by_turn(wires):
    return sorted(wires, key=lambda wire: not wire.state["prompt"])


async def test_the_server_decides_a_timeout_once_for_two_processes_and_a_spectator(
    server, second_server, duel, dial
):
    wires = await duel(server, second_server, clock={"seconds": 1.5})
    slow, quick = by_turn(wires)
    assert slow.state["clock"]["running"] == [slow.seated["seat"]]
    watcher = await (await dial(server)).sit("watch", room=slow.room)
    for wire in (*wires, watcher):
        while not wire.state["outcome"]:
            await wire.expect("state")
        assert (wire.state["outcome"]["reason"], wire.state["outcome"]["winner"]) == (
            "timeout",
            quick.seated["seat"],
        )
        record = (await wire.ask("record"))["record"]
        assert sum("runs out of time" in event["text"] for event in wire.events) == 1
    assert verify(parse_record(record))
    assert (slow.state["clock"]["remaining"][slow.seated["seat"]], slow.state["clock"]["running"]) == (0, [])


async def test_a_move_that_comes_after_the_deadline_loses_even_if_no_timer_has_gone_off(server, redis, duel):
    slow, _ = by_turn(await duel(server, clock={"seconds": 600}))
    rewrite_clock(redis, slow.room, remaining=(1000, 1000), stamped_at=redis_now(redis) - 2000)
    error = await slow.ask("act", prompt=1, action="call age")
    assert (error["code"], slow.state["outcome"]["reason"]) == ("illegal_action", "timeout")
    assert (await slow.ask("record"))["record"]["moves"] == []


async def test_a_move_against_the_clock_running_out_has_one_result(server, second_server, redis, duel):
    results = set()
    for margin in (-5, 0, 1, 2, 3, 5, 8, 13, 60_000):
        mover, other = by_turn(await duel(server, second_server, "splendor-duel", clock={"seconds": 600}))
        seat = mover.seated["seat"]
        remaining = tuple(1000 + margin if each == seat else 600_000 for each in (0, 1))
        rewrite_clock(redis, mover.room, remaining=remaining, stamped_at=redis_now(redis) - 1000)
        # Any command of the opponent's makes their process judge the clock too.
        answer, _ = await asyncio.gather(
            mover.ask("act", prompt=1, action=mover.state["prompt"]["actions"][0]),
            other.ask("chat", text="hi"),
        )
        await level(mover, other)
        is_in_time = answer["type"] == "state"
        assert mover.state["answered"] == is_in_time
        assert (mover.state["outcome"] is None) == is_in_time
        assert other.state["outcome"] == mover.state["outcome"]
        results.add(is_in_time)
    assert results == {True, False}


@pytest.mark.long
async def test_a_stamp_sends_the_time_and_leaves_the_version_alone(server, duel):
    mover, other = by_turn(await duel(server, clock={"seconds": 600, "increment": 5}))
    before, seat = other.state, mover.seated["seat"]
    clock = (await other.expect("clock"))["clock"]
    assert (clock["remaining"][seat] < 600, clock["remaining"][1 - seat]) == (True, 600)
    assert (clock["seconds"], clock["increment"], clock["running"]) == (600, 5, [seat])
    assert other.state is before
    assert (await mover.act())["version"] == before["version"] + 1


@pytest.mark.long
async def test_an_empty_room_pauses_the_clock_even_with_a_spectator_and_a_restart(redis, serve, duel, dial):
    server = serve("--redis-url", redis.url)
    wires = await duel(server, clock={"seconds": 600})
    await move(*wires)
    server.kill()
    rewrite_clock(redis, wires[0].room, remaining=(9000, 8000), stamped_at=redis_now(redis) - 3_600_000)
    server.start()
    watcher = await (await dial(server)).sit("watch", room=wires[0].room)
    ana = await (await dial(server)).sit("join", room=wires[0].room, token=wires[0].token)
    for wire in (watcher, ana):
        assert (wire.state["clock"]["remaining"], wire.state["outcome"]) == ([9, 8], None)


@pytest.mark.long
async def test_a_hosts_sleeping_laptop_costs_nobody_time(own_redis, serve, duel, dial):
    server = serve("--redis-url", own_redis.url)
    mover, _ = by_turn(await duel(server, clock={"seconds": 14}))
    woken_at = redis_now(own_redis) + 15_500
    asleep = (server.process, own_redis.process)
    for process in asleep:
        process.send_signal(signal.SIGSTOP)
    # The one wait for a time: the gap itself is what is being tested.
    await asyncio.sleep(15.5)
    for process in reversed(asleep):
        process.send_signal(signal.SIGCONT)
    assert redis_now(own_redis) >= woken_at
    back = await dial(server)
    while (await back.ask("join", room=mover.room, name="Ana", token=mover.token))["type"] == "error":
        pass
    await back.expect("state")
    assert back.state["outcome"] is None
    assert (await back.act())["answered"] == 1


async def test_a_clock_out_of_range_is_refused(server, dial):
    wire = await dial(server)
    for clock in ({"seconds": 0}, {"seconds": 10**9}, {"seconds": 60, "increment": -1}, {}, "10+5"):
        error = await wire.ask("create", game="dream-duel", name="Ana", token=new_token(), clock=clock)
        assert (error["code"], "clock" in error["message"]) == ("bad_message", True)


async def test_a_request_that_changes_nothing_is_answered_with_the_time_now(server, redis, duel):
    mover, _ = by_turn(await duel(server, clock={"seconds": 600}))
    version = (await mover.ask("offer", what="draw"))["version"]
    rewrite_clock(redis, mover.room, stamped_at=redis_now(redis) - 4000)
    again = await mover.ask("offer", what="draw")
    assert again["version"] == version
    assert again["clock"]["remaining"][mover.seated["seat"]] <= 596
