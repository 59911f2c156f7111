"""Two seats of one match at one terminal: whose turn it is to look, and when the screen must be covered."""

import asyncio
from collections.abc import AsyncGenerator, Callable

from duelhall_client.library.session import Session
from duelhall_protocol.frames import Event
from duelhall_protocol.requests import Offering
from duelhall_protocol.seats import Seat, other


class HotSeat:
    def __init__(self, first: Session, second: Session, *, has_secrets: Callable[[Session], bool]) -> None:
        self.sessions = (first, second)
        self._has_secrets = has_secrets
        self._seat: Seat = 0
        self.is_alone = False
        """The active player has uncovered their secrets, so the other is looking away."""

    @property
    def active(self) -> Session:
        return self.sessions[self._seat]

    @property
    def must_cover(self) -> bool:
        """Whether the active player has secrets, and has not yet said that the other is looking away."""
        return not self.is_alone and not self.active.state["outcome"] and self._has_secrets(self.active)

    def uncover(self) -> None:
        self.is_alone = self._has_secrets(self.active)

    def cover(self) -> None:
        self.is_alone = False

    @property
    def history(self) -> list[Event]:
        """The active player's history, without its secrets unless they are looking alone."""
        history = self.active.history
        return history if self.is_alone else public_events(history)

    @property
    def is_in_sync(self) -> bool:
        first, second = (session.state for session in self.sessions)
        return first["version"] == second["version"] and first["status"] != "waiting"

    def pass_if_done(self) -> None:
        """The terminal stays with a player for as long as they have a move."""
        if self.active.state["outcome"]:
            self.cover()
        elif not self.active.state["prompt"] and self.sessions[other(self._seat)].state["prompt"]:
            self._seat = other(self._seat)
            self.cover()

    async def agree(self, what: Offering) -> None:
        """Both players are at the terminal, so one answer speaks for both."""
        # The first seat last, so that its state has the result when this returns.
        for session in reversed(self.sessions):
            await session.offer(what)

    async def changes(self) -> AsyncGenerator[None]:
        """Yields whenever something has happened and both seats have heard of it."""
        news: asyncio.Queue[Exception | None] = asyncio.Queue()

        async def follow(session: Session) -> None:
            try:
                async for _ in session.updates():
                    news.put_nowait(None)
            except Exception as error:
                news.put_nowait(error)

        readers = [asyncio.create_task(follow(session)) for session in self.sessions]
        try:
            while True:
                if error := await news.get():
                    raise error
                if self.is_in_sync:
                    self.pass_if_done()
                    yield
        finally:
            for reader in readers:
                reader.cancel()


def public_events(history: list[Event]) -> list[Event]:
    return [event for event in history if not event.get("private")]
