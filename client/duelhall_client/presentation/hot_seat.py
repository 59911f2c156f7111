"""Two seats of one match at one terminal: whose turn it is to look, and when the screen must be covered."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import replace
from typing import Any

from duelhall_client.boards.history import StandingEvents
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.library import DuelhallError, Refusal, Session
from duelhall_client.presentation import takebacks, wording
from duelhall_client.presentation.waiting import wait_while
from duelhall_protocol.frames import Event, Terms
from duelhall_protocol.requests import Offering
from duelhall_protocol.seats import Seat, other

_SYNC_SECONDS = 3


class HotSeat:
    def __init__(self, first: Session, second: Session, *, is_resumed: bool) -> None:
        self.sessions = (first, second)
        self.is_resumed = is_resumed
        """A saved match starts paused, whether or not it has secrets."""
        self.shows_secrets = False
        """The active player has uncovered their secrets, so the other is looking away."""
        self._seat: Seat = 0
        self._public = (_PublicHistory(), _PublicHistory())

    @property
    def room(self) -> Session:
        """The session of the active player, who is the one with the terminal."""
        return self.sessions[self._seat]

    @property
    def must_cover(self) -> bool:
        """Whether the active player has secrets, and has not yet said that the other is looking away."""
        return not self.shows_secrets and not self.room.state["outcome"] and _has_secrets(self.room)

    def pause(self) -> None:
        self.shows_secrets = False

    def resume(self) -> None:
        self.shows_secrets = _has_secrets(self.room)

    def cover_heading(self) -> str:
        name = wording.names_of(self.room.state)[self.room.seat]
        if self.must_cover:
            return f"{name}, your turn. {wording.opponent_of(self.room)}, look away."
        return f"Paused. {name} is next."

    @property
    def history(self) -> list[Event]:
        """The active player's history. It has their private events only while the other is looking away."""
        return self.room.history if self.shows_secrets else self.public_history

    @property
    def public_history(self) -> list[Event]:
        return self._public[self._seat].of(self.room.history)

    def scene(self) -> Scene[Any, Any]:
        scene: Scene[Any, Any] = Scene.of(self.room.seated, self.room.state, self.history, self.room.prompt)
        standing = StandingEvents(self.room.history, is_public=not self.shows_secrets)
        return replace(scene, history=standing, is_shared=True)

    @property
    def is_in_sync(self) -> bool:
        """Whether the cards are dealt and both sessions have the same version of the room."""
        first, second = (session.state for session in self.sessions)
        return first["version"] == second["version"] and first["status"] != "waiting"

    def pass_if_done(self) -> None:
        """Make the other player the active one, unless the active player still has a move."""
        if self.room.state["outcome"]:
            self.pause()
        elif not self.room.state["prompt"] and self.sessions[other(self._seat)].state["prompt"]:
            self._seat = other(self._seat)
            self.pause()

    def draw_question(self) -> str:
        return "Do you both agree to a draw?"

    async def offer(self, what: Offering, *, version: int | None = None, terms: Terms | None = None) -> None:
        """Both players are at the terminal, so the offer is made and accepted at once."""
        # The first seat offers last, so that its state has the result when this returns.
        for session in reversed(self.sessions):
            await session.offer(what, version=version, terms=terms)

    async def ask_for_takeback(self) -> str:
        """Ask on behalf of whoever moved last, and return the question for the other player."""
        await self._come_into_sync()
        mover = takebacks.last_mover(self.room.history)
        asker = self.sessions[other(self._seat) if mover is None else mover]
        names = wording.names_of(asker.state)
        try:
            if takebacks.asker_in(asker.state) is None:
                await asker.offer("takeback")
        except Refusal as refusal:
            has_moved = mover is not None
            raise DuelhallError(f"Not undone{f' for {names[asker.seat]}' * has_moved}. {refusal}") from None
        await self._come_into_sync()
        undone = takebacks.what_is_undone(self.room.state, self.room.history)
        return f"{names[asker.seat]} asks for a takeback. {undone} {names[other(asker.seat)]}, do you agree?"

    async def answer_takeback(self, *, agrees: bool) -> None:
        if request := takebacks.request_in(self.room):
            session = self.sessions[other(request.asker)]
            await (session.offer("takeback") if agrees else session.decline_takeback())
            await self._come_into_sync()

    async def _come_into_sync(self) -> None:
        await wait_while(
            lambda: not self.is_in_sync or any(each.pending for each in self.sessions), at_most=_SYNC_SECONDS
        )

    async def changes(self) -> AsyncGenerator[None]:
        """Yields whenever something has happened and both sessions have been told of it."""
        news: asyncio.Queue[Exception | None] = asyncio.Queue()

        async def read_updates(session: Session) -> None:
            try:
                async for _ in session.updates():
                    news.put_nowait(None)
            except Exception as error:
                news.put_nowait(error)

        readers = [asyncio.create_task(read_updates(session)) for session in self.sessions]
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


class _PublicHistory:
    """Reads only the events that are new, so that a late move costs no more than an early one."""

    def __init__(self) -> None:
        self._source: list[Event] | None = None
        self._events: list[Event] = []
        self._read = 0

    def of(self, history: list[Event]) -> list[Event]:
        # A session starts a new list when its match goes back.
        if history is not self._source:
            self._source, self._events, self._read = history, [], 0
        self._events += public_events(history[self._read :])
        self._read = len(history)
        return self._events


def public_events(history: list[Event]) -> list[Event]:
    return [event for event in history if not event.get("private")]


def _has_secrets(session: Session) -> bool:
    return words_for(session.seated["game"]).has_secrets(Scene.of(session.seated, session.state, [], None))
