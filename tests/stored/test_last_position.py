"""A guest's last position in format 1. Never made again."""

import shutil
from pathlib import Path

import pytest

from duelhall_client.cli.saves.last_positions import read_last_position
from duelhall_client.library.saved_seats import SeatFolder

SAMPLES = Path(__file__).parent / "last-position-1"


@pytest.fixture
def seat(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "seats")
    return SeatFolder(tmp_path).list().seats[0]


def test_it_is_read_and_goes_with_its_seat(seat):
    last = read_last_position(seat)
    assert (last.seated["game"], last.state["waiting_for"], last.state["prompt"]) == (
        "splendor-duel",
        [1],
        None,
    )
    assert last.state["events"][-1]["text"].startswith("Ana takes")
    seat.delete()
    assert not list(seat.path.parent.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Ana", b"Ane"),
        lambda data: data.replace(b'"format":1', b'"format":2'),
        lambda data: b"\xff" * 100,
        lambda data: b"[" * 100_000,
    ],
    ids=["empty", "cut short", "changed", "newer", "not text", "nested"],
)
def test_one_that_cannot_be_read_counts_as_none(seat, damage):
    path = seat.path.with_suffix(".position")
    path.write_bytes(damage(path.read_bytes()))
    assert read_last_position(seat) is None


@pytest.mark.parametrize("change", [{"room": "K7QF-2M9X"}, {"seat": 0}, {"mode": "sealed"}])
def test_it_is_not_shown_at_another_seat_or_at_a_sealed_one_without_its_journal(seat, change):
    seat.save(seat.ticket.changed(**change))
    assert read_last_position(seat) is None
