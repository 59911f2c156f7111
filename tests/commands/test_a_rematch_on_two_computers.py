"""A seat that is exported before a rematch, and resumed after it."""

import asyncio
import json

import pytest

from duelhall_client.library import Session
from duelhall_client.library.saved_seats import SeatFolder
from tests.privacy.test_dishonest_server import play_out
from tests.privacy.test_honest_server import rematch_of
from tests.support.processes import until


@pytest.mark.long
async def test_the_other_computer_asks_before_it_takes_the_rematch_over(server, finished, tmp_path):
    async def laptop(*arguments, status=0, **options):
        return await asyncio.to_thread(finished, "laptop", *arguments, code=status, **options)

    ana, ben, code = await rematch_of(server)
    SeatFolder(tmp_path / "laptop").add(ana).release()
    async with Session(ana.to_rematch(code)) as desktop, Session(ben.to_rematch(code)) as opponent:
        await until(lambda: desktop.state["view"])
        declined = await laptop("resume", ana.room, lines=["no"], status=1)
        assert ("begun from another copy" in declined, "cannot be trusted" in declined) == (True, False)
        await desktop.say("still here")

        taken, _ = await asyncio.gather(laptop("resume", lines=["yes", *["1"] * 40]), play_out(opponent))
        assert "Not verified. Your share of the deal was made on another computer" in taken

    # With the entropy that was really pledged, the deal can be checked after all.
    exported = tmp_path / "seat.json"
    exported.write_text(json.dumps(desktop.ticket.model_dump(mode="json")))
    await laptop("seat", "import", exported)
    assert "Verified" in await laptop("resume", code)
