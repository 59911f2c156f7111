"""`replay`, once a match is over. Every other command goes on working meanwhile."""

from duelhall_client.library import DuelhallError
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.commands import QUIT_WORDS
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.replay import ReplayReader
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_client.presentation.context import LoadReplay
from duelhall_client.presentation.replay import why_no_replay

_LEAVING_WORDS = ("done", *QUIT_WORDS)


class ReplayCommands:
    def __init__(self, room: RoomClient, printer: MatchPrinter, load: LoadReplay | None) -> None:
        self._room = room
        self._printer = printer
        self._load = load
        self._reader: ReplayReader | None = None
        self._is_wanted = False

    async def handle(self, command: str) -> bool:
        """False if it is not for the replay."""
        prompt = self._room.state["prompt"]
        if command == "replay" and not (prompt and command in prompt["actions"]):
            await self._open()
        elif self._reader and command in _LEAVING_WORDS:
            self._reader = None
            self._printer.back_to_the_scoresheet()
        else:
            return self._reader is not None and self._reader.handle(command)
        return True

    async def print_if_wanted(self) -> None:
        """A pipe cannot wait for the end of the match, so it asks beforehand."""
        if self._is_wanted and self._room.state["outcome"]:
            await self._print()

    async def _open(self) -> None:
        if is_interactive():
            await self._print()
        else:
            self._is_wanted = True
            if not self._room.state["outcome"]:
                say("The replay will be printed when this match is over.")

    async def _print(self) -> None:
        if (reason := why_no_replay(self._room.state)) or not self._load:
            say(reason or "This match has no replay.")
            return
        try:
            reader = ReplayReader(await self._load(), leaving="done (back to the scoresheet)")
        except DuelhallError as error:
            say(f"No replay. {error}")
            return
        self._reader = reader if reader.start() else None
