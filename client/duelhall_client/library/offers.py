"""A seat's offers, and its answers to the opponent's."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from duelhall_client.library.sealed.poster import UNCONFIRMED, Poster
from duelhall_client.library.seat_client import SeatClient
from duelhall_client.library.terms import complete_terms
from duelhall_client.library.ticket_keeper import TicketKeeper
from duelhall_client.library.witness import Witness
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Frame
from duelhall_protocol.records import takeback_note
from duelhall_protocol.seats import Seat, other


class Offers:
    """`ask` sends a request, and returns its answer and whether it had to be sent again."""

    def __init__(
        self,
        session: SeatClient,
        ask: Callable[[dict[str, Any]], Awaitable[tuple[Frame, bool]]],
        poster: Poster,
        witness: Witness,
        keeper: TicketKeeper,
    ) -> None:
        self._session = session
        self._ask = ask
        self._poster = poster
        self._witness = witness
        self._keeper = keeper

    async def draw(self, version: int | None) -> None:
        session = self._session
        if session.sealing.match:
            return await self._poster.offer_draw(version)
        self._witness.asks("draw")
        while True:
            made_at = session.state["version"] if version is None else version
            answer, was_resent = await self._ask({"type": "offer", "what": "draw", "version": made_at})
            if answer["type"] != "state" or answer["outcome"] or session.seat in answer["offers"]["draw"]:
                return None
            if version is not None:
                raise Refusal(ErrorCode.STALE_PROMPT, "A move has been made since.")
            # An offer that crossed with a move is made afresh. One that was resent may have been declined.
            if was_resent or answer["version"] == made_at:
                return None

    async def rematch(self, asked: Mapping[str, Any]) -> None:
        session = self._session
        terms = complete_terms(asked, session.terms, session.about)
        if terms == session.terms:
            await self._ask({"type": "offer", "what": "rematch"})
            return
        session.check_feature("rematch_terms", "change the terms of a rematch")
        if terms not in session.ticket.terms_offered:
            self._keeper.update(session.ticket.changed(terms_offered=[*session.ticket.terms_offered, terms]))
        await self._ask({"type": "offer", "what": "rematch", **terms})

    async def takeback(self, version: int | None) -> None:
        session = self._session
        session.check_feature("takeback", "take a move back")
        if session.state["outcome"]:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over.")
        if session.pending is not None:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, UNCONFIRMED)
        if version not in (None, session.state["version"]):
            raise Refusal(ErrorCode.STALE_PROMPT, "The match has changed since.")
        if self._is_asked:
            return await self._agree()
        # A request that crosses the opponent's move is made afresh, unless it was meant for one position.
        ask = self._poster.ask_for_takeback if session.sealing.match else self._ask_for_takeback
        while not await ask():
            if version is not None:
                raise Refusal(ErrorCode.STALE_PROMPT, "A move has been made since.")
        return None

    async def decline_takeback(self) -> None:
        session = self._session
        if self._is_asked and session.sealing.match:
            await self._poster.answer_takeback(agrees=False)
        elif self._is_asked:
            await self._ask({"type": "decline", "what": "takeback", "version": session.state["version"]})

    async def _agree(self) -> None:
        takebacks = self._count_takebacks()
        if self._session.sealing.match:
            await self._poster.answer_takeback(agrees=True)
        else:
            await self._send_takeback(other(self._session.seat))
        if self._count_takebacks() == takebacks and not self._session.state["outcome"]:
            raise Refusal(ErrorCode.STALE_PROMPT, "The request for a takeback no longer stands.")

    async def _ask_for_takeback(self) -> bool:
        """False if nothing but a move of the opponent's kept it from being made."""
        session = self._session
        before, takebacks = session.state, self._count_takebacks()
        was_resent, state = await self._send_takeback(session.seat), session.state
        is_settled = (
            state["outcome"] or state["offers"].get("takeback") or state["version"] == before["version"]
        )
        has_changed = (self._count_takebacks(), state["answered"]) != (takebacks, before["answered"])
        return bool(is_settled or has_changed or was_resent)

    async def _send_takeback(self, asker: Seat) -> bool:
        state = self._session.state
        self._witness.asks(takeback_note(self._count_takebacks(), asker, state["answered"] + 1))
        _, was_resent = await self._ask({"type": "offer", "what": "takeback", "version": state["version"]})
        return was_resent

    @property
    def _is_asked(self) -> bool:
        return other(self._session.seat) in self._session.state["offers"].get("takeback", ())

    def _count_takebacks(self) -> int:
        return sum(map(is_takeback, self._session.history))
