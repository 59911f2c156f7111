"""A finished match's steps, sent in pages."""

import asyncio
import gc
import json

import pytest

from duelhall_protocol.frames import parse_frame
from duelhall_protocol.records import parse_record
from duelhall_protocol.seats import VIEWERS
from duelhall_server import records
from duelhall_server.games.position import Position
from duelhall_server.kit import Story, random_match
from duelhall_server.live.analysis import replay_pages
from duelhall_server.rooms.replay import Replay
from tests.support import long_history
from tests.support.games import GAMES
from tests.support.in_process import serving
from tests.support.samples import STORED, restore
from tests.support.staging import CALLED, CODE, shuffle_of, stage
from tests.support.wire import level

LONG = 1100


async def all_steps(wire, viewer):
    steps, length = [], None
    while len(steps) != length:
        page = await wire.ask("replay", viewer=viewer, start=len(steps))
        assert (page["type"], page["viewer"], page["start"]) == ("replay", viewer, len(steps)), page
        assert parse_frame(page) == page
        steps, length = steps + page["steps"], page["length"]
    return steps


async def assert_replays_as_its_record(wire):
    """The events are compared with the history, since a stored room keeps the words of its release."""
    played = records.replay(parse_record((await wire.ask("record", format=2))["record"]))
    for viewer in VIEWERS:
        steps = await all_steps(wire, viewer)
        true = [played.state(step, viewer, events_from=step) for step in range(len(played.steps))]
        for name in ("view", "waiting_for", "outcome"):
            assert [step[name] for step in steps] == json.loads(json.dumps([state[name] for state in true]))
        assert [len(step["events"]) for step in steps] == [len(state["events"]) for state in true]
        if viewer == wire.seated["seat"]:
            assert [event for step in steps for event in step["events"]] == wire.events


@pytest.mark.parametrize("game", GAMES)
async def test_any_worker_sends_every_viewers_steps(redis, server, second_server, dial, game):
    *_, last = random_match(GAMES[game], 1, shuffle=shuffle_of(1))
    tickets = await stage(redis, server, game, Story(moves=last.story.moves), seed=1)
    ben = await (await dial(second_server, "msgpack")).sit("join", room=CODE, token=tickets[1].token)
    assert "replay" in ben.frames[0]["features"]
    await assert_replays_as_its_record(ben)


@pytest.mark.parametrize(
    "sample",
    [
        "release-0.1/rooms/finished",
        "release-0.1/rooms/before-rematch",
        "room-format-2/finished",
        "room-format-3/before-rematch",
        "room-format-3/aborted",
    ],
)
async def test_a_room_of_any_format_is_replayed(redis, server, dial, sample):
    code = restore(redis, STORED / f"{sample}.json")["code"]
    await assert_replays_as_its_record(await (await dial(server)).sit("watch", room=code))


async def test_nobody_gets_a_replay_until_the_match_is_over(server, second_server, duel, dial):
    assert (await (await dial(server)).ask("replay"))["code"] == "not_seated"
    ana, ben = await duel(server)
    watcher = await (await dial(second_server)).sit("watch", room=ana.room)
    for wire in (ana, watcher):
        for viewer in VIEWERS:
            assert (await wire.ask("replay", viewer=viewer))["code"] == "not_over"
    await ana.ask("offer", what="draw")
    await ben.ask("resign")
    await level(ana, ben)
    assert (await watcher.ask("replay"))["length"] == 2
    await assert_replays_as_its_record(ana)
    assert (await ana.ask("replay", start=2**53 - 1))["steps"] == []
    for fields in ({"start": -1}, {"start": "0"}, {"viewer": 2}):
        assert (await ana.ask("replay", **fields))["code"] == "bad_message"


async def test_a_room_that_was_closed_before_the_deal_has_one_step(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    await ana.ask("resign")
    await assert_replays_as_its_record(ana)


@pytest.mark.parametrize("moves", [[], CALLED.moves, [*CALLED.moves, (1, "lock gate")]])
async def test_a_match_that_does_not_follow_from_its_seed_is_refused(redis, server, dial, moves):
    story = Story({}, {**CALLED.shuffles, "deck-1": ["gate"]}, moves)
    tickets = await stage(redis, server, "dream-duel", story)
    ana = await (await dial(server)).sit("join", room=CODE, token=tickets[0].token)
    await ana.ask("resign")
    for _ in range(2):
        assert (await ana.ask("replay"))["code"] == "no_replay"


@pytest.fixture
async def long_match(redis, tmp_path, dial):
    """A player of a long match that is over, on a server in this process."""
    await long_history.stage_long_match(redis, LONG)
    async with serving(tmp_path, redis_url=redis.url, no_rate_limits=True) as server:
        wire = await dial(server)
        await wire.sit("join", room=long_history.CODE, token=long_history.TOKENS[0])
        await wire.ask("resign")
        yield wire


async def test_a_request_plays_a_bounded_number_of_moves_and_in_short_runs(long_match, monkeypatch):
    runs, play = [0], Position.play

    def counted(*given):
        runs[-1] += 1
        # This runs only once the event loop has had a turn.
        asyncio.get_running_loop().call_soon(runs.append, 0)
        return play(*given)

    async def ask(start):
        runs[:] = [0]
        page = await long_match.ask("replay", viewer=0, start=start)
        assert max(runs) <= 96
        return page, sum(runs)

    monkeypatch.setattr(Position, "play", counted)
    for _ in range(LONG // 512):
        page, played = await ask(LONG)
        assert (page["length"], page["steps"], 500 < played <= 512) == (None, [], True)
    page, _ = await ask(LONG)
    assert (page["length"], page["steps"][-1]["view"]) == (LONG + 2, long_match.state["view"])
    page, played = await ask(LONG - 45)
    assert page["steps"]
    assert played < 64
    assert len(long_match.raw[-1].encode()) < replay_pages.PAGE_BYTES + 200

    monkeypatch.setattr(replay_pages, "PAGE_BYTES", 10)
    assert (await ask(LONG - 45))[0]["steps"] == page["steps"][:1]


@pytest.mark.long
async def test_what_was_prepared_is_soon_forgotten(long_match, monkeypatch):
    def is_kept():
        gc.collect()
        return any(isinstance(each, Replay) for each in gc.get_objects())

    await long_match.ask("replay")
    assert is_kept()
    await long_match.sit("create", game="dream-duel")
    await long_match.ask("ping")
    assert not is_kept()

    await long_match.ask("resign")
    monkeypatch.setattr(replay_pages, "KEPT_SECONDS", 0)
    assert (await long_match.ask("replay"))["steps"]
    await long_match.ask("ping")
    assert not is_kept()


@pytest.mark.long
async def test_replays_count_against_an_addresss_rate(redis, tmp_path, duel):
    async with serving(tmp_path, redis_url=redis.url, address_messages_per_second=6) as server:
        ana, ben = await duel(server)
        await ana.ask("resign")
        assert (await ana.ask("replay"))["type"] == "replay"
        assert (await ben.ask("replay"))["code"] == "rate_limited"
