"""The page of `duelhall join --browser`, relayed to a server that has no `peek`, `about` or `features`."""

import pytest
from playwright.async_api import expect

from bench.releases import RELEASE_0_1, NotInHistory, install
from tests.support.own_browser import BrowserCommand


@pytest.fixture
def server(redis, serve):
    try:
        old = install(RELEASE_0_1)
    except NotInHistory as reason:
        pytest.skip(str(reason))
    return serve("--redis-url", redis.url, "--key-prefix", "page-0-1", launcher=[old.duelhall])


@pytest.mark.long
async def test_the_front_page_only_asks_for_a_code_and_rooms_are_still_shown(
    server, started, browse, dial, tmp_path
):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    cy = await (await dial(server)).sit("create", game="splendor-duel", name="Cy")
    command = started(
        BrowserCommand(tmp_path / "ben", "join", f"{server.address}/{ana.room}", "--name", "Ben")
    )
    link = await command.opened()

    tab = await browse(f"http://{command.host}{command.path}/")
    await tab.sees("Enter the code that your friend sent you.")
    await expect(tab.page.get_by_role("region")).to_have_count(0)
    await tab.check_looks()
    assert await tab.page.evaluate("received.sockets") == 0
    await tab.page.get_by_label("Room code").fill(cy.room)
    await tab.press("Go")
    await tab.sees("Cy invites you to play")
    await tab.sit_down("Ben")
    assert (await tab.state("state.view"))["players"][1] == {"name": "Ben"}

    await tab.page.goto(link)
    await tab.sees("could see your cards. This server does not offer sealed matches.")
    await tab.press("Play anyway")
    await tab.state("state.view")
    await tab.page.goto(f"http://{command.host}{command.path}/")
    await expect(tab.page.get_by_role("heading", level=2)).to_have_text(["Your matches"])
    await tab.check_looks(("small-phone",))
    await tab.page.get_by_role("button", name="against Ana").click()
    await tab.page.wait_for_function(
        f"() => received.seated?.room === '{ana.room}' && received.seated.seat === 1"
    )
