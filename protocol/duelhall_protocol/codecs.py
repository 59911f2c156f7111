"""The two encodings of a message."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgpack
import msgspec
import pydantic_core

from duelhall_protocol.errors import ErrorCode, Refusal

# msgspec writes msgpack four times as fast as the msgpack package, and a move is written down five times.
pack: Callable[[object], bytes] = msgspec.msgpack.encode
_skip = msgspec.msgpack.Decoder(msgspec.Raw).decode
# Every move is shorter than this, and so pays nothing for the check in `_load_msgpack`.
_HARMLESS_BYTES = 256


@dataclass(frozen=True, eq=False, slots=True)
class Codec:
    name: str
    subprotocol: str
    is_text: bool
    encode: Callable[[Any], bytes]
    """A part that it has encoded before may be given as `msgspec.Raw`."""
    _load: Callable[[Any], object]

    def decode(self, frame: str | bytes) -> dict[str, Any]:
        if isinstance(frame, str) != self.is_text:
            kind = "text" if self.is_text else "binary"
            raise Refusal(ErrorCode.BAD_MESSAGE, f"This connection carries {self.name} in {kind} frames.")
        try:
            message = self._load(frame)
        except ValueError:
            # The parser's own message could quote a token.
            raise Refusal(ErrorCode.BAD_MESSAGE, f"That frame is not valid {self.name}.") from None
        if not isinstance(message, dict):
            raise Refusal(ErrorCode.BAD_MESSAGE, "A message is a map with a `type`.")
        return message


def _load_json(frame: str) -> object:
    return pydantic_core.from_json(frame.removeprefix("\ufeff"), allow_inf_nan=False)


def _load_msgpack(frame: bytes) -> object:
    # The msgpack package makes room for all that an array says it holds, at every depth, before it reads on.
    # So 4 KB of false lengths would take 32 MB. Skipping over the frame first finds that out for nothing.
    if len(frame) > _HARMLESS_BYTES:
        try:
            _skip(frame)
        except (msgspec.DecodeError, RecursionError):
            raise ValueError("not one whole value") from None
    return msgpack.unpackb(frame)


JSON = Codec("JSON", "duelhall.v1.json", True, msgspec.json.encode, _load_json)
MSGPACK = Codec("msgpack", "duelhall.v1.msgpack", False, pack, _load_msgpack)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}


def codec_for(subprotocol: str | None) -> Codec:
    return CODECS.get(subprotocol or "", JSON)
