"""The example game, built and installed apart from Duelhall."""

import os
import re
import subprocess
import sys

import pytest

from duelhall_client.library import Session
from duelhall_server.games.registry import installed_games
from duelhall_server.kit import Story
from tests.support.example_game import EXAMPLE, install_example
from tests.support.screens import playing
from tests.support.staging import stage

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("site"))


def test_it_passes_the_kit(installed, tmp_path):
    (tmp_path / "test_it.py").write_text((EXAMPLE / "test_kuhn_poker.py").read_text())
    variables = os.environ | {"PYTHONPATH": installed}
    result = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, env=variables, capture_output=True
    )
    assert b"5 passed" in result.stdout, result.stdout.decode()


def test_a_friend_who_lacks_it_can_still_play(installed, run):
    ana = run("ana", "host", "Kuhn poker", "--host", "127.0.0.1", "--port", "0", PYTHONPATH=installed)
    ben = run("ben", "join", ana.invite())
    for terminal in (ana, ben):
        terminal.type("check")
    for terminal in (ana, ben):
        terminal.expect("Your card: (jack|queen|king)")
        terminal.expect(r"wins? \(showdown\)")
    ana.expect("Verified")
    ben.expect("this game is not installed here")


async def test_it_is_played_on_the_generic_board(installed, redis, serve, monkeypatch, request, picture):
    monkeypatch.syspath_prepend(installed)
    request.addfinalizer(installed_games.cache_clear)
    installed_games.cache_clear()
    server = serve("--redis-url", redis.url, PYTHONPATH=installed)
    ana, ben = await stage(redis, server, "kuhn-poker", Story(shuffles={"deck": ["king"]}))
    async with Session(ben) as opponent, playing(ana) as screen:
        await screen.press("down", "down")
        assert screen.text == picture
        await screen.send()
        await opponent.act("call")
        await screen.sees("You win (showdown)")


def test_it_has_no_review_and_says_so(installed, finished):
    room = re.search(
        r"room (\S+),",
        finished("ana", "hotseat", "Kuhn poker", lines=["", "resign", "yes"], PYTHONPATH=installed),
    )[1]
    assert "Kuhn poker has no evaluation" in finished("ana", "review", room, code=1, PYTHONPATH=installed)
