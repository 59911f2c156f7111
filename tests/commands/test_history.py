"""`duelhall history`, and `replay` and `verify` by a room's code."""

import asyncio
import json
import shutil
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from duelhall_client.cli.main import main
from duelhall_client.cli.saves import history
from duelhall_client.library import Session, Ticket, Witness
from duelhall_client.library.saved_seats import SeatFolder, read_ticket
from duelhall_client.presentation.history import FinishedMatch, as_listed, detail, headline, score_lines
from tests.support.processes import PATIENCE, until
from tests.support.sealed import checked, settled
from tests.support.stores import delete_room

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs a command in this process, and returns its exit code, its output and its errors."""
    monkeypatch.setenv("DUELHALL_HOME", str(tmp_path))
    monkeypatch.setenv("DUELHALL_NAME", "Ana")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["duelhall", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code or 0, *capsys.readouterr()

    return lambda *arguments: asyncio.to_thread(run, *arguments)


async def listed(command):
    return json.loads((await command("history", "--json"))[1])


def match(room, players, winner, *, seat=0, game="dream-duel", reason="resigned", **fields):
    outcome = {"winner": winner, "reason": reason, "scores": [0, 0]}
    return FinishedMatch(
        room=room * 8,
        seat=seat,
        game=game,
        title=game.title(),
        players=players,
        outcome=outcome,
        ended_at=datetime(2026, 3, 1, 12, tzinfo=UTC),
        **fields,
    )


def test_each_match_with_a_result_counts_once_from_the_players_side():
    matches = as_listed(
        [
            match("A", ["Ana", "Ben"], 0),
            match("B", ["BEN", "Ana"], None, seat=1, game="splendor-duel", reason="agreed"),
            match("C", ["ben", "ana"], 0, seat=0),
            match("C", ["ben", "ana"], 0, seat=1),
            match("D", ["Cy", "Ana"], 1, local="hotseat"),
            match("E", ["Ana", "Ben"], None, reason="aborted"),
            match("F", ["Ana", "Easy rival"], 0, is_practice=True),
            match("G", ["Ana", "Easy rival"], 1),
        ],
        "Ana",
    )
    assert [each.room[0] for each in matches] == list("ABCDFG")
    assert score_lines(matches, in_full=True) == [
        "Against Ben: 1 won, 1 lost, 1 drawn",
        "  Dream-Duel: 1 won, 1 lost",
        "  Splendor-Duel: 0 won, 0 lost, 1 drawn",
        "Against Cy: 1 won, 0 lost",
        "Against Easy rival: 0 won, 1 lost",
        "In Dream-Duel: 2 won, 2 lost",
        "In Splendor-Duel: 0 won, 0 lost, 1 drawn",
        "Practice (with an undo, a hint or a start position) counts in no score.",
    ]
    assert headline(matches[4]) == "Won against Easy rival in Dream-Duel (practice)"
    assert detail(matches[3], "Zoë", date(2027, 1, 1)).endswith("by resignation, as Ana, hot-seat")


async def test_matches_of_earlier_releases_are_listed_and_a_damaged_file_hides_nothing(
    command, tmp_path, monkeypatch
):
    (records := tmp_path / "records").mkdir()
    for day, room, sample in (
        ("01", "AAAA-AAAA", "release-0.1/dream-duel/record.json"),
        ("03", "BBBB-BBBB", "record-format-3/claimed.json"),
    ):
        shutil.copy(STORED / sample, records / f"2025-01-{day}-dream-duel-{room}-seat1.json")
    (records / "2025-01-02-dream-duel-CCCC-CCCC-seat0.json").write_text('{"format": 1, "ga')
    # This seat never fetched its record, and its file has no outcome.
    old = STORED / "room-format-4/ordinary-finished"
    seat = SeatFolder(tmp_path).add(ticket := read_ticket(old / "seat-0.json"))
    shutil.copy(old / "seat-0.journal", seat.journal)
    history.delete_seat(tmp_path, seat)
    (tmp_path / "history/DDDD-DDDD-seat0.json").write_text('{"format": 2}')

    code, output, errors = await command("history", "--json")
    assert [each["room"] for each in json.loads(output)] == [ticket.room, "BBBB-BBBB", "AAAA-AAAA"]
    lost = {"room": "BBBB-BBBB", "game": "dream-duel", "opponent": "Ana", "result": "lost"}
    assert (code, json.loads(output)[1]) == (0, lost)
    assert all(
        words in errors for words in ("CCCC-CCCC-seat0.json cannot be read (not JSON", "a newer Duelhall")
    )
    assert (await command("verify", "aaaa aaaa"))[1].startswith("Verified")
    assert "cannot be read" in (await command("replay", "CCCC-CCCC"))[2]

    opened, read_json = [], history.read_json
    monkeypatch.setattr(history, "read_json", lambda path: opened.append(path) or read_json(path))
    assert (await command("history", "--json"))[1] == output
    assert [path.name[:10] for path in opened if path.parent == records] == ["2025-01-02"]
    (tmp_path / "history/AAAA-AAAA-seat1.json").write_text("")
    assert (await command("history", "--json"))[1:] == (output, errors)


def test_an_earlier_releases_sealed_match_is_listed_from_its_journal(tmp_path):
    old = STORED / "room-format-4/sealed-finished"
    seat = SeatFolder(tmp_path).add(ticket := read_ticket(old / "seat-0.json"))
    shutil.copy(old / "seat-0.sealed", seat.sealed_journal)
    (found,) = history.read_history(tmp_path, [seat]).matches
    assert (found.room, found.opponent, found.outcome["reason"]) == (ticket.room, "Bèn 李", "five-claims")


@pytest.mark.parametrize("kept", ["an ordinary seat", "a sealed seat", "no seat", "no room"])
async def test_a_match_that_ended_while_away_is_listed_and_its_record_fetched(
    command, server, redis, tmp_path, kept
):
    sealed = "require" if "sealed" in kept else None
    seat = SeatFolder(tmp_path).add(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed=sealed))
    async with checked(
        seat.ticket, seat.sealed_journal, save=seat.save, witness=Witness(seat.journal)
    ) as ana:
        room = ana.ticket.room
        async with checked(Ticket.to_join(f"{server.address}/{room}", name="Ben", sealed=sealed)) as ben:
            await (settled(ana, ben) if sealed else until(lambda: ana.state["view"] and ben.state["view"]))
            await ana.close()
            seat.release()
            assert await listed(command) == []
            unfinished = await command("verify", room)
            assert "Verified so far" in unfinished[1] if sealed else "has no record" in unfinished[2]
            await ben.resign()
    won = [{"room": room, "game": "dream-duel", "opponent": "Ben", "result": "won"}]
    assert await listed(command) == won

    if kept == "no seat":
        seat.delete()
    if kept == "no room":
        delete_room(redis, room)
        code, _, errors = await command("replay", room)
        assert (code, "its server no longer has the match" in errors) == (1, True)
    else:
        code, output, _ = await command("verify", room.lower())
        assert (code, output.splitlines()[0]) == (0, "Verified.")
        assert ("Every view and prompt" in output) == (kept == "an ordinary seat")
        assert json.loads((await command("replay", room, "--json"))[1])["outcome"]["winner"] == 0
    assert await listed(command) == won


async def test_a_match_with_an_undone_move_against_a_rival_is_practice(command, server, tmp_path):
    seat = SeatFolder(tmp_path).add(
        Ticket.to_create(server.address, "splendor-duel", name="Ana", rival="easy")
    )
    async with Session(seat.ticket, save=seat.save) as ana:
        await until(lambda: ana.prompt)
        await ana.act(ana.prompt["actions"][0])
        await ana.offer("takeback")
        await ana.resign()
    seat.release()
    (found,) = await listed(command)
    assert (found["opponent"], found["result"], found["is_practice"]) == ("Easy rival", "lost", True)
    output = (await command("history"))[1]
    assert ("(practice)" in output, "Against" in output) == (True, False)


async def test_a_closed_room_is_in_no_history(command, server, tmp_path):
    seat = SeatFolder(tmp_path).add(Ticket.to_create(server.address, "dream-duel", name="Ana"))
    async with Session(seat.ticket, save=seat.save) as alone:
        await alone.resign()
    assert await command("history") == (0, "No match has been finished yet.\n", "")


@pytest.mark.long
def test_a_solo_match_outlasts_its_seat_and_is_replayed_from_the_plain_menu(finished, run, tmp_path):
    finished("ana", "solo", "dream-duel", "--rival", "easy", lines=["resign", "yes"])
    shutil.rmtree(tmp_path / "ana/records")
    ana = run("ana", has_keyboard=True)
    ana.type("history", "1", "quit", "back", "quit")
    lost = "1. Lost to Easy rival in Dream Duel"
    ana.expect(f"(?s)Against Easy rival: 0 won, 1 lost.*{lost}.*Enter: next move.*{lost}.*What would you")
    assert ana.process.wait(PATIENCE) == 0
    shutil.rmtree(tmp_path / "ana/seats")
    assert "Lost to Easy rival in Dream Duel" in finished("ana", "history")
