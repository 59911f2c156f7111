"""Judges a record in a process of its own, whose workers end with it.

It has its own session, so Ctrl+C at the terminal reaches no worker, and one signal ends them all.
"""

import asyncio
import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.records import Record
from duelhall_protocol.reviews import Review
from duelhall_protocol.seats import Seat


async def review_in_a_process(
    record: Record, secrets: Mapping[Seat, bytes], on_progress: Callable[[int, int], None]
) -> Review:
    # Not asyncio's subprocess, which cannot be waited for once the loop is being closed.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert process.stdout
    try:
        await asyncio.to_thread(_send, process, pickle.dumps((record, dict(secrets))))
        while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
            match json.loads(line):
                case {"done": done, "total": total}:
                    on_progress(done, total)
                case {"error": message}:
                    raise DuelhallError(message)
                case answer:
                    review: Review = answer["review"]
                    return review
        raise DuelhallError("The process that was judging the moves has ended without an answer.")
    finally:
        _end(process)
        process.stdout.close()


def _send(process: "subprocess.Popen[bytes]", request: bytes) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin as pipe:
        pipe.write(request)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            # Each worker ends when it next reads its pipe.
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _tell(**message: object) -> None:
    """It fails if the client has gone, which stops the work."""
    print(json.dumps(message), flush=True)


def _judge_the_input() -> None:
    from duelhall_server.records import replay
    from duelhall_server.review.local import review_locally
    from duelhall_server.review.of_record import decisions_of

    record, secrets = pickle.load(sys.stdin.buffer)
    try:
        decisions = decisions_of(replay(record, secrets))
        _tell(
            review=asyncio.run(review_locally(decisions, lambda done, total: _tell(done=done, total=total)))
        )
    except DuelhallError as error:
        _tell(error=str(error))


if __name__ == "__main__":
    _judge_the_input()
