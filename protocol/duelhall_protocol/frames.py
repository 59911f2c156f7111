"""What the server sends. It builds plain dicts, and a client checks them against these types."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypeVar, get_args

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from duelhall_protocol.fields import Code, Hex256, SeatNumber
from duelhall_protocol.requests import Ref
from duelhall_protocol.reviews import Chance, Review

PROTOCOL_VERSION = 1
LONGEST_CHARGED_GAP_SECONDS = 15
"""A longer gap between a clock's stamps means that the service was down or the room empty."""

_T = TypeVar("_T")
PerSeat: TypeAlias = Annotated[list[_T], Field(min_length=2, max_length=2)]
Status: TypeAlias = Literal["waiting", "playing", "over"]
AbortChance: TypeAlias = Literal["later", "now"]
ABORTED = "aborted"
"""The reason of an outcome that is neither a win nor a draw, and counts in no score."""
SPOILED_DECK = "spoiled-deck"
"""The reason of an outcome in which a sealed match's loser was proved to have tampered with a deck."""


class About(TypedDict):
    """What a menu needs to offer a game."""

    title: str
    summary: str
    options: Mapping[str, list[str]]
    """Each option's values, the default first."""
    later_options: NotRequired[list[str]]
    """Those that a room and a rematch's terms leave out while they have their default."""


class Hello(TypedDict):
    """Release 0.1 sends neither `features` nor `about`."""

    type: Literal["hello"]
    protocol: int
    games: list[str]
    features: NotRequired[list[str]]
    about: NotRequired[Mapping[str, About]]


class Pong(TypedDict):
    type: Literal["pong"]
    ref: NotRequired[Ref]


class Seated(TypedDict):
    type: Literal["seated"]
    room: Code
    seat: SeatNumber | None
    game: str
    options: Mapping[str, str]
    title: str
    guide: str
    catalogue: Mapping[str, Any]
    ref: NotRequired[Ref]


class PlayerName(TypedDict):
    name: str


class Prompt(TypedDict):
    id: int
    actions: list[str]
    secret: NotRequired[bool]
    """In a sealed match, whether the answer is a `lock` and not a `move`."""
    needs: NotRequired[Mapping[str, list[str]]]
    """In a sealed match, the hidden cards that an action requires. One that needs none is left out."""


@with_config(ConfigDict(extra="allow"))
class Event(TypedDict):
    """Something that happened. A game adds a `kind` and facts of its own: see `duelhall_protocol.events`."""

    text: str
    private: NotRequired[bool]
    """True if only this seat was told."""


class Outcome(TypedDict):
    winner: SeatNumber | None
    reason: str
    scores: PerSeat[int]


class Pledges(TypedDict):
    server: Hex256
    seats: PerSeat[Hex256 | None]


class Clock(TypedDict):
    """All in seconds."""

    seconds: Annotated[float, Field(ge=0, le=1e9)]
    increment: float
    remaining: PerSeat[Annotated[float, Field(ge=0, le=1e9)]]
    running: list[SeatNumber]
    days: NotRequired[Annotated[float, Field(gt=0, le=1e4)]]
    """Only for a clock that gives so many days for each move. `seconds` is then the same time."""


class Terms(TypedDict):
    """What a rematch would be. An offer with these fields accepts it."""

    game: str
    options: dict[str, str]
    clock: dict[str, float] | None
    """As in `create`."""
    sealed: bool


class Offers(TypedDict):
    """The seats that have made each offer."""

    draw: list[SeatNumber]
    rematch: list[SeatNumber]
    takeback: NotRequired[list[SeatNumber]]
    takeback_moves: NotRequired[int]
    """While a takeback is asked for, how many moves it would undo."""
    terms: NotRequired[PerSeat[Terms | None]]
    """Sent only if a seat has offered a rematch on other terms than this match's. The other's may be null."""


class Series(TypedDict):
    """The running score of a match and those that it is a rematch of."""

    wins: PerSeat[int]
    draws: int


class SealedDeck(TypedDict):
    holder: SeatNumber
    cards: list[str]
    """Those that were unseen when the pile became a deck, in the catalogue's order."""
    names: list[str]
    """What an event's text calls each of the `cards`."""
    slots: list[str]
    """The handles that were unshown when the pile became a deck."""
    used: list[int]
    """The positions that the picker's shares have shown."""


class Seal(TypedDict):
    """A checked client works out all but the first three for itself."""

    rules: int
    """The version of the game's rules, for the first head."""
    after: Annotated[int, Field(ge=0)]
    """How many posts come before those in `posts`."""
    posts: list[tuple[SeatNumber, str, str]]
    """Each is a seat, a text and a signature."""
    duties: list[str]
    """What this seat must post now."""
    owing: list[SeatNumber]
    """The seats that have a duty."""
    yours: list[str]
    """The handles of this seat's hidden cards."""
    locks: PerSeat[int]
    """How many locks each seat has made in this round."""
    decks: Mapping[str, SealedDeck]
    is_over: bool
    """Whether the transcript ends the match. An `outcome` without this is only the server's claim."""
    why_no_takeback: NotRequired[str | None]
    """Why this seat may not ask for one now, or null if it may."""
    opponent_knows_takebacks: NotRequired[bool]
    """The server's word on the other client, which would otherwise stop the match at such a post."""


class State(TypedDict):
    type: Literal["state"]
    version: int
    status: Status
    players: PerSeat[PlayerName | None]
    view: Mapping[str, Any] | None
    prompt: Prompt | None
    answered: int
    waiting_for: list[SeatNumber]
    events: list[Event]
    outcome: Outcome | None
    pledges: Pledges | None
    unrevealed: list[SeatNumber]
    clock: Clock | None
    offers: Offers
    rematch: Code | None
    series: Series | None
    has_rival: NotRequired[bool]
    """Sent only if one seat is a computer player. That is seat 1, unless `rival_seat` is sent."""
    rival_seat: NotRequired[SeatNumber]
    """Sent only if the computer player has seat 0, as it may in a match that starts from a position."""
    is_practice: NotRequired[bool]
    """Sent only after an undo or a hint against a rival, or from a position. It then counts in no score."""
    is_sealed: NotRequired[bool]
    """Sent only in a sealed match."""
    seal: NotRequired[Seal]
    """Sent only to the players of a sealed match."""
    ref: NotRequired[Ref]


class Presence(TypedDict):
    type: Literal["presence"]
    connected: PerSeat[bool]
    spectators: int
    may_abort: NotRequired[PerSeat[AbortChance | None]]
    """Sent only while a player who has made no move since the deal is not connected."""


class ClockFrame(TypedDict):
    type: Literal["clock"]
    clock: Clock


class Chat(TypedDict):
    type: Literal["chat"]
    seat: SeatNumber
    text: str
    number: int
    """Counts a room's lines from 1, so that those sent again on reconnecting can be told from new ones."""
    ref: NotRequired[Ref]


class Listing(TypedDict):
    room: Code
    game: str
    title: str
    status: Status
    players: PerSeat[PlayerName | None]
    is_open: bool
    """Whether anyone may take its free seat."""
    options: Mapping[str, str]
    clock: Clock | None
    is_sealed: NotRequired[bool]
    """Sent only if the match is sealed, or will be once a client that can seal takes the free seat."""


class Rooms(TypedDict):
    type: Literal["rooms"]
    rooms: list[Listing]
    next: int | None
    """The `after` of the next page, if there may be one."""
    ref: NotRequired[Ref]


class Peeked(Listing):
    type: Literal["peeked"]
    waiting_for: list[SeatNumber]
    outcome: Outcome | None
    seat: SeatNumber | None
    """The seat of the request's token, if it has one in this room."""
    rematch: NotRequired[Code | None]
    rematch_offers: NotRequired[list[SeatNumber]]
    unrevealed: NotRequired[list[SeatNumber]]
    """The seats that must connect before the cards can be dealt."""
    is_practice: NotRequired[bool]
    """Sent only for a practice match that is over."""
    ref: NotRequired[Ref]


class RecordFrame(TypedDict):
    type: Literal["record"]
    record: dict[str, Any]
    ref: NotRequired[Ref]


class ReplayStep(TypedDict):
    """The parts of a `state` that differ from one step of a match to the next."""

    view: Mapping[str, Any] | None
    waiting_for: list[SeatNumber]
    events: list[Event]
    """Those of this step alone."""
    outcome: Outcome | None


class ReplayPage(TypedDict):
    type: Literal["replay"]
    viewer: SeatNumber | None
    start: int
    steps: list[ReplayStep]
    moves: int
    """A takeback counts as one."""
    length: int | None
    """How many steps the match has. None while the server is still preparing them: ask again."""
    ref: NotRequired[Ref]


class ReviewProgress(TypedDict):
    type: Literal["review"]
    done: int
    total: int | None
    """How many moves there are to judge. None while the server is still counting them."""
    review: Review | None
    """None until every move is judged: ask again."""
    ref: NotRequired[Ref]


class Hint(TypedDict):
    type: Literal["hint"]
    prompt: int
    action: str
    chance: Chance
    """The seat's winning chance after that action. A draw counts as half a win."""
    ref: NotRequired[Ref]


class Error(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    same_client: NotRequired[bool]
    ref: NotRequired[Ref]


Frame: TypeAlias = (
    Hello
    | Seated
    | State
    | Presence
    | ClockFrame
    | Chat
    | Rooms
    | Peeked
    | RecordFrame
    | ReplayPage
    | ReviewProgress
    | Hint
    | Pong
    | Error
)
_TYPES = [get_args(kind.__annotations__["type"])[0] for kind in get_args(Frame)]


@cache
def _adapter() -> TypeAdapter[Frame]:
    return TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def parse_frame(message: Mapping[str, Any]) -> Frame | None:
    """Return None for a type that this version does not know. Raise ValidationError for a bad frame."""
    if message.get("type") not in _TYPES:
        return None
    return _adapter().validate_python(message)
