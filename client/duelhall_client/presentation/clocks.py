"""Clocks as a player reads and types them."""

import math
import re

from pydantic import ValidationError

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Clock
from duelhall_protocol.requests import DAY_SECONDS, MOST_DAYS, TimeControl
from duelhall_protocol.text import excerpt, trim

_NUMBER = r"(\d{1,9}(?:[.,]\d+)?)"
_TIME_CONTROL = re.compile(rf"{_NUMBER}\s*(?:m|min)?\s*(?:[+|]\s*{_NUMBER}\s*(?:s|sec)?)?", re.IGNORECASE)
_DAYS = re.compile(rf"{_NUMBER}\s*(?:d|days?)(?:\s*(?:/|\sa\s|\sper\s)\s*move)?", re.IGNORECASE)
_UNITS = (("day", DAY_SECONDS), ("hour", 3600), ("minute", 60), ("second", 1))
_ADVICE = (
    "A clock is MINUTES+SECONDS or a number of days: 10+5 is ten minutes each, and five seconds more for "
    "every turn, and 3d is three days for each move."
)


def is_short(clock: Clock, left: float) -> bool:
    """Whether less is left than 30 seconds or a quarter of the starting time, whichever is smaller.

    A clock of days never is: nobody loses by it unasked.
    """
    return "days" not in clock and left < min(30, clock["seconds"] / 4)


def spell_time(seconds: float) -> str:
    """Rounded up, so that 0:00 means that the time is gone."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def spell_duration(seconds: float, *, is_brief: bool = False) -> str:
    """The two largest units, rounded up: `2 days 4 hours`, or briefly `2d 4h`. Seconds come only alone."""
    step = 3600 if seconds > DAY_SECONDS else 60 if seconds > 60 else 1
    rest, parts = math.ceil(round(seconds, 3) / step) * step, list[str]()
    for unit, size in _UNITS:
        count, rest = divmod(rest, size)
        if count or (size == 1 and not parts):
            parts.append(f"{count}{unit[0]}" if is_brief else f"{count} {unit}{'s' * (count != 1)}")
    return " ".join(parts)


def spell_time_left(clock: Clock, left: float, *, is_brief: bool = False) -> str:
    """`9:58`, or on a clock of days `2 days 4 hours`. There, nothing left means past the deadline."""
    return spell_duration(left, is_brief=is_brief) if "days" in clock else spell_time(left)


def spell_time_control(clock: Clock | TimeControl) -> str:
    """`10+5` or `3 days a move`."""
    fields = clock.as_fields() if isinstance(clock, TimeControl) else clock
    if "days" in fields:
        return f"{spell_duration(fields['days'] * DAY_SECONDS)} a move"
    return f"{fields['seconds'] / 60:.4g}+{fields['increment']:g}"


def explain_clock(clock: Clock) -> str:
    if "days" in clock:
        return (
            f"Each player has {spell_duration(clock['seconds'])} for each move. "
            "After that, the opponent may claim the win."
        )
    return f"The clock is {spell_time(clock['seconds'])} each, plus {clock['increment']:g} s a turn."


def parse_time_control(typed: str) -> TimeControl | None:
    """Read `10+5`, `10`, `3d`, `3 days` or `none`."""
    typed = trim(typed)
    if typed.lower() in ("", "none", "off"):
        return None
    if match := _DAYS.fullmatch(typed):
        try:
            return TimeControl(days=_number(match[1]))
        except ValidationError:
            raise DuelhallError(
                f"A clock of days gives more than 0 and at most {MOST_DAYS} days a move. {_ADVICE}"
            ) from None
    if not (match := _TIME_CONTROL.fullmatch(typed)):
        raise DuelhallError(f'"{excerpt(typed)}" is not a clock. {_ADVICE}')
    minutes, increment = map(_number, match.groups("0"))
    try:
        return TimeControl(seconds=round(minutes * 60, 3), increment=increment)
    except ValidationError:
        raise DuelhallError(
            f"A clock has from a second to a day, and adds at most an hour a turn. {_ADVICE}"
        ) from None


def _number(typed: str) -> float:
    return float(typed.replace(",", "."))
