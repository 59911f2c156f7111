"""`duelhall seat export` and `seat import`."""

import json
import stat

import pytest

from tests.support.processes import processes_of

pytestmark = pytest.mark.long

MOVES = ["1"] * 40


def test_an_ordinary_hosts_seat_moves_to_another_computer_and_back_and_the_match_verifies(
    run, finished, tmp_path
):
    desktop = run(
        "desktop", "host", "dream-duel", "--name", "Ana", "--host", "127.0.0.1", "--port", "0", "--no-sealed"
    )
    ben = run("ben", "join", desktop.invite(), "--name", "Ben")
    ben.type(*MOVES)
    desktop.type("1", "1")
    file = tmp_path / "seat.json"
    assert "open in another terminal" in finished("desktop", "seat", "export", "--to", file, code=1)
    assert desktop.end() == 0

    output = finished("desktop", "seat", "export", "--to", file)
    assert all(words in output for words in ("the key to your seat", "must go on hosting"))
    assert json.loads(file.read_text())["token"] not in output
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already exists" in finished("desktop", "seat", "export", "--to", file, code=1)

    file.write_text(file.read_text(), encoding="utf-16", newline="\r\n")
    for _ in range(2):
        assert "Dream Duel as Ana against Ben is saved here" in finished("laptop", "seat", "import", file)
    assert "You are Ana" in finished("laptop", "resume", lines=["1", "1", "1"])
    assert not processes_of(tmp_path / "laptop")

    assert "Verified" in finished("desktop", "resume", lines=MOVES)
    (record,) = tmp_path.glob("desktop/records/*.json")
    assert "What another did in this seat is not checked" in finished("desktop", "verify", record)


def test_what_cannot_be_moved_is_named(finished, tmp_path):
    assert "no match to export" in finished("ana", "seat", "export", code=1)
    finished("ana", "solo", "dream-duel")
    assert "Solo and hot-seat matches live here" in finished("ana", "seat", "export", code=1)
    (tmp_path / "notes.txt").write_text("{}")
    for name in ("notes.txt", "missing.json"):
        output = finished("ben", "seat", "import", tmp_path / name, code=1)
        assert (f"{name} cannot be read" in output, "delete it" in output) == (True, False)
