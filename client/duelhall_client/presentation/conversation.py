"""The chat as one viewer has it: what was said, and what they are writing. It outlives a match."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.updates import CHAT_LINES_KEPT
from duelhall_client.presentation import wording
from duelhall_client.presentation.outbox import Outbox, OutgoingLine
from duelhall_protocol.frames import Chat
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import printable


class Line(NamedTuple):
    name: str
    text: str
    is_own: bool


class Conversation:
    def __init__(self, on_settled: Callable[[OutgoingLine], None]) -> None:
        self.lines: deque[Line] = deque(maxlen=CHAT_LINES_KEPT)
        self.outbox = Outbox(on_settled)
        self.draft = ""
        self.cursor = 0
        self.unread = 0
        self.is_muted = False
        self._late: list[tuple[Seat, str]] = []
        self._expected_again: list[tuple[Seat, str]] = []

    @property
    def unsent(self) -> list[str]:
        texts = [*(line.text for line in self.outbox.lines), self.draft]
        return [text for text in texts if text.strip()]

    def enter(self, room: RoomClient) -> None:
        """Carry on in this room."""
        self._expected_again, self._late = self._late, []
        if isinstance(room, Session):
            self.outbox.use(room)

    def add(self, room: RoomClient, frame: Chat) -> bool:
        """False for a line that is here already."""
        key = frame["seat"], frame["text"]
        # A line that reaches a room after its rematch was agreed is sent again in the new one.
        if key in self._expected_again:
            self._expected_again.remove(key)
            return False
        if room.state["rematch"]:
            self._late.append(key)
        name = wording.names_of(room.state)[frame["seat"]]
        self.lines.append(Line(name, printable(frame["text"]), frame["seat"] == room.seated["seat"]))
        return True
