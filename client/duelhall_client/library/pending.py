"""Requests that the server has not answered yet. Each is safe to send any number of times."""

import asyncio
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Event, Frame, State
from duelhall_protocol.requests import Ref


@dataclass(frozen=True)
class _Request:
    message: dict[str, Any]
    answer: asyncio.Future[Frame | DuelhallError]


class PendingRequests:
    def __init__(self) -> None:
        self._requests: dict[Ref, _Request] = {}
        self._perhaps_void: set[Ref] = set()

    @property
    def messages(self) -> list[dict[str, Any]]:
        return [request.message for request in self._requests.values()]

    def first(self, kind: str) -> dict[str, Any] | None:
        return next((message for message in self.messages if message["type"] == kind), None)

    def kind_of(self, ref: Ref) -> str | None:
        return self._requests[ref].message["type"] if ref in self._requests else None

    def add(self, message: dict[str, Any]) -> tuple[dict[str, Any], asyncio.Future[Frame | DuelhallError]]:
        # The ref is random. A counter would restart with each run, and the server would drop a chat line
        # whose ref it had seen before.
        ref = secrets.randbits(48)
        request = _Request(message | {"ref": ref}, asyncio.get_running_loop().create_future())
        self._requests[ref] = request
        return request.message, request.answer

    def settle(self, ref: Ref, answer: Frame | DuelhallError) -> None:
        request = self._requests.pop(ref, None)
        if request and not request.answer.done():
            request.answer.set_result(answer)

    def forget(self, ref: Ref) -> None:
        """For a request whose answer nobody awaits."""
        self._requests.pop(ref, None)

    def settle_by(self, state: State, new_events: Iterable[Event]) -> None:
        """A state answers the request that its `ref` names, and confirms every move up to `answered`."""
        self.settle(state.get("ref"), state)
        # A takeback raises `answered` too, so only the server's own answer tells whether the move was made.
        if self._requests and any(map(is_takeback, new_events)):
            self._perhaps_void = set(self._requests)
        for ref, request in list(self._requests.items()):
            is_past = request.message["type"] == "act" and request.message["prompt"] <= state["answered"]
            if is_past and ref not in self._perhaps_void:
                self.settle(ref, state)

    def fail_all(self, error: DuelhallError) -> None:
        for ref in list(self._requests):
            self.settle(ref, error)
