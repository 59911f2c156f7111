"""Solo and hot-seat matches in lines of text."""

import asyncio
from contextlib import aclosing

from duelhall_client.library import Session
from duelhall_client.plain.match import PlainMatch
from duelhall_client.plain.printer import MatchPrinter, say_events
from duelhall_client.plain.room import LEAVING
from duelhall_client.plain.terminal import is_interactive, next_line, say
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat, public_events
from duelhall_protocol.requests import Offering
from duelhall_protocol.text import clean_action

_PAUSING = ("pause", "help", "?", "rules")
_CONTINUING = ("", "continue")
_SCROLLBACK_NOTICE = (
    "Plain text cannot hide the scrollback: whoever scrolls up can read the other player's secrets. "
    "The full screen can."
)
_BLANK_LINES = 50


class PlainSolo(PlainMatch):
    def __init__(self, session: Session, context: MatchContext, rival_may_move: asyncio.Event) -> None:
        super().__init__(session, context)
        self._rival_may_move = rival_may_move

    async def listen(self) -> None:
        if not self._rival_may_move.is_set():
            self._pause()
        await super().listen()

    def _pause(self) -> None:
        self._rival_may_move.clear()
        if not self.session.state["outcome"]:
            say('Paused. Type "continue" or a move to go on.')

    async def obey(self, typed: str) -> None:
        command = clean_action(typed)
        if command in _PAUSING:
            if command != "pause":
                await super().obey(command)
            self._pause()
            return
        if command not in ("board", "history") and not self._rival_may_move.is_set():
            self._rival_may_move.set()
            say("Continuing.")
        if command not in _CONTINUING:
            await super().obey(command)


class PlainHotSeat(PlainMatch):
    """One thing at a time, since no move can come from elsewhere."""

    def __init__(self, pair: HotSeat, context: MatchContext, *, is_resumed: bool) -> None:
        super().__init__(pair.room, context)
        self._pair = pair
        self._owes_pause = is_resumed
        self._shows_secrets = False
        self._told = [0, 0]

    async def play(self) -> None:
        seated = self.session.seated
        say(f'{seated["title"]}, room {seated["room"]}, at one terminal. Type "help" for the commands.')
        say(_SCROLLBACK_NOTICE)
        async with aclosing(self._pair.changes()) as changes:
            shown = None
            while True:
                while not self._pair.is_in_sync or self._pair.room.pending:
                    await anext(changes)
                self._pair.pass_if_done()
                if self._owes_pause or shown != self._pair.room.state["version"]:
                    shown = self._pair.room.state["version"]
                    if not await self._hand_over():
                        return await self._offer_another() if self.session.state["outcome"] else None
                typed = await next_line()
                if typed is None or (command := clean_action(typed)) in LEAVING:
                    return None
                self._owes_pause = command in _PAUSING
                if command == "draw" and self._shows_secrets:
                    say("\n" * _BLANK_LINES)
                if command == "history":
                    say_events(self._pair.history)
                elif command != "pause":
                    await self.obey(command)
                if self._owes_pause and command != "pause" and not await self._wait("Press Enter to go on."):
                    return None

    def draw_question(self) -> str:
        return self._pair.draw_question()

    async def offer(self, what: Offering) -> None:
        await self._pair.offer(what)

    async def _offer_another(self) -> None:
        if not self._wants_rematch and not self.session.state["rematch"] and is_interactive():
            say('Type "rematch" to play again, or anything else to leave.')
            self._wants_rematch = clean_action(await next_line() or "") == "rematch"
        if self._wants_rematch:
            await self.offer("rematch")

    async def _hand_over(self) -> bool:
        """Show the active player their position. False if the sitting ends here."""
        pair, session = self._pair, self._pair.room
        news = session.history[self._told[session.seat] :]
        self._told = [len(each.history) for each in pair.sessions]
        is_covered = (pair.must_cover or self._owes_pause) and not session.state["outcome"]
        if is_covered:
            pair.pause()
        if not pair.shows_secrets and (is_covered or self._shows_secrets):
            say("\n" * _BLANK_LINES)
        say_events(public_events(news))
        if is_covered:
            if not await self._wait(f"{pair.cover_heading()} Press Enter to continue."):
                return False
            pair.resume()
        self._owes_pause, self._shows_secrets = False, pair.shows_secrets
        self.session, self.printer = session, MatchPrinter(session, self.context, is_shared=True)
        self.printer.print_update({**session.state, "events": []})
        return not session.state["outcome"]

    @staticmethod
    async def _wait(request: str) -> bool:
        say(request)
        while (typed := await next_line()) is not None and clean_action(typed) not in LEAVING:
            if clean_action(typed) in _CONTINUING:
                return True
            say(request)
        return False
