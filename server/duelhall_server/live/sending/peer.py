"""The sending side of one connection."""

import secrets
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Protocol

from duelhall_protocol.codecs import codec_for
from duelhall_protocol.frames import Error
from duelhall_protocol.requests import Ref
from duelhall_server.live.sending.deflate import MaskedMessage


class Socket(Protocol):
    """What a room needs of the gateway's WebSocket."""

    @property
    def subprotocol(self) -> str | None: ...

    @property
    def compresses(self) -> bool: ...

    @property
    def has_ended(self) -> bool: ...

    def send(self, message: bytes, is_text: bool) -> None: ...

    def send_masked(self, masked: MaskedMessage, is_text: bool) -> None: ...

    def send_in_parts(self, parts: Iterable[bytes], is_text: bool) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Dismissal(Enum):
    """Why a room closes a connection, as a WebSocket close code and its reason."""

    REPLACED = 1000, "replaced"
    ROOM_GONE = 1000, "room gone"
    ROOM_FAILED = 1011, "room failed"
    HISTORY_CHANGED = 1012, "history changed"
    DISPLACED = 1013, "room full"


def error_frame(code: str, message: str) -> Error:
    return {"type": "error", "code": str(code), "message": message}


class Peer:
    __slots__ = ("codec", "id", "is_dismissed", "socket")

    def __init__(self, socket: Socket) -> None:
        self.id = secrets.token_hex(8)
        self.codec = codec_for(socket.subprotocol)
        self.socket = socket
        self.is_dismissed = False

    def send(self, frame: Mapping[str, object], ref: Ref = None) -> None:
        codec = self.codec
        self.socket.send(codec.encode(frame if ref is None else {**frame, "ref": ref}), codec.is_text)

    def dismiss(self, reason: Dismissal) -> None:
        self.is_dismissed = True
        self.socket.close(*reason.value)


def send_to_all(peers: Iterable[Peer], frame: Mapping[str, object]) -> None:
    """Encodes the frame once for each codec, however many there are to send it to."""
    encoded: dict[str, bytes] = {}
    for peer in peers:
        if peer.codec.name not in encoded:
            encoded[peer.codec.name] = peer.codec.encode(frame)
        peer.socket.send(encoded[peer.codec.name], peer.codec.is_text)
