"""The websockets library's core, with our subprotocols and one correction.

As of 17.4 the library takes a close frame in the middle of a fragmented message for a protocol error. RFC
6455 allows it (section 5.4), and Autobahn's case 7.1.5 expects a normal close. The library has no hook for
this, so `recv_frame` below overrides a private method. We know of no upstream report.
"""

import logging
from collections.abc import Sequence

from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeader
from websockets.extensions import Extension
from websockets.frames import Frame, Opcode
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from duelhall_protocol.codecs import CODECS

# At debug level the library prints frames, and with them hands and tokens.
_library_log = logging.Logger("duelhall_server.websockets", logging.CRITICAL)


class Core(ServerProtocol):
    def __init__(self, max_message_bytes: int) -> None:
        super().__init__(max_size=max_message_bytes, logger=_library_log)

    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        return next((offered for offered in subprotocols if offered in CODECS), None)

    def process_extensions(self, headers: Headers) -> tuple[str | None, list[Extension]]:
        try:
            return super().process_extensions(headers)
        except InvalidHeader:
            # Some clients send an empty offer. They can play without compression.
            return None, []

    def recv_frame(self, frame: Frame) -> None:
        if frame.opcode is Opcode.CLOSE:
            self.current_size = None
        super().recv_frame(frame)
