"""What a player, or a bot, can do at a seat."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from functools import cached_property
from typing import Any

from duelhall_client.library.offers import Offers
from duelhall_client.library.sealed.poster import TAKEBACK_CAME_FIRST, UNCONFIRMED
from duelhall_client.library.sealed.record import sealed_record
from duelhall_client.library.seat_client import SeatClient
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.fields import MAX_ACTION_LENGTH
from duelhall_protocol.frames import Frame, Hint, Prompt
from duelhall_protocol.mentions import mentions_a_seat_code
from duelhall_protocol.requests import Offering
from duelhall_protocol.text import clean_chat

# A bot that is refused for ever must not take a whole core, or the server's time.
_QUICK_REPEATS = 20
_REPEAT_SECONDS = 0.25


class Session(SeatClient):
    """A seat at a match, kept through any number of connections.

    Use it with `async with`. Only the first connection can fail: later ones are retried without end.
    """

    _takes_turns = False

    @cached_property
    def _offers(self) -> Offers:
        return Offers(self, self._ask_noting_resends, self._poster, self._witness, self._keeper)

    async def turns(self) -> AsyncIterator[Prompt]:
        """Each prompt of this seat until the match is over. Use it in place of `updates`.

        A prompt that is still open after a refusal comes again.
        """
        self._takes_turns = True
        self._wake_turns()
        last_id, repeats = None, 0
        async for _ in self.updates():
            if self.state["status"] == "over":
                return
            if self.sealing.halted:
                raise self.sealing.halted
            # Only the present matters here, so updates that have piled up are skipped.
            if not (self._updates.would_wait and self.prompt):
                continue
            last_id, repeats = self.prompt["id"], repeats + 1 if self.prompt["id"] == last_id else 0
            if repeats > _QUICK_REPEATS:
                await asyncio.sleep(_REPEAT_SECONDS)
            if self.prompt:
                yield self.prompt

    def _wake_turns(self) -> None:
        """`turns` looks at the prompt after each update, and a refusal brings none."""
        if self._takes_turns and self._was_seated and self._updates.would_wait:
            self._updates.put({**self.state, "events": []})

    async def act(self, action: str) -> None:
        """Answer the prompt, and return once the move is stored or the match has ended without it.

        Raises `Refusal` if it is not legal. A sealed move that the server refuses stays `pending`.
        """
        if self.pending is not None or self.is_closed or self.last_position:
            # A bot that tries again at once must let other tasks run, or the answer could never arrive.
            await asyncio.sleep(0)
        self._check_is_seated()
        if self.pending is not None:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, UNCONFIRMED)
        # No action is longer than this, and a message past the server's limit would close the connection.
        action = action[:MAX_ACTION_LENGTH]
        await (self._act_sealed(action) if self.sealing.match else self._act_ordinary(action))

    async def _act_sealed(self, action: str) -> None:
        try:
            await self._poster.act(action)
        except BaseException:
            self._wake_turns()
            raise

    async def _act_ordinary(self, action: str) -> None:
        if not self.sealing.may_play:
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "The cards have not been dealt yet.")
        prompt = self.state["answered"] + 1
        was_open, events = self.prompt is not None, len(self.history)
        self._check_is_open()
        self._witness.sends(prompt, action)
        try:
            await self._ask({"type": "act", "prompt": prompt, "action": action})
        except Refusal as refusal:
            if refusal.code == ErrorCode.ILLEGAL_ACTION:
                if self.state["outcome"]:
                    return
                if was_open:
                    self._witness.was_refused(prompt, action)
            if refusal.code == ErrorCode.STALE_PROMPT and any(map(is_takeback, self.history[events:])):
                raise Refusal(refusal.code, TAKEBACK_CAME_FIRST) from None
            raise

    async def resign(self) -> None:
        self._check_is_seated()
        if await self._poster.end_by_post("resign"):
            return
        self._check_is_open()
        self._witness.asks("resign")
        await self._ask({"type": "resign"})

    async def abort(self) -> None:
        """Call off the match, with no winner. Raises `Refusal`, with the reason, if that is not allowed."""
        self.check_feature("abort", "abort a match")
        if await self._poster.end_by_post("abort"):
            return
        self._check_is_open()
        self._witness.asks("abort")
        await self._ask({"type": "abort"})

    async def claim(self) -> None:
        """Win against an opponent who is past the deadline of a days clock. Otherwise raises `Refusal`."""
        self.check_feature("claim", "claim a win")
        await self._ask({"type": "claim"})

    async def hint(self) -> Hint:
        """The best action for this seat's prompt, in a match against a rival, which it makes practice.

        Raises `Refusal`, with the reason, if there is none.
        """
        self.check_feature("hint", "give a hint")
        answer = await self._ask({"type": "hint", "prompt": self.state["answered"] + 1})
        if answer["type"] != "hint":
            raise DuelhallError("The server did not send the hint.")
        return answer

    async def offer(
        self, what: Offering, *, version: int | None = None, terms: Mapping[str, Any] | None = None
    ) -> None:
        """Offer a `draw`, a `rematch` or a `takeback`, or accept the opponent's offer of one.

        Give a state's `version` to offer a draw or a takeback in that position only, or get a `Refusal`.
        `terms` are a rematch's. What they leave out stays as in this match.
        """
        self._check_is_seated()
        self._check_is_open()
        if what == "draw":
            await self._offers.draw(version)
        elif what == "takeback":
            await self._offers.takeback(version)
        elif what == "rematch":
            await self._offers.rematch(terms or {})
        else:
            raise Refusal(ErrorCode.BAD_MESSAGE, "An offer is of a draw, a rematch or a takeback.")

    async def decline_takeback(self) -> None:
        """It does nothing unless the opponent has asked for one. A move declines it too."""
        await self._offers.decline_takeback()

    async def accept_fallback(self) -> None:
        """Play on, although the match is less than sealed. See `Sealing`."""
        if self.sealing.awaits_consent:
            self._check_is_open()
            self._take_whole_state(self._interpret(self._gate.accept_fallback(), is_first=True))
            await self._send_now()

    async def say(self, text: str) -> None:
        try:
            if mentions_a_seat_code(text):
                raise ValueError("that line has a private seat code, with which anyone could play your cards")
            line = clean_chat(text)
        except ValueError as error:
            self._wake_turns()
            raise Refusal(ErrorCode.BAD_MESSAGE, f"{str(error).capitalize()}.") from None
        await self._ask({"type": "chat", "text": line})

    async def record(self) -> dict[str, Any]:
        """Fetch a finished match's record, and add what this player saw and sent as its `witness`."""
        self._check_is_seated()
        if self.sealing.match:
            return await sealed_record(self, super().record)
        record = await super().record()
        # The lists are copied, because the session goes on noting while the caller reads them.
        notes = {kind: list(notes) for kind, notes in self._witness.notes.items()}
        if self.ticket.is_pledged_elsewhere:
            notes["doubts"].append("pledged-elsewhere")
        mark = {"is_fallback": True} if self.ticket.mode == "ordinary" else {}
        return record | {"witness": {"seat": self.seat, "pledges": self.ticket.pledges, **notes, **mark}}

    async def _ask_noting_resends(self, request: dict[str, Any]) -> tuple[Frame, bool]:
        resends = self._resends
        return await self._ask(request), self._resends != resends

    def _take_frame(self, frame: Frame) -> None:
        super()._take_frame(frame)
        if frame["type"] == "error":
            self._wake_turns()
