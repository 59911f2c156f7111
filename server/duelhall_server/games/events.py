"""Events, each written for a stated audience. Nothing is public by default."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from duelhall_protocol.frames import Event
from duelhall_protocol.seats import VIEWERS, Seat, Viewer, other


class Announcement(NamedTuple):
    audience: Sequence[Viewer]
    event: Mapping[str, Any]


def who(seat: Seat) -> str:
    """A placeholder for a player's name, since a game does not know names. It is filled in only in `text`."""
    return f"{{{seat}}}"


def to_all(text: str, **facts: object) -> Announcement:
    return Announcement(VIEWERS, {"text": text, **facts})


def to_seat(seat: Seat, text: str, /, **facts: object) -> Announcement:
    return Announcement((seat,), {"text": text, "private": True, **facts})


def to_others(seat: Seat, text: str, /, **facts: object) -> Announcement:
    """For the seat's opponent and for spectators."""
    return Announcement((other(seat), None), {"text": text, **facts})


def events_for(viewer: Viewer, announcements: Iterable[Announcement], names: Sequence[str]) -> list[Event]:
    events: list[Any] = [
        {**event, "text": _named(event["text"], names)} if "{" in event["text"] else event
        for audience, event in announcements
        if viewer in audience
    ]
    return events


def _named(text: str, names: Sequence[str]) -> str:
    if "{1}" not in text:
        return text.replace("{0}", names[0])
    if "{0}" not in text:
        return text.replace("{1}", names[1])
    # A name may itself contain "{0}" or "{1}". Splitting first means that no inserted name is searched again.
    return names[0].join([part.replace("{1}", names[1]) for part in text.split("{0}")])
