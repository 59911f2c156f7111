import json
import os
import stat

import pytest

from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.saved_seats import SeatFolder


@pytest.fixture
def folder(tmp_path):
    return SeatFolder(tmp_path)


@pytest.fixture
def seat(folder):
    seat = folder.add(Ticket.to_join("127.0.0.1/K7QF-2M9X", name="小明"))
    yield seat
    seat.release()


def test_only_the_owner_can_read_a_seat(seat):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (seat.path, seat.path.parent)] == [0o600, 0o700]
    assert seat.ticket.token not in repr(seat.ticket)


@pytest.mark.parametrize(
    "name", [b"caf\xe9 100%25.pem", "café 100%25.pem".encode()], ids=["latin-1", "utf-8"]
)
def test_a_seat_remembers_a_certificate_of_any_name(folder, tmp_path, name):
    ca_file = tmp_path / os.fsdecode(name)
    folder.add(Ticket.to_join("a.test/K7QF-2M9X", name="Ben", ca_file=ca_file)).release()
    (saved,) = folder.list().seats
    assert saved.ticket.ca_file == ca_file
    assert Ticket.model_validate_json(saved.ticket.model_dump_json()) == saved.ticket


def test_a_save_that_fails_leaves_the_old_file(folder, seat, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(DuelhallError, match="No space left"):
        seat.save(seat.ticket.changed(name="Other"))
    assert [saved.ticket.name for saved in folder.list().seats] == ["小明"]


def test_a_seat_stays_locked_across_saves(folder, seat):
    seat.save(seat.ticket.changed(seat=1))
    (other,) = folder.list().seats
    assert other.is_open_elsewhere()
    seat.release()
    assert not other.is_open_elsewhere()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_seat_that_a_windows_editor_saved_reads_the_same(folder, seat, encoding):
    seat.path.write_bytes(seat.path.read_text().replace("\n", "\r\n").encode(encoding))
    assert [saved.ticket for saved in folder.list().seats] == [seat.ticket]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "line 1, column 1"),
        (lambda text: text[:150], "not JSON at line"),
        (lambda text: "[]", "valid dictionary"),
        (lambda text: text.replace('"token": "', '"token": "!'), "token"),
        (lambda text: json.dumps(json.loads(text) | {"format": 4}), "newer Duelhall"),
    ],
)
def test_a_damaged_seat_is_named_and_left_alone(folder, seat, damage, cause):
    damaged = damage(seat.path.read_text())
    seat.path.write_text(damaged)
    listing = folder.list()
    (message,) = map(str, listing.damaged)
    assert (listing.seats, seat.path.read_text()) == ([], damaged)
    assert cause in message
    assert str(seat.path) in message
    assert seat.ticket.token not in message
