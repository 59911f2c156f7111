"""Clocks, with the time passed in."""

import asyncio

import pytest
from msgspec.structs import replace

from duelhall_protocol.errors import Refusal
from duelhall_protocol.seats import SEATS
from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.kit import random_match
from duelhall_server.live.clock_timer import ClockTimer
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.moves import play, time_out
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import deal
from tests.support.games import GAMES

START = 1_000_000


def dealt(seconds=60, increment=0):
    """Dream Duel, with seat 0 to call."""
    room = replace(
        Room.offline(GAMES["dream-duel"], {}, ["Ana", "Ben"]), clock=Clock.set_to(seconds, increment)
    )
    return deal(at(room, 0), ScriptedShuffle({})).room


def at(room, *milliseconds):
    for each in milliseconds:
        timeout = time_out(room, START + each)
        stamped = replace(room, clock=room.clock.at(START + each, running=room.waiting_for))
        room = timeout.room if timeout else stamped
    return room


def move(room, seat):
    return play(room, seat, room.actions(seat)[0], room.shuffle).room


def test_no_time_is_charged_before_the_deal():
    room = replace(Room.offline(GAMES["dream-duel"], {}, ["Ana"]), clock=Clock.set_to(1, 0))
    assert at(room, 0, 5000, 10_000).clock.remaining == (1000, 1000)


def test_a_clock_runs_while_its_seat_has_a_prompt_and_both_run_while_both_have_one():
    room = at(dealt(), 4000)
    assert room.clock.remaining == (56_000, 60_000)
    room = at(move(room, 0), 7000)
    assert room.clock.remaining == (53_000, 57_000)
    assert at(move(room, 1), 8000).clock.remaining == (52_000, 57_000)


@pytest.mark.parametrize(
    ("gap", "left"), [(15_000, 45_000), (15_001, 60_000), (10**9, 60_000), (-5000, 60_000)]
)
def test_a_gap_of_over_fifteen_seconds_is_charged_to_nobody(gap, left):
    room = at(dealt(), gap)
    assert room.clock.remaining == (left, 60_000)
    assert at(room, gap + 1000).clock.remaining == (left - 1000, 60_000)


@pytest.mark.parametrize("seconds", [1, 14.999, 15, 15.001, 60])
def test_the_commit_script_is_told_just_the_times_at_which_a_timeout_is_due(seconds):
    first = dealt(seconds)
    for room in (first, move(at(first, 300), 0)):
        overdue = room.clock.overdue(room.waiting_for)
        for edge in (0, 300, 1000, 15_000, 15_300):
            for now in range(START + edge - 2, START + edge + 3):
                assert (now in overdue) == (time_out(room, now) is not None)


def test_a_player_loses_at_zero_and_not_a_millisecond_sooner():
    room = at(dealt(10), 9999)
    assert room.outcome is None
    room = at(room, 10_000)
    assert room.outcome == {"winner": 1, "reason": "timeout", "scores": [0, 0]}
    with pytest.raises(Refusal, match="over"):
        play(room, 0, "call age", room.shuffle)


@pytest.mark.parametrize(("thought", "winner"), [(0, None), (1, 1)])
def test_of_two_clocks_that_have_run_out_the_first_loses_and_together_is_a_draw(thought, winner):
    room = move(at(dealt(10), thought), 0)
    assert at(room, 14_000).outcome["winner"] == winner


def increments(game_id, seed, options=None):
    """For each move of a random match: the move, the room after it, and whether it earned the increment."""
    moments = list(random_match(GAMES[game_id], seed, options=options))
    room = replace(moments[0].room, clock=Clock.set_to(1, 1))
    for seat, action in moments[-1].story.moves:
        before, room = room.clock.remaining, play(room, seat, action, moments[0].shuffle).room
        assert room.clock.remaining[1 - seat] == before[1 - seat]
        yield seat, action, room, room.clock.remaining[seat] > before[seat]


@pytest.mark.parametrize("seed", range(5))
def test_a_clash_is_one_turn_for_each_player_whoever_calls_and_whoever_locks_last(seed):
    for _, action, _, is_earned in increments("dream-duel", seed):
        assert is_earned == action.startswith("lock")


@pytest.mark.parametrize("seed", range(5))
def test_a_card_and_its_decisions_are_one_turn_and_an_extra_turn_is_another(seed):
    cards, earned = [0, 0], [0, 0]
    for seat, action, _, is_earned in increments("seven-wonders-duel", seed, {"draft": "preset"}):
        if not action.startswith("start"):
            cards[seat] += action.startswith(("build", "discard", "wonder"))
            earned[seat] += is_earned
    assert earned == cards


@pytest.mark.parametrize("seed", range(3))
def test_privileges_and_discards_are_part_of_a_splendor_turn(seed):
    moves = list(increments("splendor-duel", seed))
    for seat in SEATS:
        own = [(action, is_earned) for mover, action, _, is_earned in moves if mover == seat]
        turns = sum(action.startswith(("take", "buy", "reserve", "pass")) for action, _ in own)
        assert sum(is_earned for _, is_earned in own) == turns < len(own)


async def test_a_move_in_the_millisecond_of_a_stamp_brings_the_next_deadline_forward():
    stamped = asyncio.Event()

    async def stamp():
        stamped.set()

    room, clock_timer = dealt(), ClockTimer(stamp)
    room = replace(room, clock=replace(room.clock, remaining=(60_000, 10)))
    clock_timer.consider(room)
    clock_timer.consider(move(room, 0))
    await asyncio.wait_for(stamped.wait(), 3)
    clock_timer.stop()


async def test_a_move_puts_off_a_stamp_that_was_about_to_be_due():
    loop, stamps = asyncio.get_running_loop(), asyncio.Queue()

    async def stamp():
        stamps.put_nowait(loop.time())

    room, clock_timer = dealt(), ClockTimer(stamp)
    room, began = replace(room, clock=replace(room.clock, remaining=(10, 10))), loop.time()
    clock_timer.consider(room)
    clock_timer.consider(replace(room, clock=replace(room.clock, remaining=(300, 300))))
    assert await asyncio.wait_for(stamps.get(), 10) - began > 0.29
    clock_timer.stop()
