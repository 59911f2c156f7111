"""Release 0.1 knows only Dream Duel's first edition, and has no name for it."""

import json

import pytest

pytestmark = pytest.mark.long

MOVES = ["1"] * 40
TOO_OLD = "This server is too old for the second edition."
LOCAL = ("--host", "127.0.0.1", "--port", "0")


def options_saved(home):
    return [json.loads(path.read_text())["options"] for path in home.glob("seats/*.json")]


@pytest.mark.parametrize("flags", [[], ["--option", "Edition = 1"]], ids=["by default", "asked for"])
def test_todays_host_gets_the_first_edition_from_the_old_server(old_server, finished, tmp_path, flags):
    output = finished("ana", "host", "dream-duel", "--server", old_server.address, *flags)
    assert (TOO_OLD in output, "You will play the first edition." in output) == (True, True)
    assert options_saved(tmp_path / "ana") == [{}]


def test_asking_the_old_server_for_the_second_edition_opens_no_room(old_server, finished, tmp_path):
    flags = ("--server", old_server.address, "--option", "edition=2")
    assert TOO_OLD in finished("ana", "host", "dream-duel", *flags, code=1)
    assert options_saved(tmp_path / "ana") == []


def test_the_home_screen_hosts_on_an_old_server_that_is_still_running(old, run, finished, tmp_path):
    run("ana", "host", "splendor-duel", *LOCAL, launcher=[old.duelhall]).invite()
    output = finished("ana", lines=["host", "dream-duel"], DUELHALL_HOST="127.0.0.1")
    assert (TOO_OLD in output, "You will play the first edition." in output) == (True, True)
    assert options_saved(tmp_path / "ana") == [{}, {}]


def test_the_old_client_plays_the_second_edition_and_its_record_verifies_after_an_upgrade(
    old, server, run, finished, tmp_path
):
    """It is not refused the record, as it is after an abort, since a released bot may ask for one."""
    ana = run("ana", "host", "dream-duel", "--server", server.address)
    ben = run("ben", "join", ana.invite(), launcher=[old.duelhall])
    for player in (ana, ben):
        player.type(*MOVES)
    assert (ana.end(), ben.end()) == (0, 0)
    assert ("Second edition." in ana.output, "Verified: a fair deal" in ana.output) == (True, True)
    assert 'has no option "edition"' in ben.output
    [record] = tmp_path.glob("ben/records/*.json")
    assert "Every view and prompt" in finished("ben", "verify", record)
