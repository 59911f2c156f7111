"""Works out one room's hints, in the rivals' pool."""

import asyncio

from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.seats import Seat
from duelhall_server.faults import log_fault
from duelhall_server.games.registry import find_game
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.review.decisions import NAMES
from duelhall_server.review.judging import Judgement, Question, failed, judge
from duelhall_server.rivals.evaluation import evaluation_of
from duelhall_server.rooms.frames import events_in
from duelhall_server.rooms.practice import check_hint


def question_for_hint(snapshot: Snapshot, seat: Seat, prompt_id: int) -> Question:
    """Raises `Refusal` if the seat may not have one."""
    room = snapshot.room
    check_hint(room, seat, prompt_id)
    evaluation_of(room.game)
    assert room.position
    events = standing_events(events_in(snapshot.entries(), seat, NAMES))
    return Question.at(room.position, room.options, seat, events)


class Hints:
    """A room has one hint in the pool at a time, and a request that is repeated costs the pool nothing."""

    __slots__ = ("_last", "_lock", "_queue")

    def __init__(self, queue: RivalQueue) -> None:
        self._queue = queue
        self._lock = asyncio.Lock()
        self._last: tuple[Question, Judgement] | None = None

    async def answer(self, question: Question, address: str | None) -> Judgement:
        async with self._lock:
            if self._last is None or self._last[0] != question:
                try:
                    self._last = question, await self._queue.run(address, "hint", judge, question)
                except Exception as error:
                    log_fault(error)
                    raise failed(find_game(question.game), error) from None
            return self._last[1]
