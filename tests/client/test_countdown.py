"""Clocks as they are typed and shown."""

import pytest

from duelhall_client.library import DuelhallError
from duelhall_client.library.countdown import Countdown
from duelhall_client.presentation.clocks import (
    parse_time_control,
    spell_duration,
    spell_time,
    spell_time_control,
)

CLOCK = {"seconds": 600, "increment": 5, "remaining": [10, 20], "running": [0]}


@pytest.mark.parametrize(
    ("now", "left"), [(100, [10, 20]), (102.5, [7.5, 20]), (112, [0, 20]), (116, [10, 20]), (None, [10, 20])]
)
def test_only_a_running_clock_counts_down_and_only_for_as_long_as_the_server_would_charge(now, left):
    assert [Countdown(CLOCK, received_at=100).left(seat, now) for seat in (0, 1)] == left


def test_time_is_rounded_up():
    assert [spell_time(each) for each in (0, 0.1, 59.5, 600, 3661)] == [
        "0:00",
        "0:01",
        "1:00",
        "10:00",
        "1:01:01",
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [("10+5", (600, 5)), (" 10 + 5 ", (600, 5)), ("10", (600, 0)), ("0,5|2", (30, 2)), ("3M+2S", (180, 2))],
)
def test_a_clock_is_read_as_people_type_it(typed, read):
    control = parse_time_control(typed)
    assert (control.seconds, control.increment) == read


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("3d", "3 days a move"),
        (" 3 D ", "3 days a move"),
        ("3 Days a move", "3 days a move"),
        ("1 day", "1 day a move"),
        ("1,5d", "1 day 12 hours a move"),
        ("0.1days", "2 hours 24 minutes a move"),
    ],
)
def test_a_clock_of_days_is_read_and_shown(typed, shown):
    assert spell_time_control(parse_time_control(typed)) == shown


def test_a_long_time_is_rounded_up_to_two_units():
    times = (0, 0.2, 60, 61, 3599, 86_399, 86_401, 259_190)
    briefly = ["0s", "1s", "1m", "2m", "1h", "1d", "1d 1h", "3d"]
    assert [spell_duration(each, is_brief=True) for each in times] == briefly


@pytest.mark.parametrize(
    "typed", ["ten", "10+", "-1+5", "0+5", "9999+0", "10+9999", "nan", "0d", "31d", "3d+5", "d", "12h"]
)
def test_a_bad_clock_is_explained(typed):
    with pytest.raises(DuelhallError, match=r"10\+5 is ten minutes"):
        parse_time_control(typed)
