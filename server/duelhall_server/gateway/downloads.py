"""The sockets that have been sent one of the page's files, and may still be reading it."""

from collections import Counter

from duelhall_server.gateway.http_socket import HttpSocket

MOST_DOWNLOADS = 256


class Downloads:
    """Each holds an open file and up to one copy of its response, so their number is limited."""

    def __init__(self) -> None:
        self._addresses: dict[HttpSocket, str] = {}

    async def wait_for(self, socket: HttpSocket, address: str) -> None:
        self._addresses[socket] = address
        if len(self._addresses) > MOST_DOWNLOADS:
            self._drop_one()
        try:
            await socket.wait_for_download()
        finally:
            self._addresses.pop(socket, None)

    def _drop_one(self) -> None:
        """The oldest of the address that has most. Refusing the newest would let one address block all."""
        [(busiest, _)] = Counter(self._addresses.values()).most_common(1)
        oldest = next(each for each, address in self._addresses.items() if address == busiest)
        del self._addresses[oldest]
        oldest.abort()
