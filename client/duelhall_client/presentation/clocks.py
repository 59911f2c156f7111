"""Clocks as a player reads and types them."""

import math
import re

from pydantic import ValidationError

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Clock
from duelhall_protocol.requests import TimeControl
from duelhall_protocol.text import excerpt, trim

_NUMBER = r"(\d{1,9}(?:[.,]\d+)?)"
_TIME_CONTROL = re.compile(rf"{_NUMBER}\s*(?:m|min)?\s*(?:[+|]\s*{_NUMBER}\s*(?:s|sec)?)?", re.IGNORECASE)


def is_short(clock: Clock, left: float) -> bool:
    """Whether less is left than 30 seconds or a quarter of the starting time, whichever is smaller."""
    return left < min(30, clock["seconds"] / 4)


def spell_time(seconds: float) -> str:
    """Rounded up, so that 0:00 means that the time is gone."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def spell_time_control(clock: Clock) -> str:
    return f"{clock['seconds'] / 60:.4g}+{clock['increment']:g}"


def parse_time_control(typed: str) -> TimeControl | None:
    """Read `10+5`, `10` or `none`."""
    typed = trim(typed)
    if typed.lower() in ("", "none", "off"):
        return None
    advice = "A clock is MINUTES+SECONDS: 10+5 is ten minutes each, and five seconds more for every turn."
    if not (match := _TIME_CONTROL.fullmatch(typed)):
        raise DuelhallError(f'"{excerpt(typed)}" is not a clock. {advice}')
    minutes, increment = (float(number.replace(",", ".")) for number in match.groups("0"))
    try:
        return TimeControl(seconds=round(minutes * 60, 3), increment=increment)
    except ValidationError:
        raise DuelhallError(
            f"A clock has from a second to a day, and adds at most an hour a turn. {advice}"
        ) from None
