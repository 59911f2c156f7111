"""What a server sends of a finished sealed match: its record, and the pages of its replay."""

import asyncio
import re
from random import Random

import pytest

from duelhall_protocol.frames import parse_frame
from duelhall_protocol.records import parse_record
from duelhall_protocol.sealed.handles import HANDLE
from duelhall_protocol.seats import SEATS, VIEWERS
from duelhall_server.records import replay, verify
from duelhall_server.referee import Referee
from duelhall_server.rooms import sealed_replay
from tests.records.sealed_tables import SETTINGS, as_json, has_ended, play, seat_both, send_posts
from tests.support.cheating import spoiled
from tests.support.in_process import serving


async def all_steps(wire, viewer):
    steps, length = [], None
    while len(steps) != length:
        page = await wire.ask("replay", viewer=viewer, start=len(steps))
        assert (page["type"], parse_frame(page)) == ("replay", page)
        steps, length = steps + page["steps"], page["length"]
    assert not HANDLE.search(repr(steps))
    return steps


async def checked_record(wire):
    """It verifies, and replays as the server's pages do."""
    record = (await wire.ask("record", format=3))["record"]
    assert verify(parse_record(record))
    played = replay(parse_record(record))
    for viewer in VIEWERS:
        steps = await all_steps(wire, viewer)
        states = [played.state(step, viewer, events_from=step) for step in range(len(played.steps))]
        assert steps == as_json([{name: state[name] for name in steps[0]} for state in states])
    assert (await wire.ask("replay"))["moves"] == played.moves
    return record


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), SETTINGS)
async def test_each_step_is_what_its_viewer_saw_at_the_time(server, second_server, dial, game, options):
    table = play(game, options)
    wires = await seat_both(dial, server, table)
    await send_posts(wires, table.posts)
    watcher = await (await dial(second_server, "msgpack")).sit("watch", room=wires[0].room)
    record = await checked_record(watcher)
    assert (record["format"], record["moves"], record["posts"]) == (3, table.chosen, as_json(table.posts))
    assert (record["outcome"], record["is_claimed"]) == (table.referee.outcome, False)
    assert record["unpaid"] == record["remarks"] == []
    for viewer in VIEWERS:
        assert [step["view"] for step in await all_steps(watcher, viewer)] == table.views[viewer]
    assert [event for step in await all_steps(watcher, None) for event in step["events"]] == watcher.events


async def test_nothing_is_sent_before_the_end_or_to_a_client_that_cannot_read_it(server, dial):
    table = play(until=lambda table: table.chosen)
    ana, ben = await seat_both(dial, server, table)
    await send_posts((ana, ben), table.posts)
    assert (await ana.ask("record", format=3))["code"] == (await ana.ask("replay"))["code"] == "not_over"
    await ben.ask("resign")
    for asked in ({}, {"format": 2}):
        assert "format 3. Upgrade Duelhall" in (await ana.ask("record", **asked))["message"]


@pytest.mark.long
async def test_closing_shares_that_come_late_fill_in_a_replay_that_was_prepared(server, dial):
    table, ended = play(), len(play(until=has_ended).posts)
    wires = await seat_both(dial, server, table)
    await send_posts(wires, table.posts[:ended])
    for seat in SEATS:
        views = [step["view"] for step in await all_steps(wires[0], seat)]
        assert views[-1] == table.views[None][-1]
        for view, own, public in zip(views, table.views[seat], table.views[None], strict=True):
            assert view in (own, public)
    await send_posts(wires, table.posts[ended:], after=ended)
    for seat in SEATS:
        assert [step["view"] for step in await all_steps(wires[0], seat)] == table.views[seat]


def owes(duty, moves):
    return lambda table: len(table.chosen) >= moves and duty in table.referee.duties(1)


@pytest.mark.parametrize(
    ("game", "duty", "chosen", "listed", "applied"),
    [
        ("dream-duel", "link", 0, 0, 0),
        ("dream-duel", "open", 6, 4, 4),
        ("splendor-duel", "link", 1, None, None),
    ],
)
async def test_an_unsigned_ending_is_marked_with_the_unpaid_duty(
    server, dial, game, duty, chosen, listed, applied
):
    table = play(game, until=owes(duty, chosen))
    if listed is None:
        listed, applied = len(table.chosen), len(table.chosen) - 1
    ana, ben = await seat_both(dial, server, table)
    await send_posts((ana, ben), table.posts)
    await ben.ask("resign")
    record = await checked_record(ana)
    assert (record["is_claimed"], [1, duty] in record["unpaid"]) == (True, True)
    assert "only the server's claim" in record["remarks"][0]
    assert "a post that the server dropped" in record["remarks"][1]
    assert record["moves"] == table.chosen[:listed]
    steps = await all_steps(ana, 0)
    assert len(steps) == (applied + 2 if chosen else 1)
    assert steps[-1]["events"][-1]["text"] == "Ben resigns. That is only the server's claim."
    told = [event["kind"] for step in await all_steps(ana, None) for event in step["events"]]
    assert told == [
        event["kind"] for event in (await (await dial(server)).sit("watch", room=ana.room)).events
    ]


async def test_a_signed_ending_is_a_step_of_its_own_and_no_claim(server, dial):
    table = play(until=lambda table: len(table.chosen) == 2)
    table.post(0, "resign")
    wires = await seat_both(dial, server, table)
    await send_posts(wires, table.posts)
    assert not (await checked_record(wires[0]))["is_claimed"]
    *_, ending = steps = await all_steps(wires[0], None)
    assert (len(steps), ending["events"][-1]["text"]) == (3, "Ana resigns.")


async def test_a_replay_reads_a_long_log_in_short_runs_and_checks_no_post(redis, tmp_path, dial, monkeypatch):
    table = play()
    async with serving(tmp_path, redis_url=redis.url, no_rate_limits=True) as server:
        wires = await seat_both(dial, server, table)
        await send_posts(wires, table.posts)
        runs, add = [0], sealed_replay.Script.add

        def counted(*given):
            runs[-1] += 1
            # This runs only once the event loop has had a turn.
            asyncio.get_running_loop().call_soon(runs.append, 0)
            return add(*given)

        monkeypatch.setattr(sealed_replay.Script, "add", counted)
        monkeypatch.setattr(sealed_replay, "_ENTRIES_READ_PER_PART", 4)
        monkeypatch.delattr(Referee, "accept")
        assert (await wires[0].ask("replay"))["length"] is None
        assert len(await all_steps(wires[0], 0)) == len(table.chosen) + 1
        assert (max(runs), sum(runs)) == (4, len(table.posts))


@pytest.mark.parametrize("buyer", SEATS)
async def test_a_match_that_ends_at_a_spoiled_card_is_replayed_up_to_that_move(server, dial, buyer):
    """Ana spoils a deck. She buys the card that she drew from it, or Ben's purchase turns another up."""
    table, rng = play("splendor-duel", until=lambda table: table.referee.position), Random(0)
    while not table.referee.outcome:
        seat = table.referee.waiting_for[0]
        if text := table.owed_text(seat):
            table.post(seat, spoiled(text, range(25)) if text.startswith("fan ") else text)
            continue
        choices, has_deck = table.choices(seat), bool(table.referee.ledger.decks)
        if seat == 0 and not has_deck:
            wanted = [action for action in choices if re.fullmatch(r"reserve \S+ deck-1", action)]
        else:
            wanted = [action for action in choices if seat == buyer and has_deck and action.startswith("buy")]
            wanted = [action for action in wanted if bool(choices[action].handles) == (buyer == 0)]
        action = rng.choice(wanted or [each for each in choices if not each.startswith(("buy", "reserve"))])
        table.post(seat, table.text_for(seat, action))
        table.chosen.append([seat, action])
    wires = await seat_both(dial, server, table)
    await send_posts(wires, table.posts)
    record = await checked_record(wires[1])
    assert (record["outcome"]["reason"], record["moves"]) == ("spoiled-deck", table.chosen)
    steps = await all_steps(wires[1], 1)
    assert (len(steps), steps[-1]["view"]) == (len(table.chosen) + 1, as_json(table.referee.view(1)))
    assert steps[-1]["events"][-1]["text"] == "Ana has tampered with a deck, and loses."
