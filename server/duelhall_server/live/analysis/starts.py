"""Finds the position that a `create` asks to start from, in a finished room."""

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.requests import Start
from duelhall_server.faults import log_fault
from duelhall_server.live.analysis.replaying import feed_steps, prepare
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.visitor import Visitor
from duelhall_server.review.decisions import MOST_MOVES
from duelhall_server.review.judging import failed
from duelhall_server.review.start import StartFinder, check_step, not_over, redeal
from duelhall_server.rooms.entries import Started
from duelhall_server.rooms.sealed_replay import replay_of


async def start_from(source: Snapshot, start: Start, visitor: Visitor, queue: RivalQueue) -> Started:
    room = source.room
    if room.outcome is None:
        raise not_over()
    replay = replay_of(room, source.entries)
    finder = StartFinder(room.game, room.options, start.seat, replay.hindsight)
    if replay.moves > MOST_MOVES:
        message = (
            f"That match has {replay.moves:,} moves, and practice starts from one of up to {MOST_MOVES:,}."
        )
        raise Refusal(ErrorCode.NO_REVIEW, message)
    visitor.check_replay()
    visitor.count_replay(replay.moves + min(start.step, replay.moves))
    await prepare(replay)
    check_step(start.step, replay.length)
    await feed_steps(replay, finder.follow, start.step + 1)
    question = finder.question()
    try:
        return finder.entry(await queue.run(visitor.address, "start", redeal, question))
    except Exception as error:
        log_fault(error)
        raise failed(room.game, error) from None
