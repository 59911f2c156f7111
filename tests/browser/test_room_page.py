"""The page that an invite leads to."""

from playwright.async_api import expect

from tests.support.browsers import link_to


async def test_a_friend_sees_the_invite_and_takes_no_seat_before_the_tap(server, browse, dial):
    clock = {"seconds": 600, "increment": 5}
    ana = await (await dial(server)).sit(
        "create", game="seven-wonders-duel", options={"draft": "pass"}, clock=clock
    )
    tab = await browse(link_to(server, ana.room.lower()))
    await expect(
        tab.page.get_by_role("heading", name="Ana invites you to play 7 Wonders Duel")
    ).to_be_focused()
    await tab.check_looks()
    await tab.page.get_by_label("Your name").fill("  Ben ")
    await tab.press("Sit down")
    assert (await tab.state())["players"] == [{"name": "Ana"}, {"name": "Ben"}]
