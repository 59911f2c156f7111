"""Answers `review` requests for one room. The judging goes on only while someone keeps asking."""

import asyncio
import time

from duelhall_protocol.errors import Refusal
from duelhall_protocol.frames import ReviewProgress
from duelhall_protocol.reviews import Review
from duelhall_server.faults import log_fault
from duelhall_server.live.analysis.replaying import KeptReplay, feed_steps, prepare
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.visitor import Visitor
from duelhall_server.review.decisions import Decisions
from duelhall_server.review.judging import Judgement, failed, judge
from duelhall_server.review.summary import summarize

PATIENCE_SECONDS = 3


class _Work(KeptReplay):
    """What has been done so far, which a later request takes up again."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        room, replay = snapshot.room, self.replay
        self.decisions = Decisions(room.game, room.options, moves=replay.moves, hindsight=replay.hindsight)
        self.judgements: list[Judgement] = []
        self.total: int | None = None
        self.review: Review | None = None
        self.refusal: Refusal | None = None

    async def prepare(self) -> None:
        await prepare(self.replay)
        await feed_steps(self.replay, self.decisions.follow)
        self.total = len(self.decisions.questions)


class ReviewJob:
    __slots__ = ("_address", "_asked_at", "_queue", "_task", "_work")

    def __init__(self, queue: RivalQueue) -> None:
        self._queue = queue
        self._work: _Work | None = None
        self._task: asyncio.Task[None] | None = None
        self._address: str | None = None
        self._asked_at = 0.0

    def progress(self, snapshot: Snapshot, visitor: Visitor) -> ReviewProgress:
        """The thinking comes from the share of whoever asked last."""
        work = self._work
        if work is None or work.is_stale(snapshot):
            visitor.check_replay()
            self.forget()
            self._work = work = _Work(snapshot)
            visitor.count_replay(2 * work.replay.moves)
        if refusal := work.refusal:
            self.forget()
            raise refusal
        self._address, self._asked_at = visitor.address, time.monotonic()
        if work.review is None and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(work))
        return {"type": "review", "done": len(work.judgements), "total": work.total, "review": work.review}

    def forget(self) -> None:
        if self._task:
            self._task.cancel()
        self._work = self._task = None

    async def _run(self, work: _Work) -> None:
        try:
            if work.total is None:
                await work.prepare()
            for question in work.decisions.questions[len(work.judgements) :]:
                if time.monotonic() - self._asked_at > PATIENCE_SECONDS:
                    return
                work.judgements.append(await self._queue.run(self._address, "review", judge, question))
            work.review = summarize(work.decisions, work.judgements)
        except Refusal as refusal:
            work.refusal = refusal
        except Exception as error:
            log_fault(error)
            work.refusal = failed(work.decisions.game, error)
