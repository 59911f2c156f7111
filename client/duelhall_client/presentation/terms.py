"""A match's terms in words: its game, its options, its clock and whether it is sealed."""

from collections.abc import Mapping

from duelhall_client.presentation.clocks import spell_duration, spell_time
from duelhall_client.presentation.options import describe_options
from duelhall_protocol.frames import About, Clock, Listing, Terms
from duelhall_protocol.requests import DAY_SECONDS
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


def describe_listing(room: Listing) -> str:
    """The terms of a room that was listed or peeked at."""
    phrases = [*describe_options(room["game"], room["options"]), describe_clock(room["clock"])]
    return _join(room["title"], [*phrases, *["sealed"] * room.get("is_sealed", False)])


def describe_terms(terms: Terms, about: Mapping[str, About], *, was_sealed: bool = False) -> str:
    """As in `7 Wonders Duel (preset wonders; no clock; sealed)`."""
    sealing = ["sealed"] if terms["sealed"] else ["no longer sealed"] * was_sealed
    phrases = [*describe_options(terms["game"], terms["options"]), describe_clock(terms["clock"]), *sealing]
    return _join(title_of(terms["game"], about), phrases)


def title_of(game: str, about: Mapping[str, About]) -> str:
    return printable(about[game]["title"] if game in about else game)


def _join(title: str, phrases: list[str]) -> str:
    return f"{printable(title)} ({'; '.join(phrases)})"
