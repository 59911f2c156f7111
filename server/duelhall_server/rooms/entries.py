"""The entries of a room's log. Each records one thing that happened, and is never changed or removed.

An entry keeps what was announced at the time, so a later release shows the history in the same words.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from duelhall_protocol.frames import Outcome
from duelhall_protocol.requests import Offering
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Player, Series, Terms
from duelhall_server.rooms.value import Value


class Opened(Value, frozen=True, kw_only=True):
    """The first entry of every room."""

    game: Game[Any]
    rules_version: int
    options: Options
    entropy: str
    is_public: bool = False
    clock: Clock | None = None
    series: Series | None = None
    players: tuple[Player, ...] = ()
    """In a rematch, those for whom the seats are kept."""


class SeatTaken(Value, frozen=True):
    seat: Seat
    player: Player


class Revealed(Value, frozen=True):
    seat: Seat
    entropy: str


class Dealt(Value, frozen=True):
    announcements: Sequence[Announcement]


class Started(Value, frozen=True):
    """It stands where the deal would, in a practice match that starts from a position."""

    state: bytes
    """Packed, under the rules with which the room was opened."""
    announcements: Sequence[Announcement]
    """The history that led to the position, and then that practice starts here."""


class Hinted(Value, frozen=True):
    """The match's first hint. Later ones change nothing, and so are not logged."""

    announcements: Sequence[Announcement]


class Moved(Value, frozen=True):
    seat: Seat
    action: str
    announcements: Sequence[Announcement]


class Sealed(Value, frozen=True):
    """It stands where the deal would. All that the players do after it is `Posted`."""


class Posted(Value, frozen=True):
    post: Post
    is_choice: bool
    """Whether it is a `move` or a `lock`, which count as the room's moves."""
    announcements: Sequence[Announcement]


class Offered(Value, frozen=True):
    seat: Seat
    what: Offering
    survives_own_move: bool = False
    terms: Terms | None = None
    """A rematch's, unless they are this match's own."""


class Declined(Value, frozen=True):
    """The request for a takeback that stood."""

    seat: Seat


class TookBack(Value, frozen=True):
    seat: Seat
    """Its last move is undone, with all after it. Their entries stay."""
    announcements: Sequence[Announcement]


class Ended(Value, frozen=True):
    """An ending that is not a move: a resignation, a timeout, an agreed draw or an abort."""

    outcome: Outcome
    announcements: Sequence[Announcement]


class RematchOpened(Value, frozen=True):
    code: str


class Announced(Value, frozen=True):
    """It changes nothing. Room format 1 logged a deal and an ending like this, as words alone."""

    announcements: Sequence[Announcement]


Entry: TypeAlias = (
    Opened
    | SeatTaken
    | Revealed
    | Dealt
    | Started
    | Hinted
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
