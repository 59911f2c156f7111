"""Reads the request that nearly every message is, an `act` with nothing wrong or unknown in it, in one step.

Anything else is left to `parse_request`, whose models are the schema and word every error.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from duelhall_protocol.codecs import Codec
from duelhall_protocol.fields import MAX_ACTION_LENGTH
from duelhall_protocol.requests import MAX_REF_LENGTH
from duelhall_protocol.text import clean_action

_Ref = (
    Annotated[str, Meta(max_length=MAX_REF_LENGTH)] | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None
)


class UsualAct(Struct, forbid_unknown_fields=True):
    type: Literal["act"]
    prompt: Annotated[int, Meta(ge=0)]
    action: Annotated[str, Meta(max_length=MAX_ACTION_LENGTH)]
    ref: _Ref = None

    def __post_init__(self) -> None:
        self.action = clean_action(self.action)

    def __repr__(self) -> str:
        """The action may be a secret."""
        return f"UsualAct(prompt={self.prompt})"


_DECODERS: dict[tuple[type, bool], Callable[[Any], UsualAct]] = {
    (str, True): msgspec.json.Decoder(UsualAct).decode,
    (bytes, False): msgspec.msgpack.Decoder(UsualAct).decode,
}


def read_usual_act(frame: str | bytes, codec: Codec) -> UsualAct | None:
    decode = _DECODERS.get((type(frame), codec.is_text))
    try:
        return decode(frame) if decode else None
    except (msgspec.DecodeError, ValueError):
        return None
