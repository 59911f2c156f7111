"""Keeps up with one room across reconnections. `SeatClient` and `Spectator` are built on it."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

from duelhall_client.library.connection import Connection, open_connection, refusal_of
from duelhall_client.library.countdown import Countdown
from duelhall_client.library.pending import PendingRequests
from duelhall_client.library.unreachable import Restarting, Unreachable
from duelhall_client.library.updates import CHAT_LINES_KEPT, Update, UpdateQueue
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.frames import About, Chat, Error, Event, Frame, Hello, Presence, Seated, State
from duelhall_protocol.invites import Address
from duelhall_protocol.records import RECORD_FORMAT
from duelhall_protocol.reviews import Review
from duelhall_protocol.seats import Seat

_FIRST_RETRY_SECONDS = 0.1
_LONGEST_RETRY_SECONDS = 2.0
_RESEND_SECONDS = 1.0
# A server that is restarting says so as it closes. It has this long to return before `trouble` is set.
_RESTART_SECONDS = 3.0
_REVIEW_POLL_SECONDS = 0.5
_TEMPORARY_ERRORS = (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)


class _TryAgain(Refusal):
    """A temporary refusal, after which the client connects again."""


class RoomClient:
    """Use it with `async with`. Only the first connection can fail: later ones are retried without end."""

    seated: Seated
    state: State

    def __init__(
        self,
        address: Address,
        *,
        ca_file: Path | None = None,
        socket: Path | None = None,
        before_retry: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self.history: list[Event] = []
        self.chat: deque[Chat] = deque(maxlen=CHAT_LINES_KEPT)
        self.presence: Presence | None = None
        self.features: list[str] = []
        self.about: Mapping[str, About] = {}
        """The server's games. Release 0.1's says nothing of them."""
        self.trouble: str | None = None
        self.is_closed = False
        self._connect = partial(open_connection, address, unix_socket=socket, ca_file=ca_file)
        self._before_retry = before_retry
        self._countdown: Countdown | None = None
        self._connection: Connection | None = None
        self._pending = PendingRequests()
        self._updates = UpdateQueue()
        self._was_seated = False
        self._resends = 0
        self._opened = asyncio.Event()
        self._failure: Exception | None = None
        self._runner: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._runner = asyncio.create_task(self._run())
        try:
            await self._opened.wait()
        except BaseException:
            await self.close()
            raise
        if self._failure:
            raise self._failure
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Leave. The room stays on the server."""
        if self._runner:
            self._runner.cancel()
            await asyncio.wait([self._runner])

    async def updates(self) -> AsyncIterator[Update]:
        """Everything that happens, in order, for one reader. Each event comes once, even across reconnects.

        It ends when the session is closed, and raises if the seat or the room is lost.
        """
        while update := await self._updates.get():
            yield update
        if self._failure:
            raise self._failure

    @property
    def failure(self) -> Exception:
        """What a request raises once the client is closed."""
        return self._failure or DuelhallError("This session is closed.")

    def seconds_left(self, seat: Seat) -> float | None:
        """The time on a seat's clock at this moment, or None in a match without one."""
        if self._countdown is None:
            return None
        is_empty = self.presence is not None and not any(self.presence["connected"])
        return self._countdown.left(seat, None if is_empty else time.monotonic())

    async def record(self) -> dict[str, Any]:
        """Fetch a finished match's record."""
        # The newest format that this client reads, so that a newer server sends none that it would misjudge.
        answer = await self._ask({"type": "record", "format": RECORD_FORMAT})
        if answer["type"] != "record":
            raise DuelhallError("The server did not send the record.")
        return answer["record"]

    async def review(self, on_progress: Callable[[int, int | None], None] | None = None) -> Review:
        """Have the server judge a finished match. `on_progress` is told how many moves are done, of how many.

        The server stops soon after this is cancelled.
        """
        if "review" not in self.features:
            raise DuelhallError("This server cannot review a match. It needs a newer Duelhall.")
        while (answer := await self._ask({"type": "review"}))["type"] == "review":
            if on_progress:
                on_progress(answer["done"], answer["total"])
            if answer["review"]:
                return answer["review"]
            await asyncio.sleep(_REVIEW_POLL_SECONDS)
        raise DuelhallError("The server did not send the review.")

    def _entry_request(self) -> dict[str, Any]:
        raise NotImplementedError

    def _opens_without_server(self, cause: DuelhallError) -> bool:
        """Whether there is something to show although the first connection has failed."""
        return False

    def _take_hello(self, hello: Hello) -> None:
        self.features, self.about = hello.get("features", []), hello.get("about", {})

    def _take_seated(self, seated: Seated) -> None:
        self.seated = seated

    def _interpret(self, sent: State, *, is_first: bool) -> State:
        """The state to show for one that the server sent. `is_first` means on this connection."""
        return sent

    async def _send_entry_request(self, connection: Connection) -> None:
        await connection.send(self._entry_request())

    async def _between_frames(self, connection: Connection) -> None:
        """Called before each wait for a frame. `async with` is entered once this has set `_opened`."""
        self._opened.set()

    def _check_is_open(self) -> None:
        """Call it before writing for a request, since a later session may have the seat's files by now."""
        if self.is_closed:
            raise self.failure

    async def _ask(self, request: dict[str, Any]) -> Frame:
        self._check_is_open()
        message, answer = self._pending.add(request)
        if self._connection:
            await self._connection.send(message)
        result = await answer
        if isinstance(result, DuelhallError):
            raise result
        return result

    async def _run(self) -> None:
        try:
            await self._stay_connected()
        except Exception as error:
            self._failure = error
        finally:
            self.is_closed = True
            failure = self._failure
            self._pending.fail_all(
                failure if isinstance(failure, DuelhallError) else DuelhallError("This session is closed.")
            )
            self._updates.close()
            self._opened.set()

    async def _stay_connected(self) -> None:
        delay, quiet_until = _FIRST_RETRY_SECONDS, 0.0
        while True:
            try:
                async with self._connect() as connection:
                    await self._enter_room(connection)
                    delay, quiet_until = _FIRST_RETRY_SECONDS, 0.0
                    await self._receive_frames(connection)
            except (Unreachable, _TryAgain) as error:
                if not (self._was_seated or self._opens_without_server(error)):
                    raise
                if isinstance(error, Restarting):
                    quiet_until = quiet_until or time.monotonic() + _RESTART_SECONDS
                if time.monotonic() >= quiet_until:
                    self.presence = None
                    self._set_trouble(error.notice if isinstance(error, Unreachable) else str(error))
                self._opened.set()
            finally:
                self._connection = None
            # The delay is randomised, so that a restarted server's clients do not all connect at once.
            await asyncio.sleep(delay * random.uniform(0.5, 1))
            delay = min(2 * delay, _LONGEST_RETRY_SECONDS)
            if self._before_retry:
                await self._before_retry()

    async def _enter_room(self, connection: Connection) -> None:
        seated: Seated | None = None
        async with connection.expecting_an_answer():
            await self._send_entry_request(connection)
            while True:
                frame = await connection.receive()
                if frame["type"] == "error":
                    raise _refusal(frame)
                if frame["type"] == "hello":
                    self._take_hello(frame)
                elif frame["type"] == "seated":
                    seated = frame
                elif frame["type"] == "state" and seated:
                    break
        self._take_seated(seated)
        state = self._interpret(frame, is_first=True)
        if self._has_gone_back(state):
            self._rewind()
        self._take_whole_state(state)
        self._was_seated = True
        self._set_trouble(None)
        self._connection = connection
        await self._resend(connection)

    def _has_gone_back(self, first_state: State) -> bool:
        """A connection's first state has the whole history, which should begin with what is known."""
        return self._was_seated and (
            first_state["version"] < self.state["version"]
            or first_state["events"][: len(self.history)] != self.history
        )

    def _rewind(self) -> None:
        self._pending.fail_all(DuelhallError("The match went back, so your last action was not sent again."))
        self.history = []
        self._updates.put({"type": "rewound"})

    def _take_whole_state(self, state: State) -> None:
        """For a state whose events are the whole history."""
        self._take_state(state, state["events"][len(self.history) :])

    def _take_state(self, state: State, events: list[Event]) -> None:
        self.state = state
        self.history += events
        self._countdown = Countdown(state["clock"], time.monotonic()) if state["clock"] else None
        self._updates.put({**state, "events": events})
        self._pending.settle_by(state, events)

    async def _receive_frames(self, connection: Connection) -> None:
        resend_at: float | None = None
        while True:
            await self._between_frames(connection)
            try:
                async with asyncio.timeout_at(resend_at):
                    frame = await connection.receive()
            except TimeoutError:
                resend_at = None
                await self._resend(connection)
                continue
            if frame["type"] == "error" and self._will_resend(frame):
                resend_at = resend_at or asyncio.get_running_loop().time() + _RESEND_SECONDS
                continue
            self._take_frame(frame)
            if not self._pending.messages:
                self._set_trouble(None)

    def _will_resend(self, frame: Error) -> bool:
        """Whether this error leaves its request to be sent again. If so, `trouble` says why."""
        # A rate-limited chat line fails at once. Sent again later, it would be out of its context.
        if frame["code"] == ErrorCode.RATE_LIMITED and self._pending.kind_of(frame.get("ref")) == "chat":
            return False
        if frame["code"] not in _TEMPORARY_ERRORS:
            return False
        self._set_trouble(str(_refusal(frame)))
        return True

    def _take_frame(self, frame: Frame) -> None:
        if frame["type"] == "state":
            state = self._interpret(frame, is_first=False)
            self._take_state(state, state["events"])
        elif frame["type"] == "presence":
            self.presence = frame
            self._updates.put(frame)
        elif frame["type"] == "clock":
            self._countdown = Countdown(frame["clock"], time.monotonic())
            self._updates.put(frame)
        elif frame["type"] == "chat":
            # Each reconnection repeats the chat. The text is compared as well as the number, because a
            # server that has lost a line gives its number to the next.
            if not any(_chat_key(line) == _chat_key(frame) for line in self.chat):
                self.chat.append(frame)
                self._updates.put(frame)
            self._pending.settle(frame.get("ref"), frame)
        elif frame["type"] in ("record", "review", "hint"):
            self._pending.settle(frame.get("ref"), frame)
        elif frame["type"] == "error":
            ref, refusal = frame.get("ref"), _refusal(frame)
            # These errors mean that the seat cannot be used, so they close the client.
            if ref is None or frame["code"] == ErrorCode.REPLACED or self._pending.kind_of(ref) == "reveal":
                raise refusal
            self._pending.settle(ref, refusal)

    async def _resend(self, connection: Connection) -> None:
        self._resends += 1
        for message in self._pending.messages:
            await connection.send(message)

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._updates.put({"type": "link", "trouble": trouble})


def _chat_key(line: Chat) -> tuple[int, Seat, str]:
    return line["number"], line["seat"], line["text"]


def _refusal(frame: Error) -> Refusal:
    return refusal_of(
        frame, _TryAgain if frame["code"] in _TEMPORARY_ERRORS or frame.get("same_client") else Refusal
    )
