"""A host's home, a guest's browser and their server's rooms, as release 0.2 left them.

The two had finished an ordinary and a sealed match, and were in the middle of one more of each kind. Each
match has a takeback. The samples are never made again.
"""

import asyncio
import json
import re
import secrets
import shutil

import pytest
from playwright.async_api import expect

from tests.support.browser_records import downloaded, finding_on_the_notes, resign
from tests.support.browser_storage import put_back
from tests.support.browsers import link_to
from tests.support.samples import STORED, restore
from tests.support.terminals import take_one_token

pytestmark = pytest.mark.long

RELEASE = STORED / "release-0.2"
LAST_FINDINGS = {"ordinary": "Every view and prompt", "sealed": "Your client trusted the server"}


@pytest.fixture
def restored(redis, serve, tmp_path):
    """A server with the rooms, and each room's code. Ana's home names that server."""
    prefix = secrets.token_hex(4)
    codes = {path.stem: restore(redis, path, prefix)["code"] for path in RELEASE.glob("rooms/*.json")}
    server = serve("--redis-url", redis.url, "--key-prefix", prefix)
    for seat in shutil.copytree(RELEASE / "home", tmp_path / "ana").glob("seats/*.json"):
        seat.write_text(re.sub(r"127\.0\.0\.1:\d+", server.address, seat.read_text()))
    return server, codes


async def bens_tab(browse, server):
    storage = json.loads((RELEASE / "browser.json").read_text(encoding="utf-8"))
    tab = await browse(link_to(server, "healthz"))
    await put_back(tab.page, storage["localStorage"], **storage["indexedDB"])
    return tab


@pytest.mark.parametrize("kind", LAST_FINDINGS)
async def test_a_home_and_a_browser_play_on_to_a_verified_end(browse, restored, run, kind):
    server, codes = restored
    tab = await bens_tab(browse, server)
    await tab.page.goto(link_to(server, codes[kind]))
    view = (await tab.state("state.view"))["view"]
    ana = run("ana", "resume", codes[kind])
    await asyncio.to_thread(ana.expect, "Type a number")
    ana.type(take_one_token(view))
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])
    await resign(tab)

    await asyncio.to_thread(ana.expect, "Verified")
    record = await downloaded(tab)
    assert record["format"] == 4
    assert LAST_FINDINGS[kind] in finding_on_the_notes(record)


async def test_the_browser_lists_its_finished_matches_and_replays_them(browse, restored):
    server, codes = restored
    tab = await bens_tab(browse, server)
    await tab.page.goto(link_to(server))
    for kind in LAST_FINDINGS:
        await tab.press(f"Replay the match in room {codes[f'{kind}-finished']}")
        await expect(tab.page.locator(".replay .board")).to_be_visible()
        await tab.press("Close the replay")


def test_the_home_lists_its_finished_matches_and_each_record_verifies(finished, tmp_path):
    shutil.copytree(RELEASE / "home", tmp_path / "ana")
    history = json.loads(finished("ana", "history", "--json"))
    assert [(match["opponent"], match["result"]) for match in history] == [("Ben", "won")] * 2
    records = [*RELEASE.glob("home/records/*.json"), *RELEASE.glob("downloads/*.json")]
    assert len(records) == 4
    for record in records:
        assert "Verified" in finished("ana", "verify", record)
