"""Sends a player's chat lines in order, and keeps each until the server has stored it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from duelhall_client.library import DuelhallError, Session
from duelhall_protocol.mentions import mentions_a_seat_code


@dataclass(eq=False)
class OutgoingLine:
    text: str
    failure: str | None = None
    """Why it was not sent. None while it is on its way."""


class Outbox:
    """It outlives a match: a line that is on its way when a rematch is agreed goes to the new room.

    `on_settled` is called with each line once it has been stored or has failed.
    """

    def __init__(self, on_settled: Callable[[OutgoingLine], None]) -> None:
        self.lines: list[OutgoingLine] = []
        self._on_settled = on_settled
        self._session: Session | None = None
        self._sender: asyncio.Task[None] | None = None

    @property
    def failed(self) -> list[OutgoingLine]:
        return [line for line in self.lines if line.failure]

    def use(self, session: Session) -> None:
        self._session = session
        self._start()

    def send(self, text: str) -> None:
        # The session refuses such a line, and a refused line is shown and printed.
        self.lines.append(OutgoingLine("#seat=(hidden)" if mentions_a_seat_code(text) else text))
        self._start()

    def send_failed_again(self) -> None:
        for line in self.lines:
            line.failure = None
        self._start()

    async def wait(self, seconds: float | None) -> None:
        """Wait until no line is on its way to this room, or for so long at most."""
        if self._sender:
            await asyncio.wait([self._sender], timeout=seconds)

    def _start(self) -> None:
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while (session := self._session) and not (session.state["rematch"] or session.is_closed):
            line = next((each for each in self.lines if not each.failure), None)
            if line is None:
                return
            failure = None
            try:
                await session.say(line.text)
            except DuelhallError as error:
                failure = str(error)
            # If the rematch was agreed first, the opponent may have left this room before the line came.
            if session.state["rematch"] or (failure and session.is_closed):
                continue
            line.failure = failure
            if not failure:
                self.lines.remove(line)
            self._on_settled(line)


def unsent_notice(texts: list[str]) -> str:
    """What is printed on leaving, so that the player can still copy their words."""
    return "\n".join(f"Not sent to the chat: {text}" for text in texts)
