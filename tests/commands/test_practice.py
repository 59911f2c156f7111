"""A solo match from a position of a record, as a real process."""

import asyncio
import json
import os
import sys
import threading
from contextlib import suppress

import pytest

from duelhall_client.cli.hosting.local_server import local_server
from tests.support.processes import PATIENCE, processes_of
from tests.support.samples import STORED

PLAY_FROM = """
import json, sys
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.match.practice_room import start_practice
from duelhall_protocol.records import parse_record
from duelhall_server.records import replay

played = replay(parse_record(json.load(open(sys.argv[1]))))
step = next(step for step in range(5, 20) if played.steps[step].room.actions(1))
start_practice(CliContext.from_flags("Cy", plain=True), played, step, 1, "easy")
"""


@pytest.mark.long
def test_it_is_saved_resumed_and_left_out_of_the_score_and_is_never_verified(run, finished, tmp_path):
    record = STORED / "release-0.1" / "seven-wonders-duel" / "record.json"
    cy = run("cy", record, launcher=[sys.executable, "-c", PLAY_FROM])
    cy.expect("Practice starts here. The cards that Cy had not seen are dealt anew.")
    cy.expect("Your move")
    assert cy.end() == 0

    ending = finished("cy", "resume", lines=["continue", "resign", "yes"])
    assert "Not verified. This was practice from a position" in ending
    (saved,) = (tmp_path / "cy" / "records").glob("*-seat1.json")
    assert "Not verified. This was practice from a position" in finished("cy", "verify", saved, code=1)
    (match,) = json.loads(finished("cy", "history", "--json"))
    assert (match["opponent"], match["result"], match["is_practice"]) == ("Easy rival", "lost", True)
    assert not processes_of(tmp_path)


async def test_a_worker_that_is_reaped_by_a_second_kill_leaves_no_warning(
    redis_program, tmp_path, monkeypatch, caplog
):
    may_watch, waitpid = threading.Event(), os.waitpid

    def late_watcher(pid, flags):
        assert flags or may_watch.wait(PATIENCE)
        return waitpid(pid, flags)

    async with local_server(tmp_path):
        pass
    monkeypatch.setattr(os, "waitpid", late_watcher)
    worker = await asyncio.create_subprocess_exec("cat", stdin=asyncio.subprocess.PIPE)
    worker.kill()
    os.waitid(os.P_PID, worker.pid, os.WEXITED | os.WNOWAIT)
    with suppress(ProcessLookupError):
        worker.kill()
    may_watch.set()
    await worker.communicate()
    assert [record.getMessage() for record in caplog.records if record.name == "asyncio"] == []
