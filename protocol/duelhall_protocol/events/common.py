"""What the events of every game have in common."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict


# These facts are described with `Field`, because pydantic leaves an inherited docstring out of the schema.
class BaseEvent(TypedDict):
    text: Annotated[str, Field(description="What happened, in whole sentences.")]
    private: NotRequired[Annotated[bool, Field(description="True if only this seat was told.")]]


class EndEvent(BaseEvent):
    """The match ends, by its rules or by a resignation, a timeout or an agreed draw. See `outcome`."""

    kind: Literal["end"]
