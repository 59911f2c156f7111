"""Follows a room in lines of text, with the commands that need no seat. On its own, it is a spectator."""

import asyncio

from duelhall_client.library import Update
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.printer import MatchPrinter, say_events
from duelhall_client.plain.terminal import is_interactive, next_line, say
from duelhall_client.presentation.context import MatchContext
from duelhall_protocol.text import clean_action

LEAVING = ("quit", "exit", "q")


class PlainRoom:
    HELP = """You are watching, so you can only look:
  board    the position again
  history  everything that has happened
  rules    how to play
  time     the clocks
  mute     hide the players' chat; unmute shows it again
  quit     leave"""

    def __init__(self, room: RoomClient, context: MatchContext) -> None:
        self.printer = MatchPrinter(room, context)
        self._room = room

    async def play(self) -> None:
        """Return when the room has nothing more to show, or the user leaves."""
        self.printer.greet()
        telling, listening = asyncio.create_task(self.tell()), asyncio.create_task(self.listen())
        try:
            await asyncio.wait([telling, listening], return_when=asyncio.FIRST_COMPLETED)
            for task in (telling, listening):
                if task.done():
                    task.result()
        finally:
            telling.cancel()
            listening.cancel()

    async def tell(self) -> None:
        async for update in self._room.updates():
            self.printer.print_update(update)
            if not await self.goes_on_after(update):
                return

    async def goes_on_after(self, update: Update) -> bool:
        if update["type"] != "state" or not update["outcome"]:
            return True
        if update["rematch"] or not all(update["players"]):
            return False
        if is_interactive() and not update["offers"]["rematch"]:
            say('Stay to follow a rematch, or type "quit".')
        return is_interactive()

    async def listen(self) -> None:
        while (typed := await next_line()) is not None:
            if clean_action(typed) in LEAVING:
                return
            await self.obey(typed)
        await self.input_ended()

    async def input_ended(self) -> None:
        """A spectator has nothing to type, so an empty input is no reason to stop."""
        if not is_interactive():
            await asyncio.Event().wait()

    async def obey(self, typed: str) -> None:
        match command := clean_action(typed):
            case "":
                pass
            case "help" | "?":
                say(self.HELP)
            case "board":
                self.printer.position()
            case "history":
                say_events(self._room.history)
            case "rules":
                say(self._room.seated["guide"])
            case "time":
                self.printer.clocks()
            case "mute" | "unmute":
                self.printer.is_muted = command == "mute"
                say(
                    'The chat is hidden until you type "unmute".'
                    if command == "mute"
                    else "The chat is shown."
                )
            case _:
                await self.unknown(command)

    async def unknown(self, typed: str) -> None:
        say('A spectator cannot move or chat. Type "help" for the commands.')
