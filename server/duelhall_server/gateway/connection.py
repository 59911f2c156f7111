"""One connection, from `hello` to its close: reads each message, and turns any failure into an `error`."""

import asyncio

from websockets.frames import CloseCode

from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.requests import Ref, Request, parse_ref, parse_request
from duelhall_server.faults import FAULT_MESSAGE, log_fault
from duelhall_server.gateway.handler import RequestHandler
from duelhall_server.gateway.hello import hello_frame
from duelhall_server.gateway.limits import Limit, LimitReached, Limits
from duelhall_server.gateway.refusals import refuse
from duelhall_server.gateway.usual_act import UsualAct, read_usual_act
from duelhall_server.gateway.websocket import WebSocket
from duelhall_server.live.registry import LiveRooms
from duelhall_server.live.sending.peer import Peer

# After this many messages over its rate, a connection pauses. Each is still answered, but a flood can
# take only a small share of the process.
_FLOOD_BATCH = 64
_FLOOD_PAUSE_SECONDS = 0.01


class Connection:
    __slots__ = (
        "_allowance",
        "_excess",
        "_handler",
        "_is_answering",
        "_is_moving",
        "_limits",
        "_peer",
        "_socket",
        "address",
    )

    def __init__(self, socket: WebSocket, address: str, rooms: LiveRooms, limits: Limits) -> None:
        self._socket = socket
        self.address = address
        self._peer = Peer(socket)
        self._limits = limits
        self._handler = RequestHandler(self._peer, address, rooms, limits)
        self._allowance = limits.message_allowance()
        self._excess = 0
        self._is_answering = self._is_moving = False

    async def run(self) -> None:
        try:
            self._peer.send(hello_frame(self._limits.settings))
            while (frame := await self._socket.receive()) is not None:
                self._is_answering = True
                await self._answer(frame)
                self._is_answering = False
                if self._is_moving:
                    self.drain()
                elif self._handler.throttle.count_message():
                    await self._handler.pause()
        finally:
            await self._handler.close(is_moving=self._is_moving)

    def drain(self) -> None:
        """Close once the current request is answered. The client sends any later ones to another server."""
        self._is_moving = True
        if not self._is_answering:
            self._socket.close(CloseCode.SERVICE_RESTART, "restarting")

    async def _answer(self, frame: str | bytes) -> None:
        ref: Ref = None
        allowed = self._allowance is None or self._allowance.take()
        try:
            request: Request | UsualAct | None
            if allowed and (request := read_usual_act(frame, self._peer.codec)):
                ref = request.ref
            else:
                message = self._peer.codec.decode(frame)
                ref = parse_ref(message)
                if not allowed:
                    raise LimitReached(Limit.MESSAGES, "Too many messages. Wait a moment and send it again.")
                self._limits.check_nesting(message)
                request = parse_request(message)
            await self._handler.handle(request, ref)
        except LimitReached as refusal:
            self._limits.note(refusal.limit, self.address)
            self._refuse(refusal.code, str(refusal), ref)
            if refusal.limit is Limit.CONNECTIONS_PER_ADDRESS:
                self._socket.close(CloseCode.TRY_AGAIN_LATER, "too many connections")
        except Refusal as refusal:
            self._refuse(refusal.code, str(refusal), ref)
        except DuelhallError as error:
            self._refuse(ErrorCode.UNAVAILABLE, str(error), ref)
        except Exception as error:
            log_fault(error)
            self._refuse(ErrorCode.INTERNAL, FAULT_MESSAGE, ref)
        if not allowed:
            self._excess += 1
            if self._excess % _FLOOD_BATCH == 0:
                await asyncio.sleep(_FLOOD_PAUSE_SECONDS)

    def _refuse(self, code: str, message: str, ref: Ref) -> None:
        refuse(self._peer, self._limits.meter, code, message, ref)
