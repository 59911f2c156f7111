"""What the events of every game have in common."""

from typing import Annotated, Any, Literal, NotRequired, get_args

from pydantic import Field
from typing_extensions import TypedDict

from duelhall_protocol.fields import SeatNumber


# These facts are described with `Field`, because pydantic leaves an inherited docstring out of the schema.
class BaseEvent(TypedDict):
    text: Annotated[str, Field(description="What happened, in whole sentences.")]
    private: NotRequired[Annotated[bool, Field(description="True if only this seat was told.")]]


class MoveEvent(BaseEvent):
    """Something that a player chose to do. Release 0.1 sent and stored these without `mover` and `brief`."""

    mover: NotRequired[Annotated[SeatNumber, Field(description="Who did it. It comes with `brief`.")]]
    brief: NotRequired[
        Annotated[str, Field(description="What `mover` did, as a past-tense phrase to follow a name.")]
    ]


class EndEvent(BaseEvent):
    """The match ends, by its rules or by a resignation, a timeout or an agreed draw. See `outcome`."""

    kind: Literal["end"]


def move_kinds(union: Any) -> frozenset[str]:
    """The `kind` of each `MoveEvent` in a game's union of events."""
    facts = (event.__annotations__ for event in get_args(union))
    return frozenset(get_args(each["kind"])[0] for each in facts if "brief" in each)
