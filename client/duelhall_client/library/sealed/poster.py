"""Carries a sealed seat's posts over its session's connections, one at a time.

The player's calls may overlap, and the seat pays its duties in between. So each call looks at the match
again after every wait, and writes its text with no wait after that look.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from duelhall_client.library.connection import Connection, refusal_of
from duelhall_client.library.pending import PendingRequests
from duelhall_client.library.sealed.match import Halted, SealedMatch
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Error

if TYPE_CHECKING:
    from duelhall_client.library.seat_client import SeatClient

# How long an offer waits for a card that is on its way.
_DRAW_SECONDS = 2

UNCONFIRMED = "Your last move has not been confirmed yet."
TAKEBACK_CAME_FIRST = "The takeback came first, so that move was not made."


class PostRefused(Refusal):
    """The server may have read a post whatever it answers, so the post is sent again all the same."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(
            refusal.code,
            f"{refusal} A sealed seat cannot take a post back, so it keeps trying. You can resign.",
        )


class Poster:
    def __init__(
        self, session: "SeatClient", pending: PendingRequests, send_now: Callable[[], Awaitable[None]]
    ) -> None:
        self._session = session
        self._pending = pending
        self._send_now = send_now
        self._changed = asyncio.Event()
        self._action: str | None = None
        """A move that has been chosen, and is waiting to become the outstanding text."""
        self._refusal: PostRefused | None = None
        """The server's answer to the post that is on its way."""
        self._is_stale = False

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
        if earlier := self._pending.first("post"):
            request = self._match.next_request()
            if request and request | {"ref": earlier["ref"]} == earlier and not self._is_stale:
                return
            self._pending.forget(earlier["ref"])
        self._refusal, self._is_stale = None, False

    def note_error(self, frame: Error) -> PostRefused | None:
        """For the post on its way. Returns what to tell the player, which a call that waits for it raises."""
        if frame["code"] == ErrorCode.STALE_PROMPT:
            # The state that overtook the post should be on its way, and the post is then made anew.
            self._is_stale = True
            return None
        self._refusal = PostRefused(refusal_of(frame))
        self._changed.set()
        return self._refusal

    async def send_next(self, connection: Connection) -> bool:
        """Returns whether the seat has done all that it can for now."""
        request = self._match.next_request()
        if self._match.halted:
            self.wake()
        if request and not self._pending.first("post"):
            message, _ = self._pending.add(request)
            await connection.send(message)
        return request is None or self._session.trouble is not None

    async def act(self, action: str) -> None:
        session, match = self._session, self._match
        self._check_not_halted()
        if self._is_over:
            return
        self._action, answered = match.check_action(action), session.state["answered"]
        events = len(session.history)
        try:
            await self._until(lambda: match.outstanding is None)
            # While its offer stands, a seat may post nothing else.
            while self._has_offered:
                match.say("withdraw")
                await self._until_stored()
                await self._until(lambda: match.outstanding is None)
            if any(map(is_takeback, session.history[events:])):
                raise Refusal(ErrorCode.STALE_PROMPT, TAKEBACK_CAME_FIRST)
            if self._is_over or session.state["answered"] != answered:
                return
            match.choose(action)
        finally:
            self._action = None
        await self._until_stored()

    async def ask_for_takeback(self) -> bool:
        """False if it was overtaken."""
        session = self._session
        await self._come_to_rest("A takeback cannot be asked for")
        offers, seal = session.state["offers"], session.state["seal"]
        if self._is_over or offers.get("takeback"):
            return True
        if reason := seal.get("why_no_takeback"):
            raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)
        if not seal.get("opponent_knows_takebacks"):
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "Your opponent's client is too old for takebacks.")
        must_withdraw = self._has_offered
        self._match.say("withdraw" if must_withdraw else "offer takeback")
        return await self._until_stored() and (not must_withdraw or await self.ask_for_takeback())

    async def answer_takeback(self, *, agrees: bool) -> None:
        """It answers only the request that stands now."""
        session, posts = self._session, len(self._match.transcript.posts)
        await self._come_to_rest("A takeback cannot be answered")
        if self._is_over or len(self._match.transcript.posts) != posts:
            return
        # A client that knows only `offer takeback` would stop the match at a `decline`.
        if agrees or session.state["seal"].get("opponent_knows_takebacks"):
            self._match.say("offer takeback" if agrees else "decline")
            await self._until_stored()

    async def _come_to_rest(self, what_cannot_be: str) -> None:
        """Returns once an offer may be signed, or the match is over."""
        if self.pending_action is not None:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, UNCONFIRMED)
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAW_SECONDS):
                await self._until(lambda: self._is_at_rest)
        if not (self._is_over or self._is_at_rest):
            raise Refusal(ErrorCode.ILLEGAL_ACTION, f"{what_cannot_be} while a card is on its way.")

    async def offer_draw(self, version: int | None) -> None:
        match = self._match
        while not (self._is_over or self._has_offered_a_draw):
            self._check_not_moved_since(version)
            await self._come_to_rest("A draw cannot be offered")
            if self._is_over or self._has_offered_a_draw:
                return
            self._check_not_moved_since(version)
            if not (match.may_offer or self._session.state["offers"]["draw"]):
                raise Refusal(
                    ErrorCode.ILLEGAL_ACTION, "You have offered a draw already since the last move."
                )
            must_withdraw = self._has_offered
            match.say("withdraw" if must_withdraw else "offer draw")
            # The opponent may have declined it already. Only an offer that was overtaken is made afresh.
            if await self._until_stored() and not must_withdraw:
                return

    async def end_by_post(self, text: str) -> bool:
        """For `resign` and `abort`. False if the seat has to send the unsigned request after all."""
        match = self._session.sealing.match
        if match is None or self._is_over or self._session.is_closed:
            return False
        if not match.may_sign or (text == "abort" and not match.may_sign_abort):
            return False
        match.say(text)
        with suppress(Halted, PostRefused):
            # A server that has gone back may be waiting for the opponent, who need never return.
            await self._until_stored(unless=lambda: not match.is_server_level)
        return self._is_over

    @property
    def _is_over(self) -> bool:
        return self._session.state["outcome"] is not None

    @property
    def _has_offered(self) -> bool:
        has_asked = self._session.seat in self._session.state["offers"].get("takeback", ())
        return self._has_offered_a_draw or (has_asked and not self._is_over)

    @property
    def _has_offered_a_draw(self) -> bool:
        return not self._is_over and self._session.seat in self._session.state["offers"]["draw"]

    @property
    def _is_at_rest(self) -> bool:
        seal = self._session.state.get("seal")
        return seal is not None and not seal["owing"] and self._match.may_sign and self._action is None

    async def _until_stored(self, unless: Callable[[], bool] = lambda: False) -> bool:
        """Send the outstanding text. False if it is dropped, or the match ends without it."""
        match, seat = self._match, self._session.seat
        text, before = match.outstanding, len(match.transcript.posts)

        def is_stored() -> bool:
            return any(post[:2] == (seat, text) for post in match.transcript.posts[before:])

        await self._send_now()
        try:
            await self._until(lambda: is_stored() or match.outstanding != text or unless())
        except DuelhallError:
            # The seat may have stopped only afterwards.
            if not is_stored():
                raise
        return is_stored()

    async def _until(self, is_ready: Callable[[], bool]) -> None:
        """Or until the match is over. Raises if the seat cannot go on."""
        while not self._is_over:
            self._check_not_halted()
            # A closed session has given up its journal, which another process may be using.
            if self._session.is_closed:
                raise self._session.failure
            if is_ready():
                return
            if self._refusal:
                raise self._refusal
            self._changed.clear()
            await self._changed.wait()

    def _check_not_moved_since(self, version: int | None) -> None:
        if version is not None and version < self._match.last_choice_version:
            raise Refusal(ErrorCode.STALE_PROMPT, "A move has been made since.")

    def _check_not_halted(self) -> None:
        if self._match.halted:
            raise self._match.halted
