"""A match written down, with what one player saw of it."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NotRequired, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from typing_extensions import TypedDict

from duelhall_protocol.errors import DuelhallError, first_fault
from duelhall_protocol.fields import Action, GameId, Hex256, Name, SeatNumber
from duelhall_protocol.frames import ABORTED, Event, Outcome, PerSeat, Pledges, Prompt
from duelhall_protocol.seats import Seat

RECORD_FORMAT = 5
"""The newest that this version reads. A record is written in the oldest format that can hold it."""
ABORTED_FORMAT = 2
"""That of an ordinary match that was aborted."""
SEALED_FORMAT = 3
"""That of a sealed match in which no takeback was asked for, and of no other."""
TAKEBACK_FORMAT = 4
"""That of an ordinary match with a takeback, and of a sealed one in which one was asked for."""
PRACTICE_FORMAT = 5
"""That of a practice match with a hint, with a start position, or with the rival in seat 0."""


class BadRecord(DuelhallError):
    """The first fault in a record."""


class Unverifiable(BadRecord):
    """The check lacks something that it needs. That is no proof of a fault."""


class NeverDealt(Unverifiable):
    """The match started from a position. All else in its record holds."""


Doubt: TypeAlias = Literal["rewound", "moved", "damaged", "unsaved", "pledged-elsewhere"]
Since: TypeAlias = Literal["held", "rewound", "resumed"]


class Entropy(TypedDict):
    server: Hex256
    seats: PerSeat[Hex256 | None]


class Sighting(TypedDict):
    """The part of a `state` that a record can bear out."""

    version: int
    view: dict[str, Any] | None
    prompt: Prompt | None
    answered: int
    outcome: Outcome | None
    offers_draw: NotRequired[bool]
    """Whether this seat's offer of a draw stood. Release 0.1 noted neither this nor `since`."""
    since: NotRequired[str]
    """Since the sighting before, the client `held` the seat, or held it while the server `rewound` the
    match, or `resumed` after a time of which it has no notes."""
    history: NotRequired[int]
    """A checksum of the events so far, by which the terminal's next run finds that some were lost."""


class Attempt(TypedDict):
    prompt: int
    action: str


class Testimony(BaseModel):
    """What a player's client was shown and what it sent, noted as it happened."""

    seat: SeatNumber
    pledges: Pledges
    seen: list[Sighting] = []
    sent: list[Attempt] = []
    refused: list[Attempt] = []
    asked: list[str] = []
    """The endings that this player asked for: `resign`, `draw`, `abort`. Also each `takeback_note`."""
    doubts: list[str] = []
    """`rewound`: the server lost moves that it had shown. `moved`: the seat was exported. `damaged` and
    `unsaved`: some notes could not be read, or written. `pledged-elsewhere`: another copy of the seat made
    its pledge."""
    is_fallback: bool = False
    """The player asked for a sealed match, and got this ordinary one."""


def takeback_note(earlier_takebacks: int, asker: Seat, prompt_id: int) -> str:
    """What a client notes as `asked` when it asks for a takeback or agrees to one."""
    return f"takeback {earlier_takebacks + 1} for seat {asker} at prompt {prompt_id}"


class Takeback(TypedDict):
    after: Annotated[int, Field(ge=0)]
    """How many of the record's `moves` had been made, undone ones included."""
    seat: SeatNumber
    """Whose last move was undone, with all that came after it."""


def with_takebacks(
    moves: Sequence[tuple[Seat, str]], takebacks: Iterable[Takeback]
) -> list[tuple[Seat, str | None]]:
    """The moves with each takeback in its place, as its seat and None."""
    course: list[tuple[Seat, str | None]] = list(moves)
    for earlier, takeback in enumerate(takebacks):
        course.insert(takeback["after"] + earlier, (takeback["seat"], None))
    return course


class JournalMark(BaseModel):
    """How far a sealed seat's own journal went when its client saved the record."""

    seat: SeatNumber
    mode: Literal["sealed", "trusting"]
    length: Annotated[int, Field(ge=0)]
    """How many posts it had."""
    head: Hex256
    """The head after them."""
    is_halted: bool = False
    """The client had stopped the match."""


class StartPosition(BaseModel):
    """What a practice match began with, in place of a deal."""

    model_config = ConfigDict(frozen=True)

    state: Any
    """The game's whole state, under the record's `rules`."""
    history: list[tuple[list[SeatNumber | None], Event]]
    """Each is an audience, with null for spectators, and an event with `{0}` and `{1}` for names."""
    checksum: int
    """The `checksum_of` the other two, since no deal could show that they are damaged."""


def checksum_of(state: Any, history: Any) -> int:
    # A browser that saves the record may reorder its keys, and writes 1.0 as 1.
    plain = json.loads(json.dumps([state, history]), parse_float=_as_a_browser_writes)
    return zlib.crc32(json.dumps(plain, sort_keys=True, separators=(",", ":")).encode())


def _as_a_browser_writes(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1, 2, 3, 4, 5]
    game: GameId
    rules: int = 1
    options: dict[str, str] = {}
    players: Annotated[list[Name | None], Field(min_length=2, max_length=2)] = [None, None]
    shuffles: dict[str, list[str | int]] | None = None
    entropy: Entropy | None = None
    pledges: Pledges | None = None
    moves: list[tuple[SeatNumber, Action]]
    """Those that were taken back too."""
    takebacks: list[Takeback] = []
    is_practice: bool = False
    """It was against a rival, with a hint, a `start`, or takebacks that may have crossed a reveal."""
    has_hint: bool = False
    start: StartPosition | None = None
    rival_seat: SeatNumber = 1
    """In a practice match."""
    outcome: Outcome | None = None
    witness: Testimony | None = None
    posts: list[tuple[SeatNumber, str, str]] | None = None
    """A sealed match's transcript. Each is a seat, a text and a signature."""
    is_claimed: bool = False
    """The `outcome` is only the server's claim, since the posts do not end the match."""
    unpaid: list[tuple[SeatNumber, str]] = []
    """The duties that each seat owed after the last post."""
    remarks: list[str] = []
    """What `is_claimed` and `unpaid` mean, for a person who reads the file. Nothing checks them."""
    journal: JournalMark | None = None

    @model_validator(mode="after")
    def _has_one_deal(self) -> Self:
        if self.shuffles is not None and self.entropy is not None:
            raise ValueError("it has both `shuffles` and `entropy`, and only one can make the deal")
        return self

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.posts is None and self.format == SEALED_FORMAT:
            raise ValueError(f"format {SEALED_FORMAT} is for a sealed match, and it has no `posts`")
        is_sealed = self.posts is not None and self.format in (SEALED_FORMAT, TAKEBACK_FORMAT)
        if not is_sealed and (self.posts is not None or self.journal or self.is_claimed or self.unpaid):
            raise ValueError(f"it has fields of a sealed match, whose format is {SEALED_FORMAT}")
        if is_sealed and (self.shuffles is not None or self.entropy or self.pledges or self.witness):
            raise ValueError("a sealed match has no `shuffles`, `entropy`, `pledges` or `witness`")
        return self

    @model_validator(mode="after")
    def _has_sound_takebacks(self) -> Self:
        places = [takeback["after"] for takeback in self.takebacks]
        if places and self.format < TAKEBACK_FORMAT:
            raise ValueError(f"it has `takebacks`, which need format {TAKEBACK_FORMAT}")
        if places != sorted(places) or max(places, default=0) > len(self.moves):
            raise ValueError("its `takebacks` are out of order, or come after more moves than it has")
        return self

    @model_validator(mode="after")
    def _is_sound_practice(self) -> Self:
        may_be_practice = self.posts is None and (self.takebacks or self.has_hint or self.start)
        if self.is_practice and not may_be_practice:
            raise ValueError(
                "only an ordinary match with a takeback, a hint or a `start` can be `is_practice`"
            )
        is_practice_format = self.is_practice and self.format >= PRACTICE_FORMAT
        if (self.has_hint or self.start or self.rival_seat != 1) and not is_practice_format:
            raise ValueError(
                f"`has_hint`, `start` and `rival_seat` need `is_practice` and format {PRACTICE_FORMAT}"
            )
        if self.start and not self.entropy:
            raise ValueError("it has a `start`, and no `entropy` for the shuffles after it")
        return self


def oldest_format_for(outcome: Outcome) -> int:
    """A client calls an ending that it does not know a forgery, so it must not be sent one."""
    return ABORTED_FORMAT if outcome["reason"] == ABORTED else 1


def parse_record(fields: object) -> Record:
    if not isinstance(fields, dict):
        raise BadRecord("A record is a JSON object, with `format`, `game` and `moves`.")
    if isinstance(version := fields.get("format"), int) and version > RECORD_FORMAT:
        raise Unverifiable(f"The record has format {version}, which needs a newer Duelhall.")
    try:
        return Record.model_validate(fields)
    except ValidationError as error:
        match error.errors()[0]["loc"]:
            case ("moves", int(index), *_):
                raise BadRecord(
                    f'Move {index + 1} is not a seat and an action, like [0, "call age"].'
                ) from None
            case ("posts", int(index), *_):
                raise BadRecord(f"Post {index + 1} is not a seat, a text and a signature.") from None
        raise BadRecord(f"The record is damaged: {first_fault(error)}.") from None
