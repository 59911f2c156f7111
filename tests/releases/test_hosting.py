"""A player upgrades while the server that release 0.1's `duelhall host` started is still running."""

import asyncio
import json

import psutil
import pytest

from duelhall_client.library import Ticket
from tests.releases.players import play
from tests.support.processes import is_alive, processes_of


@pytest.mark.long
async def test_todays_command_finishes_the_match_and_stops_the_old_server(
    old, run, finished, sit, check_ending, tmp_path
):
    ana = run("ana", "host", "dream-duel", "--host", "127.0.0.1", "--port", "0", launcher=[old.duelhall])
    ben = await sit(Ticket.to_join(ana.invite(), name="Ben"))
    [old_server] = psutil.Process(ana.process.pid).children()
    ana.type(*["1"] * 4, "quit")
    ben_plays = asyncio.create_task(play(ben))
    await asyncio.to_thread(ana.expect, "still running in the background")
    assert ana.end() == 0
    assert ben.session.state["status"] == "playing"
    status = await asyncio.to_thread(finished, "ana", "status")
    assert "Link:" not in status
    assert "started by an older Duelhall" in status

    resumed = await asyncio.to_thread(finished, "ana", "resume", lines=["1"] * 40)
    await ben_plays
    assert "Verified: a fair deal" in resumed
    [record] = [json.loads(path.read_text()) for path in (tmp_path / "ana" / "records").iterdir()]
    assert [move["prompt"] for move in record["witness"]["sent"]][:5] == [1, 2, 3, 4, 5]
    await check_ending(ben)

    # Ben is still connected, so the server has no reason to end by itself.
    assert is_alive(old_server)
    assert "has stopped" in await asyncio.to_thread(finished, "ana", "stop")
    assert not is_alive(old_server)
    assert not processes_of(tmp_path)
