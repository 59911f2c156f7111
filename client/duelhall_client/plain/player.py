"""What a player can type: moves, offers and chat."""

import asyncio
from collections.abc import Awaitable

from duelhall_client.library import DuelhallError
from duelhall_client.plain.commands import chat_in, run_viewing_command
from duelhall_client.plain.offers import OfferCommands
from duelhall_client.plain.practice import give_hint
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.terminal import as_number, confirm_in_a_match, is_interactive, say
from duelhall_client.presentation import last_position, wording
from duelhall_client.presentation.context import RunAudit
from duelhall_client.presentation.modes import Playing, Solo
from duelhall_client.presentation.pacing import finish_exchange, is_exchanging
from duelhall_protocol.frames import Prompt, State
from duelhall_protocol.invites import NOT_AN_INVITE
from duelhall_protocol.mentions import mentions_a_seat_code
from duelhall_protocol.text import clean_action

_ANSWER_WAIT_SECONDS = 3
_HELP = """To move, type an action's number or its text. At any time:
  board     the position and your actions again
  list      every action, or with words after it, those that match
  history   everything that has happened
  rules     how to play
  cards     every card and where you have seen it, or with a word after it, those that match
  key       what the game's symbols and terms mean
  tips      with on or off after it: the tips for newcomers in a solo match
  hint      a good move, against a computer rival; it marks the match as practice
  say TEXT  a line of chat; mute and unmute hide and show the chat
  time      the clocks
  undo      ask to take back your last move; a computer rival always agrees
  accept    agree to a takeback, or to the match that is proposed; decline refuses a takeback
  draw      offer a draw, or accept one
  resign    give up the match, or close a room that nobody has joined
  abort     call the match off, before the deal or if your opponent never came to move
  claim     take the win, if your opponent is past the deadline of a clock of days
  rematch   play again once this match is over; it may be followed by a game, NAME=VALUE,
            a clock such as 10+5, 3d or none, and unsealed
  replay    step through the match once it is over
  review    every move judged, once the match is over; from there you can play any position again
  qr        the invite's link, as a QR code
  seat      a private link, to carry on in a browser or on another computer
  quit      leave; the match is saved"""


class PlayerCommands:
    def __init__(self, mode: Playing, printer: MatchPrinter, audit: RunAudit | None) -> None:
        self.offers = OfferCommands(mode, printer, self._send)
        self.has_printed_audit = False
        self._mode = mode
        self._printer = printer
        self._audit = audit
        self._changed = asyncio.Event()
        self._sending: asyncio.Task[None] | None = None
        self._has_ended = False

    async def handle(self, typed: str) -> None:
        session, command = self._mode.room, clean_action(typed)
        match command.split():
            case ["list", *start]:
                self._printer.actions(" ".join(start))
            case ["say" | "chat", *_]:
                await self._send(session.say(chat_in(typed) or ""), "Not sent.")
            case _ if mentions_a_seat_code(typed):
                say(f"Not played. {NOT_AN_INVITE}")
            case ["qr" | "seat", *_] if not self._is_action(command):
                await self._printer.links(command.split())
            case ["resign"]:
                was_full = all(session.state["players"])
                if await confirm_in_a_match(wording.resign_question(session)):
                    if was_full == all(session.state["players"]):
                        # A sealed seat cannot sign a resignation while another post is on its way.
                        await finish_exchange(session)
                        await self._send(session.resign())
                    else:
                        say(wording.ROOM_STAYS_OPEN)
            case ["abort"] if not self._is_action("abort"):
                if await confirm_in_a_match(wording.ABORT_QUESTION):
                    await self._send(session.abort(), "Not aborted.")
            case ["draw"] if not self._is_action("draw"):
                # A person answers for the position that they have seen. A pipe has seen none.
                version = session.state["version"] if is_interactive() else None
                if await confirm_in_a_match(self._mode.draw_question()):
                    await self._send(self._mode.offer("draw", version=version), "Not offered.")
            case ["hint"] if not self._is_action("hint"):
                if isinstance(self._mode, Solo):
                    await self._wait_for_turn()
                await give_hint(self._mode)
            case _ if not self._is_action(command) and await self.offers.handle(command):
                pass
            case ["key" | "cards" | "tips" | "hints", *_] if self._is_action(command):
                await self._move(command)
            case _:
                if not run_viewing_command(command, self._printer, help_text=_HELP):
                    await self._move(command)

    async def stays_after(self, state: State) -> bool:
        self._changed.set()
        if not state["outcome"]:
            return True
        if state["rematch"] or not all(state["players"]):
            return False
        if not self._has_ended:
            self._has_ended = True
            if self._audit and is_interactive():
                say(str(await self._audit()))
                self.has_printed_audit = True
            if self.offers.wants_rematch:
                await self.offers.offer_rematch()
            elif is_interactive():
                say(f'{self.offers.how_to_go_on} Or type "review", "replay" or "quit".')
        return self.offers.wants_rematch or is_interactive()

    async def input_ended(self) -> None:
        if self._sending and not is_interactive():
            await self._sending

    async def wait_for_last_answer(self) -> None:
        """A request can still be on its way when "quit" is read, and the summary should allow for it."""
        if self._sending and self._mode.room.trouble is None:
            await asyncio.wait([self._sending], timeout=_ANSWER_WAIT_SECONDS)

    @property
    def _prompt(self) -> Prompt | None:
        """The open prompt, once it has been printed. Until then the player cannot know its numbers."""
        shown, prompt = self._printer.shown, self._mode.room.prompt
        return prompt if shown and shown["prompt"] == prompt else None

    def _is_action(self, word: str) -> bool:
        return self._prompt is not None and word in self._prompt["actions"]

    async def _wait_for_turn(self) -> None:
        # A move from a pipe waits for its turn. A line that a person types too early is refused, because
        # it was not meant for a position that they had not seen.
        while not (self._prompt or is_interactive() or self._printer.halt_notice):
            self._changed.clear()
            await self._changed.wait()

    async def _move(self, typed: str) -> None:
        await self._wait_for_turn()
        session, prompt, number = self._mode.room, self._prompt, as_number(typed)
        if session.state["outcome"]:
            say('The match is over. Type "rematch", "review", "replay" or "quit".')
        elif reason := last_position.why_not(session):
            say(f"Not played. {reason}")
        elif self._printer.halt_notice:
            say(f"Not played. {self._printer.halt_notice}")
        elif prompt is None and is_exchanging(session.state):
            say(wording.CARD_ON_ITS_WAY)
        elif prompt is None:
            say("Your last move is still on its way." if session.pending else "It is not your move yet.")
        elif number is None:
            await self._send(session.act(self._printer.action_called(typed)))
        elif 1 <= number <= len(prompt["actions"]):
            await self._send(session.act(prompt["actions"][number - 1]))
        else:
            say(f"There is no action {number}. Type a number from 1 to {len(prompt['actions'])}.")

    async def _send(self, request: Awaitable[None], failure: str = "Not played.") -> None:
        async def send() -> None:
            try:
                await request
            except DuelhallError as error:
                if not self._mode.room.is_closed:
                    say(f"{failure} {error}")
            self._changed.set()

        self._sending = asyncio.create_task(send())
        # Without a connection the answer may take any time, and "quit" must still be read.
        await asyncio.wait([self._sending], timeout=_ANSWER_WAIT_SECONDS)
