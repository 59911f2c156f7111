"""The permessage-deflate extension (RFC 7692), with no compressor or inflater kept for a connection.

To the library it only sets and clears the bit that marks a message as compressed. `live/sending/deflate.py`
compresses a message before it is sent, and a request is inflated when its turn comes to be read.
"""

import zlib
from collections.abc import Sequence

from websockets.exceptions import NegotiationError, PayloadTooBig
from websockets.extensions import Extension, ServerExtensionFactory
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.typing import ExtensionParameter

from duelhall_server.live.sending.deflate import NO_CONTEXT, Deflated, MaskedMessage
from duelhall_server.live.sending.deflate_blocks import EMPTY_BLOCK_END

_STANDARD = ServerPerMessageDeflateFactory(client_no_context_takeover=True)


class Compression(Extension):
    name = _STANDARD.name

    def __init__(self, window_bits: int, *, keeps_context: bool) -> None:
        self._window_bits = window_bits
        self._keeps_context = keeps_context
        self._context = NO_CONTEXT

    def payload_for(self, message: MaskedMessage) -> bytes | Deflated:
        """The caller must send it, and before any other: the next payload may refer to this one."""
        payload, context = message.deflate(self._context, self._window_bits)
        if self._keeps_context:
            self._context = context
        return payload

    def encode(self, frame: Frame) -> Frame:
        frame.rsv1 = isinstance(frame.data, Deflated)
        return frame

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        """On any other kind of frame the bit stays set, and the library refuses it."""
        if frame.rsv1 and frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            frame.rsv1, frame.data = False, Deflated(frame.data)
        return frame


class _Factory(ServerExtensionFactory):
    name = _STANDARD.name

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        if ("server_max_window_bits", "8") in params:
            raise NegotiationError("zlib has no window as small as that")
        # The library's own extension is made only for the terms that it agrees to.
        answer, agreed = _STANDARD.process_request_params(params, accepted_extensions)
        keeps_context = not agreed.local_no_context_takeover
        return answer, Compression(agreed.local_max_window_bits, keeps_context=keeps_context)


_FACTORIES = (_Factory(),)


def extensions_for(request: Request) -> Sequence[ServerExtensionFactory]:
    """Safari, and every browser on iOS, gets none.

    Versions 15.0 to 15.3 ignore `client_no_context_takeover` (uNetworking/uWebSockets#1347), and later ones
    are reported to drop compressed connections (warmcat/libwebsockets#3065). Our tests cannot run them.
    """
    agent = " ".join(request.headers.get_all("User-Agent"))
    return () if "AppleWebKit/" in agent and "Chrome/" not in agent else _FACTORIES


def inflate(payload: Deflated, max_bytes: int) -> bytes:
    """Raises `zlib.error` or `PayloadTooBig`. It never makes more than one byte too many."""
    message = zlib.decompressobj(-zlib.MAX_WBITS).decompress(payload + EMPTY_BLOCK_END, max_bytes + 1)
    if len(message) > max_bytes:
        raise PayloadTooBig(None, max_bytes)
    return message
