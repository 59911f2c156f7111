"""The sending side of one connection."""

import secrets
from collections.abc import Iterable, Mapping

from duelhall_protocol.codecs import codec_for
from duelhall_protocol.frames import Error
from duelhall_protocol.requests import Ref
from duelhall_server.gateway.websocket import WebSocket


def error_frame(code: str, message: str) -> Error:
    return {"type": "error", "code": str(code), "message": message}


class Peer:
    __slots__ = ("codec", "id", "is_dismissed", "socket")

    def __init__(self, socket: WebSocket) -> None:
        self.id = secrets.token_hex(8)
        self.codec = codec_for(socket.subprotocol)
        self.socket = socket
        self.is_dismissed = False

    def send(self, frame: Mapping[str, object], ref: Ref = None) -> None:
        codec = self.codec
        self.socket.send(codec.encode(frame if ref is None else {**frame, "ref": ref}), codec.is_text)


def send_to_all(peers: Iterable[Peer], frame: Mapping[str, object]) -> None:
    """Encodes the frame once for each codec, however many there are to send it to."""
    encoded: dict[str, bytes] = {}
    for peer in peers:
        if peer.codec.name not in encoded:
            encoded[peer.codec.name] = peer.codec.encode(frame)
        peer.socket.send(encoded[peer.codec.name], peer.codec.is_text)
