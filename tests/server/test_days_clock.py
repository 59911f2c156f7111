"""A clock of days. Tests use a fraction of a day, or move the service's stored uptime on."""

import secrets

import pytest

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.records import parse_record
from duelhall_server.records import verify
from tests.support.in_process import serving
from tests.support.stores import key_of
from tests.support.wire import level, move

DAY = 86_400


class Hall:
    """Servers with a key prefix of their own, so that their uptime can be changed."""

    def __init__(self, redis, home):
        self.prefix, self._redis, self._home = secrets.token_hex(4), redis, home

    def serving(self, **settings):
        url = self._redis.url
        return serving(self._home, redis_url=url, key_prefix=self.prefix, no_rate_limits=True, **settings)

    def run_for(self, days):
        self._redis.client.hincrby(f"{self.prefix}:uptime", "total", round(days * DAY * 1000))

    def stand_still_for(self, days):
        self._redis.client.hincrby(f"{self.prefix}:uptime", "time", -days * DAY * 1000)

    def days_kept(self, code):
        return round(self._redis.client.ttl(key_of(code, "room", self.prefix)) / DAY)


@pytest.fixture
def hall(redis, tmp_path):
    return Hall(redis, tmp_path)


@pytest.fixture
async def here(hall):
    async with hall.serving() as server:
        yield server


def by_turn(*wires):
    return sorted(wires, key=lambda wire: wire.state["prompt"] is None)


async def days_left(wire):
    # Any request of a seat's brings the clock up to date, even one that changes nothing.
    state = await wire.ask("decline", what="takeback")
    return [round(left / DAY, 2) for left in state["clock"]["remaining"]]


async def test_it_keeps_the_released_fields_and_gives_each_move_its_days(hall, here, duel):
    mover, waiter = by_turn(*await duel(here, game="splendor-duel", clock={"days": 3}))
    seat, clock = mover.seated["seat"], mover.state["clock"]
    assert (clock["days"], clock["seconds"], clock["increment"], clock["running"]) == (3, 3 * DAY, 0, [seat])
    hall.run_for(2)
    assert sorted(await days_left(mover)) == [1, 3]
    assert (await waiter.ask("peek", room=mover.room))["clock"]["remaining"][seat] == pytest.approx(
        DAY, abs=600
    )
    await move(mover, waiter)
    assert await days_left(mover) == [3, 3]


async def test_nobody_loses_unasked_and_a_late_move_ends_the_chance_to_claim(hall, here, duel):
    mover, waiter = by_turn(*await duel(here, game="splendor-duel", clock={"days": 3}))
    assert "not past the deadline" in (await waiter.ask("claim"))["message"]
    hall.run_for(4)
    assert (sorted(await days_left(waiter)), waiter.state["outcome"]) == ([0, 3], None)
    assert "not your opponent's move" in (await mover.ask("claim"))["message"]
    await move(mover, waiter)
    assert (await waiter.ask("claim"))["code"] == "illegal_action"


async def test_a_claim_wins_and_the_match_is_kept_for_30_days(hall, dial, duel):
    async with hall.serving(keep_idle=DAY, keep_finished=DAY) as server:
        mover, waiter = by_turn(*await duel(server, clock={"days": 10}))
        assert hall.days_kept(mover.room) == 11
        await mover.socket.close()
        hall.run_for(10.1)
        for _ in range(2):
            outcome = (await waiter.ask("claim"))["outcome"]
            assert (outcome["winner"], outcome["reason"]) == (waiter.seated["seat"], "timeout")
        assert hall.days_kept(mover.room) == 30
        assert verify(parse_record((await waiter.ask("record"))["record"]))


async def test_time_when_no_server_ran_is_not_charged(hall, dial, duel):
    async with hall.serving() as server:
        mover, waiter = by_turn(*await duel(server, clock={"days": 3}))
        hall.run_for(1)
        # As when the host's laptop sleeps, with the server on it.
        hall.stand_still_for(5)
        assert sorted(await days_left(waiter)) == [2, 3]
        for wire in (mover, waiter):
            await wire.socket.close()
    hall.stand_still_for(5)
    async with hall.serving() as server:
        waiter = await (await dial(server)).sit("join", room=waiter.room, token=waiter.token)
        assert sorted(await days_left(waiter)) == [2, 3]
        assert (await waiter.ask("claim"))["code"] == "illegal_action"
        await waiter.socket.close()


async def test_the_time_runs_by_itself_and_the_deadline_is_told(here, duel):
    mover, waiter = by_turn(*await duel(here, clock={"days": 1 / DAY}))
    while (await waiter.expect("clock"))["clock"]["remaining"][mover.seated["seat"]]:
        pass
    assert (await waiter.ask("claim"))["outcome"]["reason"] == "timeout"


async def test_a_player_who_never_moved_can_be_aborted_only_past_the_deadline(hall, duel):
    async with hall.serving(abort_seconds=1) as server:
        mover, waiter = by_turn(*await duel(server, clock={"days": 3}))
        assert "not past a deadline" in (await waiter.ask("abort"))["message"]
        hall.run_for(3.1)
        await days_left(waiter)
        await mover.socket.close()
        chances = [None if wire is mover else "now" for wire in sorted((mover, waiter), key=seat_of)]
        await waiter.expect("presence", may_abort=chances)
        assert (await waiter.ask("abort"))["outcome"]["reason"] == "aborted"


def seat_of(wire):
    return wire.seated["seat"]


async def test_a_peek_says_who_must_come_back_for_the_deal(here, dial):
    ana = await (await dial(here)).sit(
        "create", game="dream-duel", clock={"days": 3}, pledge=pledge_of("11" * 32)
    )
    ben = await (await dial(here)).sit("join", room=ana.room)
    await level(ana, ben)
    peeked = await ben.ask("peek", room=ana.room)
    assert (peeked["unrevealed"], peeked["waiting_for"], peeked["clock"]["running"]) == ([0], [], [])


@pytest.mark.parametrize("clock", [None, {"seconds": 600}])
async def test_no_other_match_can_be_claimed(server, duel, clock):
    for wire in await duel(server, clock=clock):
        assert "clock of days" in (await wire.ask("claim"))["message"]


@pytest.mark.parametrize(
    "clock",
    [{}, {"days": 0}, {"days": 31}, {"days": "3"}, {"days": 3, "seconds": 60}, {"days": 3, "increment": 5}],
)
async def test_a_bad_clock_is_refused(server, dial, clock):
    answer = await (await dial(server)).ask(
        "create", game="dream-duel", name="Ana", token="a" * 32, clock=clock
    )
    assert (answer["code"], "clock" in answer["message"]) == ("bad_message", True)
