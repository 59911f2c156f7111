"""Whether to ask a server for compressed frames."""

import os
from collections.abc import Sequence

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, PerMessageDeflate
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import Address


class _InflateOnly(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        # Most requests are too short to shrink, and a compressed one's length would tell more of its content.
        return frame


class _Offer(ClientPerMessageDeflateFactory):
    def process_response_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> PerMessageDeflate:
        agreed = super().process_response_params(params, accepted_extensions)
        return _InflateOnly(
            remote_no_context_takeover=agreed.remote_no_context_takeover,
            local_no_context_takeover=True,
            remote_max_window_bits=agreed.remote_max_window_bits,
            local_max_window_bits=agreed.local_max_window_bits,
        )


def extensions_for(address: Address, *, is_unix_socket: bool) -> list[ClientPerMessageDeflateFactory] | None:
    """On this machine compression only costs time. A forwarded port looks local too, hence the variable."""
    setting = os.environ.get("DUELHALL_COMPRESSION", "").strip().lower()
    if setting not in ("", "on", "off"):
        raise DuelhallError("DUELHALL_COMPRESSION must be `on` or `off`.")
    is_wanted = setting == "on" if setting else not (is_unix_socket or address.is_loopback)
    return [_Offer(client_max_window_bits=None)] if is_wanted else None
