"""Plays a match from lines of input."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace

from duelhall_client.library import DuelhallError, Session, Update
from duelhall_client.plain.room import PlainRoom
from duelhall_client.plain.terminal import as_number, is_interactive, is_yes, next_line, say
from duelhall_client.presentation import wording
from duelhall_client.presentation.clocks import is_short, spell_time
from duelhall_client.presentation.context import MatchContext
from duelhall_protocol.frames import Prompt
from duelhall_protocol.requests import Offering
from duelhall_protocol.text import clean_action

_PATIENCE_SECONDS = 3
_LAST_WARNING_SECONDS = 10


class PlainMatch(PlainRoom):
    HELP = """To move, type an action's number or its text. At any time:
  board     the position and your actions again
  list      every action, or with a word after it, those that start so
  history   everything that has happened
  rules     how to play
  say TEXT  a line of chat; mute and unmute hide and show the chat
  time      the clocks
  draw      offer a draw, or accept one
  resign    give up the match, or close a room that nobody has joined
  rematch   play again once this match is over
  quit      leave; the match is saved"""

    def __init__(self, session: Session, context: MatchContext) -> None:
        super().__init__(session, context)
        self.session = session
        self.context = context
        """Its audit goes once it has been told."""
        self._news = asyncio.Event()
        self._sending: asyncio.Task[None] | None = None
        self._wants_rematch = False
        self._has_ended = False

    async def tell(self) -> None:
        warning = asyncio.create_task(self._warn_of_time()) if self.session.state["clock"] else None
        try:
            await super().tell()
        finally:
            if warning:
                warning.cancel()

    async def goes_on_after(self, update: Update) -> bool:
        self._news.set()
        if update["type"] != "state" or not update["outcome"]:
            return True
        if update["rematch"] or not all(update["players"]):
            return False
        if not self._has_ended:
            self._has_ended = True
            if self.context.audit and is_interactive():
                say(str(await self.context.audit()))
                self.context = replace(self.context, audit=None)
            if self._wants_rematch:
                await self._send(self.offer("rematch"))
            elif is_interactive():
                say('Type "rematch" to play again, or "quit".')
        return self._wants_rematch or is_interactive()

    async def _warn_of_time(self) -> None:
        """Once when time is short, and once more in the last seconds."""
        warnings = 0
        while clock := self.session.state["clock"]:
            left = self.session.seconds_left(self.session.seat) or 0
            due = is_short(clock, left) + (is_short(clock, left) and left < _LAST_WARNING_SECONDS)
            if due > warnings and self.session.prompt:
                say(f"Time is short: you have {spell_time(left)}.")
            warnings = due if self.session.prompt else min(due, warnings)
            await asyncio.sleep(0.25)

    async def input_ended(self) -> None:
        if self._sending and not is_interactive():
            await self._sending

    async def obey(self, typed: str) -> None:
        match clean_action(typed).split():
            case ["list", *start]:
                self.printer.actions(" ".join(start))
            case ["say" | "chat", *_]:
                await self._send(self.session.say("".join(typed.split(maxsplit=1)[1:])), "Not sent.")
            case ["resign"]:
                if await _agrees(wording.resign_question(self.session)):
                    await self._send(self.session.resign())
            case ["draw"] if "draw" not in (self._prompt or {"actions": ()})["actions"]:
                if await _agrees(self.draw_question()):
                    await self._send(self.offer("draw"), "Not offered.")
            case ["rematch"]:
                self._wants_rematch = True
                if self.session.state["outcome"]:
                    await self._send(self.offer("rematch"), "Not offered.")
                else:
                    say("A rematch will be offered when this match is over.")
            case _:
                await super().obey(typed)

    def draw_question(self) -> str:
        return wording.draw_question(self.session)

    async def offer(self, what: Offering) -> None:
        await self.session.offer(what)

    @property
    def _prompt(self) -> Prompt | None:
        """The open prompt, once it has been printed: a number means nothing before that."""
        shown = self.printer.shown
        return self.session.prompt if shown and shown["prompt"] == self.session.prompt else None

    async def unknown(self, typed: str) -> None:
        # A pipe's moves wait their turn. A person's stray line must not become their next move.
        while not self._prompt and not is_interactive():
            self._news.clear()
            await self._news.wait()
        prompt, number = self._prompt, as_number(typed)
        if self.session.state["outcome"]:
            say('The match is over. Type "rematch" or "quit".')
        elif prompt is None:
            say("Your last move is still on its way." if self.session.pending else "It is not your move yet.")
        elif number is None:
            await self._send(self.session.act(typed))
        elif 1 <= number <= len(prompt["actions"]):
            await self._send(self.session.act(prompt["actions"][number - 1]))
        else:
            say(f"There is no action {number}. Type a number from 1 to {len(prompt['actions'])}.")

    async def _send(self, request: Awaitable[None], failure: str = "Not played.") -> None:
        async def send() -> None:
            try:
                await request
            except DuelhallError as error:
                if not self.session.is_closed:
                    say(f"{failure} {error}")
            self._news.set()

        self._sending = asyncio.create_task(send())
        # On a dead link the answer may be long in coming, and "quit" must still work.
        await asyncio.wait([self._sending], timeout=_PATIENCE_SECONDS)


async def _agrees(question: str) -> bool:
    say(f"{question} Type yes or no.")
    return is_yes(await next_line())
