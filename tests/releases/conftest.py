import asyncio
import json
import sys
from pathlib import Path

import pytest

from bench.releases import RELEASE_0_1, Installation, NotInHistory, install
from tests.releases.players import Player
from tests.support.processes import Server


@pytest.fixture(scope="session")
def old():
    try:
        return install(RELEASE_0_1)
    except NotInHistory as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def today():
    return Installation(Path(sys.prefix))


@pytest.fixture(scope="module")
def old_server(old, redis, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("old"), "--redis-url", redis.url, launcher=[old.duelhall])
    yield server
    assert server.stop() == 0
    assert "ERROR" not in server.log


@pytest.fixture
async def sit():
    """Seats a player on today's library."""
    players = []

    async def seat(ticket):
        players.append(await Player.sit(ticket))
        return players[-1]

    yield seat
    for player in players:
        await player.leave()


@pytest.fixture
def check_ending(finished, tmp_path):
    """Checks that a finished match never went back, has each move once, and verifies for the first player."""

    async def check(*players):
        records = [await player.session.record() for player in players]
        for player, record in zip(players, records, strict=True):
            assert not player.updates_of("rewound")
            assert [action for seat, action in record["moves"] if seat == player.session.seat] == player.sent
        path = tmp_path / "record.json"
        path.write_text(json.dumps(records[0]))
        await asyncio.to_thread(finished, "verifier", "verify", path)

    return check
