"""Closes a connection that does not enter a room in time."""

import asyncio

from websockets.frames import CloseCode

from duelhall_protocol.errors import ErrorCode
from duelhall_server.gateway.limits import Limit, Limits
from duelhall_server.gateway.refusals import refuse
from duelhall_server.live.sending.peer import Peer

# A connection beyond its address's share may only return to a seat, which takes no time.
_RETURN_SECONDS = 5


class SeatTimer:
    __slots__ = ("_address", "_limits", "_peer", "_timer")

    def __init__(self, peer: Peer, address: str, limits: Limits) -> None:
        self._peer = peer
        self._address = address
        self._limits = limits
        self._timer: asyncio.TimerHandle | None = None

    def start(self, *, is_over_share: bool) -> None:
        self.stop()
        seconds = self._limits.settings.seat_seconds
        if is_over_share:
            seconds = min(seconds, _RETURN_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._close, seconds)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _close(self, seconds: float) -> None:
        self._limits.note(Limit.SEAT_SECONDS, self._address)
        message = f"Create, join or watch a room within {seconds:g} s of connecting."
        refuse(self._peer, self._limits.meter, ErrorCode.NOT_SEATED, message)
        self._peer.socket.close(CloseCode.POLICY_VIOLATION, "no seat taken")
