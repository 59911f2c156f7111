"""Offers compression, and keeps each payload as it was on the wire."""

from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import DATA_OPCODES


class Tap(ClientPerMessageDeflateFactory):
    """Pass one to `dial` in `extensions`. It sees nothing if the server declines."""

    def __init__(self, **offer):
        super().__init__(**offer)
        self.payloads = []
        self.is_compressed = []

    def process_response_params(self, params, accepted_extensions):
        extension = super().process_response_params(params, accepted_extensions)
        decode = extension.decode

        def note(frame, **limits):
            if frame.opcode in DATA_OPCODES:
                self.payloads.append(bytes(frame.data))
                self.is_compressed.append(frame.rsv1)
            return decode(frame, **limits)

        extension.decode = note
        return extension

    @property
    def compressed(self):
        return [payload for payload, is_so in zip(self.payloads, self.is_compressed, strict=True) if is_so]
