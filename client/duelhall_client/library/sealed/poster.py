"""Carries a sealed seat's posts over its session's connections, one at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from duelhall_client.library.connection import Connection
from duelhall_client.library.pending import PendingRequests
from duelhall_client.library.sealed.match import Halted, SealedMatch
from duelhall_protocol.errors import ErrorCode, Refusal

if TYPE_CHECKING:
    from duelhall_client.library.session import Session

# How long an offer that crossed with a move waits for that move's cards.
_DRAW_SECONDS = 2


class Poster:
    def __init__(
        self, session: "Session", pending: PendingRequests, send_now: Callable[[], Awaitable[None]]
    ) -> None:
        self._session = session
        self._pending = pending
        self._send_now = send_now
        self._changed = asyncio.Event()
        self._action: str | None = None
        self._stale: dict[str, object] | None = None

    @property
    def _match(self) -> SealedMatch:
        assert self._session.sealing.match
        return self._session.sealing.match

    @property
    def pending_action(self) -> str | None:
        match = self._session.sealing.match
        return (self._action or match.outstanding_action) if match else None

    def wake(self) -> None:
        """Call it when the state has changed, or the session has closed."""
        self._changed.set()
        self._stale = None
        if earlier := self._pending.first("post"):
            request = self._match.next_request()
            if request is None or request | {"ref": earlier["ref"]} != earlier:
                self._pending.forget(earlier["ref"])

    def note_stale(self) -> None:
        """The state that the post was overtaken by is on its way, and until then there is nothing to send."""
        self._stale = self._match.next_request()

    async def send_next(self, connection: Connection) -> bool:
        """Returns whether the seat has nothing on its way."""
        request = self._match.next_request()
        if self._match.halted:
            self._changed.set()
        if request and request != self._stale and not self._pending.first("post"):
            message, _ = self._pending.add(request)
            await connection.send(message)
        return request is None

    async def act(self, action: str) -> None:
        session, match = self._session, self._match
        self._check_not_halted()
        if session.state["outcome"]:
            return
        self._action, prompt = match.check_action(action), session.state["answered"]
        try:
            await self._until_free()
            # While its offer stands, a seat may post nothing else.
            while session.seat in session.state["offers"]["draw"]:
                await self._post("withdraw")
            if not session.state["outcome"] and session.state["answered"] == prompt:
                match.choose(action)
                await self._until_stored()
        finally:
            self._action = None

    async def offer_draw(self, version: int | None) -> None:
        session, match = self._session, self._match
        while not (session.state["outcome"] or session.seat in session.state["offers"]["draw"]):
            self._check_not_halted()
            if version is not None and version < match.last_choice_version:
                raise Refusal(ErrorCode.STALE_PROMPT, "A move has been made since.")
            if session.state["seal"]["owing"] or not match.may_sign:
                raise Refusal(
                    ErrorCode.ILLEGAL_ACTION, "A draw cannot be offered while a card is on its way."
                )
            before = len(match.transcript.posts)
            await self._post("offer draw")
            # The opponent may have declined it already. Only an offer that was overtaken is made afresh.
            if any(post[:2] == (session.seat, "offer draw") for post in match.transcript.posts[before:]):
                return
            await self._until(lambda: not session.state["seal"]["owing"], seconds=_DRAW_SECONDS)

    async def end_by_post(self, text: str) -> bool:
        """False if the seat cannot sign it just now, and has to ask the server in so many words."""
        session, match = self._session, self._session.sealing.match
        if match is None or session.state["outcome"]:
            return False
        is_barred = text == "abort" and session.seat in session.state["offers"]["draw"]
        if is_barred or not match.may_sign:
            return False
        try:
            await self._post(text)
        except Halted:
            return False
        return session.state["outcome"] is not None

    async def _post(self, text: str) -> None:
        self._match.say(text)
        await self._until_stored()

    async def _until_stored(self) -> None:
        """Or until the text is dropped, or the match ends without it."""
        posts, text = self._match.transcript.posts, self._match.outstanding
        before = len(posts)
        await self._send_now()
        await self._until(
            lambda: (
                self._match.outstanding != text
                or any(post.seat == self._session.seat for post in posts[before:])
            )
        )

    async def _until_free(self) -> None:
        await self._until(lambda: self._match.outstanding is None)

    async def _until(self, is_done: Callable[[], bool], seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._session.state["outcome"]:
                    self._check_not_halted()
                    if is_done():
                        return
                    if self._session.is_closed:
                        raise self._session.failure
                    self._changed.clear()
                    await self._changed.wait()

    def _check_not_halted(self) -> None:
        if self._match.halted:
            raise self._match.halted
