"""Whole matches by taps, from the link that the terminal shows, on a phone and over plain http."""

import asyncio
import json

import pytest

from tests.support.browser_records import download
from tests.support.browsers import LAN_NAME, link_to
from tests.support.games import GAMES
from tests.support.proxies import Nginx

pytestmark = pytest.mark.long

ALWAYS_THE_FIRST_ACTION = ["1"] * 2000
OPTIONS = {"seven-wonders-duel": ("--option", "draft=pass")}


async def play_against(tab, terminal, home, *, is_sealed=True):
    """The terminal keeps the record and checks it, so its copy is the measure of what the taps sent."""
    await tab.sit_down("Bea")
    await tab.sees("A sealed match lives in this browser" if is_sealed else "Keep your seat link")
    terminal.type(*ALWAYS_THE_FIRST_ACTION)
    made = await tab.play_to_the_end()
    assert await asyncio.to_thread(terminal.end) == 0
    assert "Verified" in terminal.output

    [path] = (home / "records").glob("*.json")
    record = json.loads(path.read_text())
    assert record["players"] == ["Ana", "Bea"]
    assert [action for seat, action in record["moves"] if seat == 1] == made
    if is_sealed:
        assert record["journal"]["mode"] == "sealed"
    else:
        assert record["entropy"]["seats"][1], "The page did not do its half of the deal."
    verdict = {0: "Ana wins", 1: "You win", None: "A draw"}[record["outcome"]["winner"]]
    await tab.page.get_by_role("dialog").get_by_role("heading", name=verdict).wait_for()
    await tab.sees("Fair play: 3 checks passed" if is_sealed else "Fair play: 7 checks passed")


# A Splendor Duel is about a hundred moves by taps, which takes minutes on a busy machine.
@pytest.mark.timeout(400)
@pytest.mark.parametrize("game", GAMES)
async def test_a_guest_with_a_phone_plays_a_host_with_a_terminal(browse, run, finished, tmp_path, game):
    flags = ("--name", "Ana", "--clock", "30+5", "--host", "127.0.0.1", "--port", "0", *OPTIONS.get(game, ()))
    host = run("ana", "host", game, *flags)
    link = host.expect(r"http://127\.0\.0\.1:\S+")[0]
    tab = await browse(link.replace("127.0.0.1", LAN_NAME))
    assert not await tab.page.evaluate("isSecureContext")
    await play_against(tab, host, tmp_path / "ana")
    assert await tab.match_code() in host.output
    assert "Verified" in finished("bea", "verify", await download(tab))

    await tab.press("Replay")
    await tab.page.locator(".replay .board").wait_for()
    await tab.page.keyboard.press("End")
    await tab.page.locator(".replay [aria-busy=false] .board:not([data-version='0'])").wait_for()


async def test_a_match_in_firefox(browse, run, server, tmp_path):
    host = run("ana", "host", "dream-duel", "--name", "Ana", "--server", server.address, "--sealed")
    tab = await browse(link_to(server, host.invite().rpartition("/")[2]), kind="firefox")
    assert not await tab.page.evaluate("isSecureContext")
    assert "Firefox" in await tab.page.evaluate("navigator.userAgent")
    await play_against(tab, host, tmp_path / "ana")


async def test_an_ordinary_match_behind_nginx_at_a_sub_path(browse, run, serve, redis, started, tmp_path):
    server = serve("--redis-url", redis.url, "--trusted-proxy", "127.0.0.1")
    nginx = started(Nginx(tmp_path, server))
    host = run("ana", "host", "dream-duel", "--name", "Ana", "--server", nginx.url, "--ca-file", nginx.ca)
    tab = await browse(host.expect(rf"{nginx.link}/\S+")[0], ignore_https_errors=True)
    await play_against(tab, host, tmp_path / "ana", is_sealed=False)
    assert all(url.replace("wss", "https", 1).startswith(f"{nginx.link}/") for url in tab.requests)
