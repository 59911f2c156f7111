"""`host`, `join` and `solo` with `--browser`, in a real one."""

import pytest

from duelhall_protocol.mentions import mentions_a_seat_code
from tests.support.own_browser import BrowserCommand


async def move(tab):
    return await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])


@pytest.mark.long
async def test_a_host_a_guest_and_a_solo_player_each_move_in_their_own_page(started, browse, tmp_path):
    flags = ("--name", "Ana", "--host", "127.0.0.1", "--port", "0")
    host = started(BrowserCommand(tmp_path / "ana", "host", "dream-duel", *flags))
    solo = started(BrowserCommand(tmp_path / "cy", "solo", "dream-duel", "--rival", "easy"))
    ana = await browse(await host.opened())
    link = host.expect(r"your friend.*\n  (http://\S+)")[1]
    await ana.page.get_by_role("img", name="QR code").wait_for()
    fields = await ana.page.get_by_role("textbox").evaluate_all("(all) => all.map((each) => each.value)")
    assert link in fields or link in await ana.page.inner_text("body")

    guest = started(BrowserCommand(tmp_path / "ben", "join", link, "--name", "Ben"))
    ben = await browse(await guest.opened(), beside=ana)
    first, second = (ana, ben) if (await ana.state("state.view"))["prompt"] else (ben, ana)
    await move(first)
    await second.page.reload()
    await move(second)

    cy = await browse(await solo.opened(), beside=ana)
    await move(cy)
    await move(cy)
    for tab in (ana, ben, cy):
        assert not mentions_a_seat_code(tab.page.url)
    for command in (host, guest, solo):
        assert "The match is saved" in command.interrupt()
