from functools import partial

import pytest

from tests.support.twins import first_difference, overhear


@pytest.fixture(params=["plain", "compressed"])
def told_apart_at(request, redis, server, dial):
    hear = partial(overhear, redis, server, dial, compressed=request.param == "compressed")

    async def compare(game, story, twin, viewer):
        assert story != twin
        return first_difference(*[await hear(game, each, viewer) for each in (story, twin)])

    return compare
