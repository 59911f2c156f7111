"""A match's terms in words: its game, its options, its clock and whether it is sealed."""

from collections.abc import Mapping

from duelhall_client.presentation.clocks import spell_duration, spell_time
from duelhall_client.presentation.options import describe_options
from duelhall_protocol.frames import About, Clock, Terms
from duelhall_protocol.requests import DAY_SECONDS, TimeControl
from duelhall_protocol.text import printable


def describe_clock(clock: Mapping[str, float] | Clock | None) -> str:
    if not clock:
        return "no clock"
    if "days" in clock:
        return f"{spell_duration(clock['days'] * DAY_SECONDS)} for each move"
    seconds = clock["seconds"]
    # A duration is rounded up to whole minutes, and terms must be exact.
    each = f"{spell_time(seconds) if seconds % 60 else spell_duration(seconds)} each"
    return f"{each}, plus {clock['increment']:g} s a turn" if clock["increment"] else each


def time_control_of(terms: Terms) -> TimeControl | None:
    """None also for a kind of clock that only a later release has."""
    try:
        return TimeControl.model_validate(terms["clock"]) if terms["clock"] else None
    except ValueError:
        return None


def describe_terms(terms: Terms, about: Mapping[str, About], *, was_sealed: bool = False) -> str:
    """As in `7 Wonders Duel (preset wonders; no clock; sealed)`."""
    sealing = ["sealed"] if terms["sealed"] else ["no longer sealed"] * was_sealed
    control = time_control_of(terms)
    is_unknown = terms["clock"] and control is None
    clock = (
        "a kind of clock that needs a newer Duelhall"
        if is_unknown
        else describe_clock(control.as_fields() if control else None)
    )
    phrases = [*describe_options(terms["game"], terms["options"]), clock, *sealing]
    return f"{title_of(terms['game'], about)} ({'; '.join(phrases)})"


def title_of(game: str, about: Mapping[str, About]) -> str:
    return printable(about[game]["title"] if game in about else game)
