"""Work and memory grow in proportion to a match. Lines of code that were run are counted, never time."""

import sys
import tracemalloc
from contextlib import contextmanager
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from bench.long_match import LongMatch, slow_action
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.splendor_duel.recap import recap_of
from duelhall_client.library import Witness
from duelhall_client.plain import replay as plain_replay
from duelhall_client.plain import study as plain_study
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.deal import pledge_of, seed_of
from duelhall_protocol.records import parse_record
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.records import replay, verify
from duelhall_server.rooms.frames import record_frame, state_frame
from duelhall_server.rooms.moves import play, resign
from duelhall_server.store.backend import open_backend

SHORT, LONG = 220, 660
ENTROPY = "11" * 32


@cache
def record_of(moves):
    """A resigned match of Splendor Duel, with seat 0's notes."""
    pledges = {"server": pledge_of(ENTROPY), "seats": [None, None]}
    entropy = {"server": ENTROPY, "seats": [None, None]}
    fields = {"format": 1, "game": "splendor-duel", "entropy": entropy, "pledges": pledges, "moves": []}
    rooms, sent, rng = [replay(parse_record(fields)).steps[0].room], [], Random(0)
    shuffle = SeededShuffle(seed_of(ENTROPY, [None, None]))
    for _ in range(moves):
        (seat,), action = rooms[-1].waiting_for, slow_action(rooms[-1], rng)
        fields["moves"].append([seat, action])
        if seat == 0:
            sent.append({"prompt": len(sent) + 1, "action": action})
        rooms.append(play(rooms[-1], seat, action, shuffle).room)
    rooms.append(resign(rooms[-1], 1).room)
    seen = [state_frame(room, 0, ()) for room in rooms]
    witness = {"seat": 0, "pledges": pledges, "seen": seen, "sent": sent}
    return parse_record(fields | {"outcome": rooms[-1].outcome, "witness": witness})


def cursor_of(moves):
    played = replay(record_of(moves))
    return ReplayCursor(played.seated, played.state, last=len(played.steps) - 1, moves=moves)


@contextmanager
def counting_lines():
    """Leaves out the game's rules, whose large and even cost would hide the rest."""
    count = [0]

    def on_line(frame, event, argument):
        count[0] += 1
        return on_line

    def on_call(frame, event, argument):
        module = frame.f_globals.get("__name__", "")
        return on_line if module.startswith("duelhall") and ".games.splendor_duel" not in module else None

    earlier = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield count
    finally:
        sys.settrace(earlier)


def growth(prepare):
    """The work for the long match over that for the short. `prepare` returns the job, and is not counted."""
    counts = []
    for moves in (SHORT, LONG):
        job = prepare(moves)
        with counting_lines() as count:
            job()
        counts.append(count[0])
    return counts[1] / counts[0]


IN_PROPORTION = 1.2 * LONG / SHORT


@pytest.mark.long
def test_verifying_takes_work_in_proportion():
    def prepare(moves):
        record = record_of(moves)
        return lambda: verify(record)

    assert growth(prepare) < IN_PROPORTION


def test_verifying_takes_memory_in_proportion():
    peaks = []
    for record in map(record_of, (SHORT // 5, LONG // 5)):
        tracemalloc.start()
        verify(record)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] / peaks[0] < IN_PROPORTION


def test_printing_a_whole_replay_takes_work_in_proportion(monkeypatch, capsys):
    monkeypatch.setattr(plain_replay, "is_interactive", lambda: False)

    def prepare(moves):
        cursor = cursor_of(moves)
        return lambda: plain_study.show_replay(cursor)

    assert growth(prepare) < IN_PROPORTION
    assert f"Move {LONG} of {LONG}" in capsys.readouterr().out


def test_a_late_step_of_a_replay_is_drawn_with_no_more_work_than_an_early_one():
    def prepare(moves):
        cursor = cursor_of(moves)

        def draw(step):
            cursor.go_to(step)
            state = cursor.state
            return recap_of(Scene.of(cursor.seated, state, state["events"], None)), cursor.news

        draw(moves)
        return lambda: [draw(step) for step in (moves - 1, moves - 2, moves - 1, moves)]

    assert growth(prepare) < 1.2


def test_a_replay_has_the_same_history_however_a_step_is_reached():
    cursor, played = cursor_of(SHORT), replay(record_of(SHORT))
    for step, viewer in [(40, None), (7, None), (8, None), (8, 1), (0, 1), (SHORT + 1, 0)]:
        cursor.step, cursor.viewer = step, viewer
        assert cursor.state == played.state(step, viewer)
        assert cursor.news == played.state(step, viewer, events_from=step)["events"]


def test_a_late_hot_seat_move_reads_only_the_new_events():
    def prepare(moves):
        session = SimpleNamespace(history=[{"text": "", "private": bool(n % 2)} for n in range(moves)])
        pair = HotSeat(session, session, is_resumed=False)
        assert len(pair.history) == moves // 2
        session.history += [{"text": "new"}]
        return lambda: pair.history

    assert growth(prepare) == 1


@pytest.mark.parametrize("job", ["load", "import", "play on"])
def test_a_journal_takes_work_in_proportion(tmp_path, job):
    def prepare(moves):
        path, sent = tmp_path / str(moves), [{"prompt": n, "action": "replenish"} for n in range(moves)]
        witness = Witness(path)
        witness.adopt({"sent": sent})
        return {
            "load": lambda: Witness(path),
            "import": lambda: witness.adopt({"sent": sent}),
            "play on": lambda: witness.sends(moves, "replenish"),
        }[job]

    assert growth(prepare) <= (1 if job == "play on" else IN_PROPORTION)


async def test_the_server_resumes_and_records_with_work_in_proportion(redis, tmp_path):
    counts = []
    for moves in (SHORT, LONG):
        match = LongMatch(moves, "127.0.0.1:1", tmp_path)
        await match.store(redis.url)
        async with open_backend(redis.url, prefix="duelhall", lifetimes=None) as backend:
            with counting_lines() as count:
                snapshot, _ = await RoomRepository(backend.rooms).load(match.code)
                assert len(state_frame(snapshot.room, 0, snapshot.entries())["events"]) > moves
                record = record_frame(resign(snapshot.room, 1).room, snapshot.entries())["record"]
        assert len(record["moves"]) == moves
        counts.append(count[0])
    assert counts[1] / counts[0] < IN_PROPORTION
