"""What a spectator can type."""

import asyncio

from duelhall_client.plain.commands import run_viewing_command
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_protocol.frames import State
from duelhall_protocol.text import clean_action

_HELP = """You are watching, so you can only look:
  board    the position again
  history  everything that has happened
  rules    how to play
  cards    every card and where it has been seen, or with a word after it, those that match
  key      what the game's symbols and terms mean
  time     the clocks
  replay   step through the match once it is over
  review   every move judged, once the match is over
  mute     hide the players' chat; unmute shows it again
  quit     leave"""


class SpectatorCommands:
    def __init__(self, printer: MatchPrinter) -> None:
        self._printer = printer

    async def handle(self, typed: str) -> None:
        if not run_viewing_command(clean_action(typed), self._printer, help_text=_HELP):
            say('A spectator cannot move or chat. Type "help" for the commands.')

    async def stays_after(self, state: State) -> bool:
        if not state["outcome"]:
            return True
        if state["rematch"] or not all(state["players"]):
            return False
        if is_interactive() and not state["offers"]["rematch"]:
            say('Stay to follow a rematch, or type "review", "replay" or "quit".')
        return is_interactive()

    async def input_ended(self) -> None:
        """A spectator has nothing to type, so the end of a pipe is no reason to stop watching."""
        if not is_interactive():
            await asyncio.Event().wait()
