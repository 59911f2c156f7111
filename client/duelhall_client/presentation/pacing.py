"""Shows a sealed move as one step, although its links and shares bring a quick run of states."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Literal, TypeAlias, TypedDict

from duelhall_client.library import Session, Update
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation.waiting import POLL_SECONDS, wait_while
from duelhall_protocol.frames import State
from duelhall_protocol.seats import other

# How long a run may be silent before the player is told that it waits.
_PATIENCE_SECONDS = 3.0
_PATIENCE_IF_AWAY_SECONDS = 0.5
# A spectator is not told what is owed, so for one a run ends with a pause, or when it has gone on too long.
_PAUSE_SECONDS = 0.25
_LONGEST_RUN_SECONDS = 1.0


class Stalled(TypedDict):
    """The last state's links or shares are overdue."""

    type: Literal["stalled"]


PacedUpdate: TypeAlias = Update | Stalled


def is_exchanging(state: State) -> bool:
    """Whether a client owes a post, so that nobody can move."""
    return "seal" in state and bool(state["seal"]["owing"]) and not state["outcome"]


def is_opponent_away(session: Session) -> bool:
    return session.presence is not None and not session.presence["connected"][other(session.seat)]


async def finish_exchange(session: Session) -> None:
    """Give posts that are on their way a moment. Among them are the shares that close a match."""
    await wait_while(lambda: _has_posts_coming(session), at_most=_PATIENCE_SECONDS)


def _has_posts_coming(session: Session) -> bool:
    match, state = session.sealing.match, session.state
    if match is None or match.halted or session.trouble or session.is_closed or "seal" not in state:
        return False
    if state["outcome"] and not state["seal"]["is_over"]:
        return False
    if match.outstanding is not None:
        return True
    return is_exchanging(state) and (session.seat in state["seal"]["owing"] or not is_opponent_away(session))


class Pacer:
    """Passes a room's updates on, with the states of each run merged into its last."""

    def __init__(self, room: RoomClient) -> None:
        self.is_stalled = False
        self._room = room
        self._passed: State | None = None
        self._held: State | None = None
        self._behind: list[Update] = []
        self._run_began = 0.0
        self._heard_at: float | None = None
        """When the last state came, while a run is under way."""

    @property
    def is_holding(self) -> bool:
        """Whether the room's own state is one that a player is not to be shown yet."""
        return isinstance(self._room, Session) and self._is_in_a_run(self._room.state)

    async def updates(self) -> AsyncGenerator[PacedUpdate]:
        source = self._room.updates()
        # A timeout would end the source, so the wait for its next update is a task that outlasts one.
        coming: asyncio.Future[Update | None] | None = None
        try:
            while True:
                if (seconds := self._seconds_to_wait()) is not None:
                    coming = coming or asyncio.ensure_future(anext(source, None))
                    await asyncio.wait([coming], timeout=seconds)
                    if not coming.done():
                        for each in self._give_up():
                            yield each
                        continue
                update, coming = await (coming or anext(source, None)), None
                for each in self._take(update) if update else self.release():
                    yield each
                if update is None:
                    return
        finally:
            if coming and not coming.cancel():
                coming.exception()

    def release(self) -> list[Update]:
        """All that is held back, for a reader who will not wait any longer."""
        held, behind, self._held, self._behind = self._held, self._behind, None, []
        self._passed = held or self._passed
        return [held, *behind] if held else behind

    def _take(self, update: Update) -> list[Update]:
        if update["type"] == "state":
            return self._take_state(update)
        if update["type"] not in ("presence", "chat", "clock"):
            return [*self.release(), update]
        # These name the players, so they make no sense before the first state.
        if self._held and not self._passed:
            self._behind.append(update)
            return []
        return [update]

    def _take_state(self, state: State) -> list[Update]:
        now = asyncio.get_running_loop().time()
        self.is_stalled = self.is_stalled and is_exchanging(state)
        is_in_a_run = self._is_in_a_run(state)
        self._heard_at = now if is_in_a_run else None
        if self._held:
            self._held = state | {"events": self._held["events"] + state["events"]}
        else:
            self._held, self._run_began = state, now
        is_too_long = not isinstance(self._room, Session) and now - self._run_began > _LONGEST_RUN_SECONDS
        # Before the deal there is no position to keep steady, and the opponent's arrival is news.
        return [] if is_in_a_run and state["view"] is not None and not is_too_long else self.release()

    def _is_in_a_run(self, state: State) -> bool:
        if isinstance(self._room, Session):
            match = self._room.sealing.match
            return bool(match and not match.halted and is_exchanging(state) and not self.is_stalled)
        return bool(state.get("is_sealed") and state["status"] == "playing" and self._passed)

    def _seconds_to_wait(self) -> float | None:
        if self._heard_at is None:
            return None
        patience = _PAUSE_SECONDS
        if isinstance(self._room, Session):
            patience = _PATIENCE_IF_AWAY_SECONDS if is_opponent_away(self._room) else _PATIENCE_SECONDS
        # Never zero, so that an update which has already come is read first.
        return max(self._heard_at + patience - asyncio.get_running_loop().time(), POLL_SECONDS)

    def _give_up(self) -> list[PacedUpdate]:
        self.is_stalled, self._heard_at = self.is_holding, None
        stalled: Stalled = {"type": "stalled"}
        return [*self.release(), *[stalled] * self.is_stalled]
