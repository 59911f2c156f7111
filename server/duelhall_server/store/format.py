"""Room formats 5 and 6: the types that are written to Redis, as msgpack.

Every name and tag here is part of the format. The types are declared apart from those in `rooms/`, so that
renaming something there cannot change what is stored. No field has a default and no unknown field is let
through, so a mismatch is an error and never a silent loss. To change anything, raise `ROOM_FORMAT` and add
a step to `migrations.py`.

Format 6 only adds to format 5: the entries `Started` and `Hinted`, and the checkpoint's `practice`, which is
the one field that may be left out. It is written only where it is needed, so that a server which knows
format 5 can still serve every other room.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

ROOM_FORMAT = 5
PRACTICE_FORMAT = 6
"""The newest."""

Seat: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Hex256: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
Count: TypeAlias = Annotated[int, Meta(ge=0)]
Announcements: TypeAlias = list[tuple[list[Seat | bool | None], dict[str, Any]]]
"""Each is an audience and an event. None stands for spectators, and a game may give a seat as a boolean."""


class _Stored(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Receipt(_Stored, frozen=True):
    prompt_id: int
    action: str


class Player(_Stored, frozen=True):
    name: str
    token_hash: bytes
    rival: str | None
    pledge: str | None
    entropy: str | None
    prompt_id: int
    receipt: Receipt | None
    is_expected: bool
    sealed: Literal["prefer", "require"] | None
    knows_takebacks: bool


class Outcome(_Stored, frozen=True):
    winner: Seat | None
    reason: str
    scores: tuple[int, int]


class DrawOffer(_Stored, frozen=True):
    seat: Seat
    survives_own_move: bool


class Series(_Stored, frozen=True):
    previous: str
    wins: tuple[int, int]
    draws: int


class Clock(_Stored, frozen=True):
    """All in milliseconds."""

    allowance: int
    increment: int
    remaining: tuple[int, int]
    stamped_at: int
    is_days: bool


class Terms(_Stored, frozen=True):
    game: str
    options: dict[str, str]
    clock: Clock | None
    is_sealed: bool


class Proposal(_Stored, frozen=True):
    terms: Terms | None
    number: int


class Practice(_Stored, frozen=True):
    has_start: bool
    has_hint: bool
    moves_outside_hint: Count | None


# The fields of a room's hash.


class Checkpoint(_Stored, frozen=True, omit_defaults=True):
    """The room as it was after the first `log_length` entries of its log."""

    format: int
    log_length: Count
    game: str
    rules: int
    """The version under which the room was opened."""
    options: dict[str, str]
    entropy: Hex256
    players: Annotated[list[Player], Meta(max_length=2)]
    version: int
    moves_made: Count
    last_move_version: Count
    state: bytes | None
    """The game's own state, which the store never looks into."""
    state_rules: int
    """The version that wrote `state`."""
    ledger: bytes | None
    """A sealed room's, as `referee/ledger.py` declares it."""
    outcome: Outcome | None
    is_public: bool
    draw_offer: DrawOffer | None
    takebacks: bytes | None
    """As `games/takebacks.py` declares it. A sealed room's is in its ledger."""
    proposals: tuple[Proposal | None, Proposal | None]
    rematch: str | None
    series: Series | None
    practice: Practice | None = None


class Head(_Stored, frozen=True):
    """The little that every commit rewrites."""

    log_length: Count
    checkpoint_length: Count
    """The `log_length` of the checkpoint."""
    waiting_for: list[Seat] | None
    """None if the checkpoint is up to date and this has to be worked out from it."""
    clock: Clock | None
    seats_to_charge: list[Seat]
    """Those who still owe the time from the clock's `stamped_at` to this commit.

    Only Redis knows the time of a commit, so whoever reads the clock takes that time off.
    """


class Holder(_Stored, frozen=True):
    connection: str
    client: str | None


Holders: TypeAlias = tuple[Holder | None, Holder | None]


class ChatLine(_Stored, frozen=True):
    number: int
    seat: Seat
    text: str
    ref: str | int | None


# The entries of a room's log.


class Opened(_Stored, frozen=True, tag="opened"):
    game: str
    rules: int
    options: dict[str, str]
    entropy: Hex256
    is_public: bool
    clock: Clock | None
    series: Series | None
    players: list[Player]


class SeatTaken(_Stored, frozen=True, tag="seat"):
    seat: Seat
    player: Player


class Revealed(_Stored, frozen=True, tag="reveal"):
    seat: Seat
    entropy: Hex256


class Dealt(_Stored, frozen=True, tag="deal"):
    announcements: Announcements


class Started(_Stored, frozen=True, tag="start"):
    state: bytes
    announcements: Announcements


class Hinted(_Stored, frozen=True, tag="hint"):
    announcements: Announcements


class Moved(_Stored, frozen=True, tag="move"):
    seat: Seat
    action: str
    announcements: Announcements


class Sealed(_Stored, frozen=True, tag="sealed"):
    pass


class Posted(_Stored, frozen=True, tag="post"):
    seat: Seat
    text: str
    signature: str
    is_choice: bool
    announcements: Announcements


class Offered(_Stored, frozen=True, tag="offer"):
    seat: Seat
    what: Literal["draw", "rematch", "takeback"]
    survives_own_move: bool
    terms: Terms | None


class Declined(_Stored, frozen=True, tag="decline"):
    seat: Seat


class TookBack(_Stored, frozen=True, tag="takeback"):
    seat: Seat
    announcements: Announcements


class Ended(_Stored, frozen=True, tag="end"):
    outcome: Outcome
    announcements: Announcements


class RematchOpened(_Stored, frozen=True, tag="rematch"):
    code: str


class Announced(_Stored, frozen=True, tag="announcement"):
    announcements: Announcements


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


class LogItem(_Stored, frozen=True, array_like=True):
    """One element of the log's list."""

    format: int
    revision: bytes
    """That of the commit that appended it. It makes the item unique, so two logs that share it agree."""
    entry: Entry
    time: int | None
    """Redis's, in milliseconds. Format 1 did not record it."""
