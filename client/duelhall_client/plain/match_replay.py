"""`replay` and `review`, once a match is over. Every other command goes on working meanwhile."""

import asyncio

from duelhall_client.library import DuelhallError
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.commands import QUIT_WORDS
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.replay import ReplayReader
from duelhall_client.plain.review import ReviewReader
from duelhall_client.plain.study import read_review
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_client.presentation.context import LoadReplay
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.replay import ReplayCursor, why_no_replay
from duelhall_client.presentation.review.wording import why_no_review

_LEAVING_WORDS = ("done", *QUIT_WORDS)
_WAY_BACK = "done (back to the scoresheet)"


class ReplayCommands:
    def __init__(self, room: RoomClient, printer: MatchPrinter, load: LoadReplay | None) -> None:
        self._room = room
        self._printer = printer
        self._load = load
        self._cursor: ReplayCursor | None = None
        self._reader: ReplayReader | ReviewReader | None = None
        self._judging: asyncio.Task[None] | None = None
        self._wanted: dict[str, None] = {}

    @property
    def practice(self) -> PracticeChoice | None:
        """Once it is chosen, the match is to be left."""
        return self._reader.practice if self._reader else None

    async def handle(self, command: str) -> bool:
        """False if it is not for the replay or the review."""
        prompt = self._room.state["prompt"]
        if command in ("replay", "review") and not (prompt and command in prompt["actions"]):
            await self._open(command)
        elif command in ("cancel", "done") and await self.stop_judging():
            say("The review is cancelled.")
        elif self._reader and command in _LEAVING_WORDS:
            await self.stop_judging()
            self._reader = None
            self._printer.back_to_the_scoresheet()
        else:
            is_only_waiting = self._is_judging and not command
            return is_only_waiting or (self._reader is not None and self._reader.handle(command))
        return True

    async def print_if_wanted(self) -> None:
        """A pipe cannot wait for the end of the match, so it asks beforehand."""
        if self._room.state["outcome"]:
            for what in self._wanted:
                await self._print(what)

    async def stop_judging(self) -> bool:
        """False if no review was being made."""
        judging, self._judging = self._judging, None
        if judging is None:
            return False
        if not judging.cancel():
            # A fault in the background must not pass in silence.
            judging.result()
            return False
        await asyncio.wait([judging])
        return True

    @property
    def _is_judging(self) -> bool:
        return self._judging is not None and not self._judging.done()

    async def _open(self, what: str) -> None:
        if not is_interactive():
            self._wanted[what] = None
            if not self._room.state["outcome"]:
                say(f"The {what} will be printed when this match is over.")
        elif what == "replay" or why_no_review(self._room.state):
            await self._print(what)
        elif self._is_judging:
            say('The moves are being judged. Type "cancel" to stop.')
        else:
            self._judging = asyncio.create_task(self._print(what))

    async def _print(self, what: str) -> None:
        reason = (why_no_replay if what == "replay" else why_no_review)(self._room.state)
        if reason or not self._load:
            say(reason or f"This match has no {what}.")
            return
        reader: ReplayReader | ReviewReader
        try:
            self._cursor = self._cursor or await self._load()
            if what == "replay":
                self._cursor.go_to(0)
                reader = ReplayReader(self._cursor, leaving=_WAY_BACK)
            else:
                how = 'Type "cancel" to stop.' if is_interactive() else "Ctrl+C cancels."
                reader = await read_review(self._cursor, leaving=_WAY_BACK, how_to_cancel=how)
        except DuelhallError as error:
            say(f"No {what}. {error}")
            return
        self._reader = reader if reader.start() else None
