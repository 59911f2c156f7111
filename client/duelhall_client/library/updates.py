"""What a client tells its reader, and the queue of what has not been read yet."""

import asyncio
from collections import deque
from typing import Any, Literal, TypeAlias, TypedDict, cast

from duelhall_protocol.frames import Chat, ClockFrame, Presence, State

CHAT_LINES_KEPT = 500
_MOST_UNREAD = 2000


class LinkChange(TypedDict):
    """`trouble` says why moves cannot be stored just now, or is None once they can again."""

    type: Literal["link"]
    trouble: str | None


class Rewound(TypedDict):
    """The server has lost moves that it had shown. The next state carries the history that it has."""

    type: Literal["rewound"]


class Unsaved(TypedDict):
    """The witness cannot write its journal. Play goes on, but the match cannot be verified. It comes once."""

    type: Literal["unsaved"]
    reason: str


class Fallback(TypedDict):
    """A match that was to be sealed is less than that. It comes before anything is revealed or played."""

    type: Literal["fallback"]
    reason: str


class Halt(TypedDict):
    """A sealed seat has stopped playing. It can still resign."""

    type: Literal["halted"]
    reason: str


Update: TypeAlias = State | Presence | ClockFrame | Chat | LinkChange | Rewound | Unsaved | Fallback | Halt


class UpdateQueue:
    """A bot need not read any updates, so they must not pile up.

    When there are too many, only the latest of each type is kept, with every event and the recent chat.
    """

    def __init__(self) -> None:
        self._unread: deque[Update] = deque()
        self._is_closed = False
        self._changed = asyncio.Event()

    @property
    def would_wait(self) -> bool:
        """Whether `get` would."""
        return not (self._unread or self._is_closed)

    def put(self, update: Update) -> None:
        self._unread.append(update)
        if len(self._unread) > _MOST_UNREAD:
            self._unread = deque(_condensed(cast(Any, self._unread)))
        self._changed.set()

    def close(self) -> None:
        self._is_closed = True
        self._changed.set()

    async def get(self) -> Update | None:
        """None once the queue is closed and all of it has been read."""
        while self.would_wait:
            self._changed.clear()
            await self._changed.wait()
        return self._unread.popleft() if self._unread else None


def _condensed(updates: deque[dict[str, Any]]) -> list[Any]:
    latest: dict[str, dict[str, Any]] = {}
    events: list[Any] = []
    chat: deque[dict[str, Any]] = deque(maxlen=CHAT_LINES_KEPT)
    for update in updates:
        if update["type"] == "chat":
            chat.append(update)
            continue
        if update["type"] == "rewound":
            # The next state carries the whole history again.
            events = []
            latest.pop("state", None)
        elif update["type"] == "state":
            events += update["events"]
            update = update | {"events": events}
        latest.pop(update["type"], None)
        latest[update["type"]] = update
    return [*latest.values(), *chat]
