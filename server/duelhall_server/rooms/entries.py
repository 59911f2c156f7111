"""The entries of a room's log. Each records one thing that happened, and is never changed or removed.

An entry keeps what was announced at the time, so a later release shows the history in the same words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from duelhall_protocol.frames import Outcome
from duelhall_protocol.requests import Offering
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Player, Series, Terms


@dataclass(frozen=True, slots=True, kw_only=True)
class Opened:
    """The first entry of every room."""

    game: Game[Any]
    rules_version: int
    options: Options
    entropy: str = field(repr=False)
    is_public: bool = False
    clock: Clock | None = None
    series: Series | None = None
    players: tuple[Player, ...] = ()
    """In a rematch, those for whom the seats are kept."""


@dataclass(frozen=True, slots=True)
class SeatTaken:
    seat: Seat
    player: Player


@dataclass(frozen=True, slots=True)
class Revealed:
    seat: Seat
    entropy: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Dealt:
    announcements: Sequence[Announcement] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Moved:
    seat: Seat
    action: str = field(repr=False)
    announcements: Sequence[Announcement] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Sealed:
    """It stands where the deal would. All that the players do after it is `Posted`."""


@dataclass(frozen=True, slots=True)
class Posted:
    post: Post
    is_choice: bool
    """Whether it is a `move` or a `lock`, which count as the room's moves."""
    announcements: Sequence[Announcement] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Offered:
    seat: Seat
    what: Offering
    survives_own_move: bool = False
    terms: Terms | None = None
    """A rematch's, unless they are this match's own."""


@dataclass(frozen=True, slots=True)
class Declined:
    """The request for a takeback that stood."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class TookBack:
    seat: Seat
    """Its last move is undone, with all after it. Their entries stay."""
    announcements: Sequence[Announcement] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Ended:
    """An ending that is not a move: a resignation, a timeout, an agreed draw or an abort."""

    outcome: Outcome
    announcements: Sequence[Announcement]


@dataclass(frozen=True, slots=True)
class RematchOpened:
    code: str


@dataclass(frozen=True, slots=True)
class Announced:
    """It changes nothing. Room format 1 logged a deal and an ending like this, as words alone."""

    announcements: Sequence[Announcement] = field(repr=False)


Entry: TypeAlias = (
    Opened
    | SeatTaken
    | Revealed
    | Dealt
    | Moved
    | Sealed
    | Posted
    | Offered
    | Declined
    | TookBack
    | Ended
    | RematchOpened
    | Announced
)


def is_move(entry: Entry) -> bool:
    return isinstance(entry, Moved) or (isinstance(entry, Posted) and entry.is_choice)


def posts_in(entries: Iterable[Entry]) -> list[Post]:
    return [entry.post for entry in entries if isinstance(entry, Posted)]


def announcements_of(entry: Entry) -> Sequence[Announcement]:
    return getattr(entry, "announcements", ())
