"""Reviews a match on this machine's cores, with no server."""

import asyncio
import os
from collections.abc import Callable

from duelhall_protocol.reviews import Review
from duelhall_server.review.decisions import Decisions
from duelhall_server.review.judging import Judgement, failed, judge
from duelhall_server.review.summary import summarize
from duelhall_server.rivals.pool import RivalPool

# Each worker takes a moment to start, which more of them would not earn back.
_MOST_WORKERS = 4
# Nobody else waits for these workers, so a slow or busy machine gets far longer for a move than on a server.
_GIVE_UP_SECONDS = 120


async def review_locally(decisions: Decisions, on_progress: Callable[[int, int], None]) -> Review:
    """`on_progress` is told how many moves are judged, and of how many. Cancelling ends the workers."""
    questions, judgements = decisions.questions, dict[int, Judgement]()
    pool = RivalPool(min(os.cpu_count() or 1, _MOST_WORKERS), _GIVE_UP_SECONDS)
    waiting = iter(enumerate(questions))

    async def work() -> None:
        for index, question in waiting:
            try:
                judgements[index] = await pool.run(judge, question)
            except Exception as error:
                raise failed(decisions.game, error) from error
            on_progress(len(judgements), len(questions))

    on_progress(0, len(questions))
    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(pool.size):
                workers.create_task(work())
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None
    return summarize(decisions, (judgements[index] for index in range(len(questions))))
