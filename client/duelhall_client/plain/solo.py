"""Pausing a solo match in plain text."""

from duelhall_client.plain.commands import CONTINUE_WORDS, PAUSE_WORDS, TIP_WORDS, CommandHandler
from duelhall_client.plain.lookup import LOOKUP_WORDS
from duelhall_client.plain.offers import UNDO_WORDS
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.modes import Solo
from duelhall_protocol.frames import State
from duelhall_protocol.text import clean_action

_WHILE_PAUSED = ("board", "history", *TIP_WORDS, *LOOKUP_WORDS)


class SoloCommands:
    """Pauses and resumes the rival, and passes every other command on to the player's handler."""

    def __init__(self, solo: Solo, player: CommandHandler) -> None:
        self._solo = solo
        self._player = player

    def remind_if_paused(self) -> None:
        if self._solo.is_paused:
            self._pause()

    async def handle(self, typed: str) -> None:
        command = clean_action(typed)
        if command in PAUSE_WORDS:
            if command != "pause":
                await self._player.handle(command)
            self._pause()
            return
        keeps_pause = command in UNDO_WORDS or command.partition(" ")[0] in _WHILE_PAUSED
        if self._solo.is_paused and not keeps_pause:
            self._solo.resume()
            say("Continuing.")
        if command not in CONTINUE_WORDS:
            await self._player.handle(typed)

    async def stays_after(self, state: State) -> bool:
        return await self._player.stays_after(state)

    async def input_ended(self) -> None:
        await self._player.input_ended()

    def _pause(self) -> None:
        self._solo.pause()
        if not self._solo.room.state["outcome"]:
            say('Paused. Type "continue" or a move to go on.')
