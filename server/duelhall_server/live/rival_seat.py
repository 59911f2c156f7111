"""Plays a room's rival whenever it has a prompt.

Nothing here is stored: a rival's turn is simply a prompt of its seat. So it survives a restart, and when
several processes take it up together, the prompt's id lets only one of them through.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import SystemRandom

from duelhall_protocol.errors import DuelhallError, Refusal
from duelhall_protocol.events.practice import without_hints
from duelhall_protocol.events.takebacks import is_takeback, standing_events
from duelhall_protocol.frames import Event
from duelhall_protocol.seats import Seat
from duelhall_server.faults import log_fault
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.rooms.changes import Command
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import act, resign
from duelhall_server.rooms.room import Room
from duelhall_server.store.redis.router import StoreUnavailable


class RivalSeat:
    def __init__(self, queue: RivalQueue, commit: Callable[[Command], Awaitable[None]]) -> None:
        self._queue = queue
        self._commit = commit
        self._address: str | None = None
        self._latest: Snapshot | None = None
        self._task: asyncio.Task[None] | None = None
        self._events: list[Event] = []
        self._entries_told = 0

    def play_for(self, address: str | None) -> None:
        """Say whose share the thinking comes from. A turn that waits under another address starts again."""
        if address != self._address:
            self.stop()
            self._address = address

    def consider(self, snapshot: Snapshot) -> None:
        """Call this with each newer state of the room, and at each refresh."""
        self._latest = snapshot
        if self._due() and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._play())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._latest = self._task = None
        self._events, self._entries_told = [], 0

    def _due(self) -> tuple[Snapshot, Seat, str] | None:
        if snapshot := self._latest:
            for seat, player in enumerate(snapshot.room.players):
                if player.rival and snapshot.room.actions(seat):
                    return snapshot, seat, player.rival
        return None

    async def _play(self) -> None:
        try:
            while due := self._due():
                await self._move(*due)
        except StoreUnavailable:
            # The room is read again until Redis is back, and then `consider` starts this again.
            pass
        except Exception as error:
            log_fault(error)

    async def _move(self, snapshot: Snapshot, seat: Seat, level: str) -> None:
        room = snapshot.room
        state = state_frame(room, seat, snapshot.entries(self._entries_told))
        # A rival is handed the whole history, which is kept so that no turn has to unpack the whole log.
        self._events += state["events"]
        # It must neither count moves that were taken back nor remember what they showed.
        if any(map(is_takeback, state["events"])):
            self._events = standing_events(self._events)
        self._entries_told = snapshot.log_length
        events = without_hints(self._events) if room.practice else self._events
        action = await self._queue.choose(self._address, room, seat, level, state | {"events": events})
        try:
            await self._answer_prompt(room, seat, action)
        except Refusal:
            # Another process played first, or the match has ended. Either way the room has been re-read.
            if self._latest is snapshot:
                self._latest = None

    async def _answer_prompt(self, room: Room, seat: Seat, choice: str) -> None:
        """If the game fails at the choice, play another action. If it fails at every one, resign.

        The same choice would fail again, and the player would wait for ever.
        """
        prompt_id = room.players[seat].prompt_id

        async def try_action(action: str) -> Exception | None:
            try:
                await self._commit(partial(act, seat=seat, prompt_id=prompt_id, action=action))
            except DuelhallError:
                raise
            except Exception as error:
                return error
            return None

        if (fault := await try_action(choice)) is None:
            return
        log_fault(fault)
        others = [action for action in room.actions(seat) if action != choice]
        # Their order could give away the rival's hand.
        SystemRandom().shuffle(others)
        for action in others:
            if await try_action(action) is None:
                return
        await self._commit(
            lambda now: resign(now, seat) if now.players[seat].prompt_id == prompt_id else None
        )
