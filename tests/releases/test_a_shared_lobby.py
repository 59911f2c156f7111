"""A server of release 0.1 and today's, with one lobby."""

import asyncio
import secrets

import pytest

from duelhall_server.live.lobby import PAGE_SIZE
from tests.support.in_process import serving
from tests.support.visitors import every_page, open_rooms


@pytest.mark.long
async def test_each_release_pages_through_the_rooms_that_both_have_listed(old, redis, serve, dial, tmp_path):
    prefix = secrets.token_hex(4)
    flags = ("--redis-url", redis.url, "--key-prefix", prefix)
    on_old = await dial(await asyncio.to_thread(serve, *flags, launcher=[old.duelhall]))
    async with serving(tmp_path, redis_url=redis.url, key_prefix=prefix) as server:
        on_new = await dial(server)
        invites = await open_rooms(on_old, 2) + await open_rooms(on_new, 7) + await open_rooms(on_old, 2)
        taken = await open_rooms(on_old, PAGE_SIZE + 1, rival="easy")
        assert sorted(await every_page(on_new)) == sorted(invites + taken)

        codes = await every_page(on_new)
        assert set(codes[: len(invites)]) == set(invites)
        # It leaves out the rooms of a newer format.
        assert await every_page(on_old) == [code for code in codes if code not in invites[2:-2]]
        assert await every_page(on_new) == codes
