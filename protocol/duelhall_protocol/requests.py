"""What a client may send."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_serializer,
    model_validator,
)

from duelhall_protocol.errors import ErrorCode, Refusal, first_fault
from duelhall_protocol.fields import (
    MAX_POST_LENGTH,
    Action,
    ChatText,
    Code,
    GameId,
    Hex256,
    Name,
    SeatNumber,
    Token,
)
from duelhall_protocol.text import excerpt

MAX_REF_LENGTH = 128
Ref: TypeAlias = (
    Annotated[str, StringConstraints(max_length=MAX_REF_LENGTH)]
    | Annotated[int, Field(ge=-(2**63), lt=2**63)]
    | None
)
_REF: TypeAdapter[Ref] = TypeAdapter(Ref)

RivalLevel: TypeAlias = Literal["easy", "standard", "strong"]
RIVAL_LEVELS: tuple[RivalLevel, ...] = get_args(RivalLevel)
Offering: TypeAlias = Literal["draw", "rematch", "takeback"]
Sealing: TypeAlias = Literal["prefer", "require"]
DAY_SECONDS = 86_400
MOST_DAYS = 30


class Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class TimeControl(BaseModel):
    """Each player's `seconds` for the whole match and what each turn adds to them, or `days` for a move."""

    model_config = ConfigDict(strict=True, frozen=True)

    seconds: float = Field(default=0, ge=1, le=DAY_SECONDS)
    increment: float = Field(default=0, ge=0, le=3600)
    days: float | None = Field(default=None, ge=1 / DAY_SECONDS, le=MOST_DAYS)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.days) == bool(self.seconds) or (self.days and self.increment):
            raise ValueError("it has either `seconds` with an optional `increment`, or `days`")
        return self

    @model_serializer
    def as_fields(self) -> dict[str, float]:
        return {"days": self.days} if self.days else {"seconds": self.seconds, "increment": self.increment}


class SeatRequest(Request):
    name: Name
    token: Token = Field(repr=False)
    pledge: Hex256 | None = None
    client: Annotated[str, StringConstraints(max_length=128)] | None = None
    reconnect: bool = False
    sealed: Sealing | None = None
    features: list[str] = Field(default=[], max_length=32)
    """Those of the server's that this client knows. It matters only for `takeback`, in a sealed match."""


class Start(BaseModel):
    """A position of a finished match on this server."""

    model_config = ConfigDict(strict=True, frozen=True)

    room: Code
    step: int = Field(ge=0, lt=2**53)
    """As in a replay."""
    seat: SeatNumber
    """The seat to take. It must have a move to make there."""


class Create(SeatRequest):
    game: GameId
    options: dict[str, str] | None = None
    rival: RivalLevel | None = None
    clock: TimeControl | None = None
    public: bool = False
    start: Start | None = None
    """For a practice match, which needs a `rival`. The options are that match's."""


class Join(SeatRequest):
    room: Code


class Watch(Request):
    room: Code


class Act(Request):
    prompt: int = Field(ge=0)
    action: Action = Field(repr=False)


class Reveal(Request):
    entropy: Hex256 = Field(repr=False)


class Resign(Request):
    pass


class Abort(Request):
    pass


class Claim(Request):
    pass


class AddPost(Request):
    after: int = Field(ge=0)
    """How many posts come before this one."""
    text: Annotated[str, StringConstraints(max_length=MAX_POST_LENGTH)] = Field(repr=False)
    signature: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{128}$")]


class Offer(Request):
    what: Offering
    version: int | None = Field(default=None, ge=0)
    """That of the state in which it was made. If a move has been made since, the offer is not."""
    game: GameId | None = None
    """This and the rest are a rematch's terms. What is left out stays as in the match just played."""
    options: dict[str, str] | None = None
    clock: TimeControl | None = None
    """Null means no clock."""
    sealed: bool | None = None


class Decline(Request):
    what: Literal["takeback"]
    version: int | None = Field(default=None, ge=0)


class Say(Request):
    text: ChatText = Field(repr=False)


class ListRooms(Request):
    after: int | None = Field(default=None, ge=0, lt=2**53)


class GetRecord(Request):
    format: int = Field(default=1, ge=1)
    """The newest format of a record that the client can read."""


class GetReplay(Request):
    viewer: SeatNumber | None = None
    """Whose view to send. None is a spectator's."""
    start: int = Field(default=0, ge=0, lt=2**53)
    """The first step to send. Step 0 is the deal."""


class GetReview(Request):
    pass


class GetHint(Request):
    prompt: int = Field(ge=0)


class Peek(Request):
    room: Code
    token: Token | None = Field(default=None, repr=False)


class Ping(Request):
    pass


REQUESTS: Mapping[str, type[Request]] = {
    "create": Create,
    "join": Join,
    "watch": Watch,
    "act": Act,
    "reveal": Reveal,
    "post": AddPost,
    "resign": Resign,
    "abort": Abort,
    "claim": Claim,
    "offer": Offer,
    "decline": Decline,
    "chat": Say,
    "list": ListRooms,
    "record": GetRecord,
    "replay": GetReplay,
    "review": GetReview,
    "hint": GetHint,
    "peek": Peek,
    "ping": Ping,
}


def parse_ref(message: Mapping[str, Any]) -> Ref:
    """Read the `ref` apart from the rest, so that even a bad request's error can echo it."""
    ref = message.get("ref")
    try:
        return None if ref is None else _REF.validate_python(ref, strict=True)
    except ValidationError:
        raise Refusal(
            ErrorCode.BAD_MESSAGE,
            f"A `ref` is a 64-bit integer or a string of up to {MAX_REF_LENGTH} characters.",
        ) from None


def parse_request(message: Mapping[str, Any]) -> Request:
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in REQUESTS:
        fault = f'Unknown type "{excerpt(kind, 20)}"' if isinstance(kind, str) else "A message needs a `type`"
        raise Refusal(ErrorCode.BAD_MESSAGE, f"{fault}. The types are {', '.join(REQUESTS)}.")
    try:
        return REQUESTS[kind].model_validate(message)
    except ValidationError as error:
        raise Refusal(ErrorCode.BAD_MESSAGE, f"Bad `{kind}` message: {first_fault(error)}.") from None
