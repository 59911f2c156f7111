"""Keeps a line that a person typed or pasted ahead from becoming a move in a turn they have not seen."""

import select
import sys

from duelhall_client.plain.commands import CommandHandler, chat_in
from duelhall_client.plain.offers import ANSWER_WORDS
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.terminal import as_number, is_interactive, say
from duelhall_client.presentation import rematch, takebacks
from duelhall_client.presentation.modes import Playing
from duelhall_protocol.frames import Prompt, State
from duelhall_protocol.seats import other
from duelhall_protocol.text import clean_action, excerpt


def has_line_waiting() -> bool:
    """Whether a person has entered a line that is not read yet. Windows cannot `select` on its console."""
    return sys.platform != "win32" and is_interactive() and bool(select.select([0], [], [], 0)[0])


class TypedAheadCommands:
    """Refuses the moves among lines that were waiting when a turn began, or that came with a line of chat.

    Likewise it refuses an answer that was waiting when the opponent's question came.
    """

    def __init__(self, mode: Playing, player: CommandHandler, printer: MatchPrinter) -> None:
        self._printer = printer
        self._mode = mode
        self._player = player
        self._prompt: Prompt | None = None
        self._why_not: str | None = None
        self._question: object = None
        self._is_before_the_question = False

    def before_printing(self, state: State) -> None:
        """Not after it, when a quick answer to the new turn may be waiting already."""
        if state["prompt"] and state["prompt"] != self._prompt:
            self.note_new_turn()
        self._prompt = state["prompt"]
        session = self._mode.room
        is_asked = takebacks.asker_in(state) == other(session.seat)
        question = is_asked or rematch.offered_by_opponent(session, state)
        if question and (question != self._question or state["events"]) and has_line_waiting():
            self._is_before_the_question = True
        self._question = question

    def note_new_turn(self) -> None:
        if has_line_waiting():
            self._why_not = self._why_not or "It was typed before this turn began."

    async def handle(self, typed: str) -> None:
        why_not, prompt = self._why_not, self._mode.room.prompt
        is_listed = (
            why_not and prompt and self._printer.action_called(clean_action(typed)) in prompt["actions"]
        )
        is_move = as_number(typed) is not None or is_listed
        if chat_in(typed) is not None and has_line_waiting():
            self._why_not = 'It came with a line of chat. Start each line of chat with "say".'
        if why_not and is_move:
            say(f'"{excerpt(typed)}" was not played. {why_not}')
        elif self._is_before_the_question and clean_action(typed) in ANSWER_WORDS:
            say(f'"{excerpt(typed)}" is not taken as an answer. It was typed before the question came.')
        else:
            await self._player.handle(typed)
        self.stop_refusing_if_caught_up()

    def stop_refusing_if_caught_up(self) -> None:
        """Call it between lines, since the last one that was waiting may never reach `handle`."""
        if not has_line_waiting():
            self._why_not, self._is_before_the_question = None, False

    async def stays_after(self, state: State) -> bool:
        return await self._player.stays_after(state)

    async def input_ended(self) -> None:
        await self._player.input_ended()
