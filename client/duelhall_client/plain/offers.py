"""What a player types about a takeback, a claim and the next match."""

import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from duelhall_client.library import DuelhallError
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.rematch import how_to_propose, read_terms
from duelhall_client.plain.terminal import confirm_in_a_match, is_interactive, say
from duelhall_client.presentation import deadlines, rematch, takebacks, wording
from duelhall_client.presentation.modes import Online, Playing, Solo
from duelhall_protocol.frames import Terms

Send: TypeAlias = Callable[[Awaitable[None], str], Awaitable[None]]
"""Waits a while for a request. If it fails, the text is printed, and then the reason."""

UNDO_WORDS = ("undo", "takeback", "take back")
_YES_WORDS = ("yes", "y", "accept", "agree")
_NO_WORDS = ("no", "n", "decline")
ANSWER_WORDS = (*_YES_WORDS, *_NO_WORDS)
"""Each can answer a question that the opponent has put."""

# A person may be in the middle of typing "accept" when the proposal changes.
_READING_SECONDS = 1.5


class OfferCommands:
    def __init__(self, mode: Playing, printer: MatchPrinter, send: Send) -> None:
        self._mode = mode
        self._printer = printer
        self._send = send
        self._is_local = not isinstance(mode, Online)
        self._wish: str | None = None

    @property
    def wants_rematch(self) -> bool:
        return self._wish is not None

    @property
    def how_to_go_on(self) -> str:
        """For the end of a match. The caller adds how to leave."""
        others = how_to_propose(self._mode.room, is_local=self._is_local)
        return f'Type "rematch" to play again. {others}'.strip()

    async def handle(self, command: str) -> bool:
        """False if it is not one of these commands."""
        first_word, _, rest = command.partition(" ")
        request = self._printer.shown_request
        if first_word == "rematch":
            await self._wish_for_rematch(rest)
        elif command == "claim":
            await self._claim()
        elif command in ANSWER_WORDS and request and request.asker != self._mode.room.seat:
            answer = takebacks.answer(self._mode.room, request, agrees=command not in _NO_WORDS)
            await self._send(answer, "Not answered.")
        elif command in UNDO_WORDS:
            await self._ask_for_takeback()
        elif command == "accept" or (command in _YES_WORDS and self._offered and is_interactive()):
            await self._accept()
        elif command in _NO_WORDS and self._offered and is_interactive():
            say('An offer needs no refusal. Propose another match with "rematch", or type "quit".')
        elif command in ANSWER_WORDS and is_interactive():
            say("There is no question to answer just now.")
        else:
            return False
        return True

    async def _ask_for_takeback(self) -> None:
        session = self._mode.room
        if takebacks.asker_in(session.state) == session.seat:
            say(f"You have asked already. Waiting for {wording.opponent_of(session)}'s answer.")
        else:
            await self._send(
                takebacks.ask(session), "Not undone." if isinstance(self._mode, Solo) else "Not asked."
            )

    async def _claim(self) -> None:
        session = self._mode.room
        if reason := deadlines.why_no_claim(session):
            say(reason)
        elif await confirm_in_a_match(deadlines.claim_question(session)):
            await self._send(session.claim(), "Not claimed.")

    @property
    def _offered(self) -> Terms | None:
        """The opponent's offer as it was printed. The room may have another by now."""
        shown = self._printer.shown
        return rematch.offered_by_opponent(self._mode.room, shown) if shown else None

    async def _accept(self) -> None:
        terms, changed_at = self._offered, self._printer.offer_changed_at
        if terms is None:
            say("There is no offer of a takeback or a rematch to accept.")
        elif is_interactive() and changed_at and time.monotonic() - changed_at < _READING_SECONDS:
            say('Not accepted. The offer has just changed: read it, and type "accept" again.')
        else:
            self._wish = self._wish or ""
            await self._send(self._mode.offer("rematch", terms=terms), "Not accepted.")

    async def _wish_for_rematch(self, words: str) -> None:
        try:
            read_terms(self._mode.room, words, is_local=self._is_local)
        except DuelhallError as error:
            say(f"Not offered. {error}")
            return
        self._wish = words
        if self._mode.room.state["outcome"]:
            await self.offer_rematch()
        else:
            say("A rematch will be offered when this match is over.")

    async def offer_rematch(self) -> None:
        await self._send(self._offer_wish(), "Not offered.")

    async def _offer_wish(self) -> None:
        # The words are read again, since a wish from before the deal could not know whether it is sealed.
        terms = read_terms(self._mode.room, self._wish or "", is_local=self._is_local)
        await self._mode.offer("rematch", terms=terms)
        if terms and rematch.is_sealed_over_days(terms) and not self._mode.room.state["rematch"]:
            say(f'{rematch.SEALED_DAYS_ADVICE} To avoid that: "rematch {self._wish} unsealed".')
