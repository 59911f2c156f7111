"""Release 0.1's client returns to a long match on today's server."""

import asyncio

import pytest

from tests.support.long_history import stage_long_match, ticket_for
from tests.support.slow_link import slow_link

RESUME = """
import asyncio, sys
from duelhall_client.library import Session, Ticket

async def resume():
    async with Session(Ticket.model_validate_json(sys.argv[1])) as session:
        await session.resign()
        print(len(session.history) > 12000, len((await session.record())["moves"]), "moves")

asyncio.run(resume())
"""


@pytest.mark.long
async def test_the_old_client_resumes_12000_moves_over_20_megabits(old, redis, server, finished):
    await stage_long_match(redis, 12_000)
    async with slow_link(server, 20e6) as link:
        ticket = ticket_for(0, link.address).model_dump_json(exclude_defaults=True)
        output = await asyncio.to_thread(finished, "ana", "-c", RESUME, ticket, launcher=[old.python])
    assert ("True 12000 moves" in output, link.connections) == (True, 1)
