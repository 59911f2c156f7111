"""Release 0.1's server has no `peek`, so a rematch's seat is looked at as a spectator."""

import pytest

from duelhall_client.library import DuelhallError, Session
from tests.privacy.test_honest_server import rematch_of


@pytest.mark.long
async def test_a_second_ticket_leaves_the_first_in_its_seat_on_the_old_server(old, own_redis, serve):
    ana, _, code = await rematch_of(serve("--redis-url", own_redis.url, launcher=[old.duelhall]))
    async with Session(ana.to_rematch(code)) as playing:
        with pytest.raises(DuelhallError, match="begun from another copy of this seat"):
            await Session(ana.to_rematch(code)).__aenter__()
        await playing.say("still here")
