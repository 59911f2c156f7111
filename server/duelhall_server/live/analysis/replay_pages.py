"""Answers `replay` requests for one room, with a bounded amount of work for each."""

import asyncio
from itertools import islice

from duelhall_protocol.codecs import Codec
from duelhall_protocol.frames import ReplayPage, ReplayStep
from duelhall_protocol.requests import GetReplay
from duelhall_server.live.analysis.replaying import KeptReplay
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.visitor import Visitor
from duelhall_server.rooms.frames import replay_page, replay_step
from duelhall_server.rooms.replay import BOOKMARK_INTERVAL, Replay

PAGE_STEPS = 32
PAGE_BYTES = 1 << 16
PARTS_PREPARED_PER_REQUEST = 16
KEPT_SECONDS = 120


class ReplayPages:
    """Keeps the room's `Replay` for as long as someone is asking for pages of it."""

    __slots__ = ("_kept", "_timer")

    def __init__(self) -> None:
        self._kept: KeptReplay | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def page(
        self, snapshot: Snapshot, request: GetReplay, visitor: Visitor, codec: Codec
    ) -> ReplayPage:
        """The page has no steps until all of the match has been prepared."""
        visitor.check_replay()
        replay = self._replay_of(snapshot)
        for _ in range(PARTS_PREPARED_PER_REQUEST):
            if replay.is_ready:
                break
            may_go_on = visitor.count_replay(BOOKMARK_INTERVAL)
            replay.prepare()
            if not may_go_on:
                break
            # Other connections have their turn between two parts.
            await asyncio.sleep(0)
        if not replay.is_ready or request.start >= replay.length:
            return replay_page(replay, request, [])
        # A step that is sent costs about as much again as playing it does.
        visitor.count_replay(request.start % BOOKMARK_INTERVAL + 2 * PAGE_STEPS)
        return replay_page(replay, request, _steps_that_fit(replay, request, codec))

    def forget(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._kept = self._timer = None

    def _replay_of(self, snapshot: Snapshot) -> Replay:
        kept = self._kept
        self.forget()
        if kept is None or kept.is_stale(snapshot):
            kept = KeptReplay(snapshot)
        self._kept, self._timer = kept, asyncio.get_running_loop().call_later(KEPT_SECONDS, self.forget)
        return kept.replay


def _steps_that_fit(replay: Replay, request: GetReplay, codec: Codec) -> list[ReplayStep]:
    """At least one, however large a game's view is."""
    steps: list[ReplayStep] = []
    size = 0
    for number, step in enumerate(islice(replay.steps(request.start), PAGE_STEPS), request.start):
        shown = replay_step(replay, step, request.viewer, is_last=number == replay.length - 1)
        size += len(codec.encode(shown))
        if steps and size > PAGE_BYTES:
            break
        steps.append(shown)
    return steps
