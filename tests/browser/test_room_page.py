"""The page that an invite leads to."""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from duelhall_protocol.deal import pledge_of
from tests.support.browser_tab import seat_link
from tests.support.browsers import link_to
from tests.support.wire import new_token

pytestmark = pytest.mark.long

SMALLEST = ("small-phone",)
MARKUP_NAME = "<b>عبد الرحمن</b>" + "W" * 23


def heading(tab, name):
    return tab.page.get_by_role("heading", name=name, level=1)


def made_up_seat(room, name="Ana"):
    return SimpleNamespace(room=room, name=name, token=new_token(), entropy="5a" * 32)


async def seat_of(tab):
    await tab.state()
    return await tab.page.evaluate("received.seated.seat")


async def test_a_friend_reads_the_invite_and_takes_no_seat_before_the_tap(server, browse, dial):
    terms = {"options": {"draft": "pass"}, "clock": {"seconds": 600, "increment": 5}}
    ana = await (await dial(server)).sit("create", game="seven-wonders-duel", name=MARKUP_NAME, **terms)
    tab = await browse(link_to(server, ana.room.lower()))
    await expect(heading(tab, f"{MARKUP_NAME} invites you to play 7 Wonders Duel")).to_be_focused()
    await expect(tab.page).to_have_title("Invitation: 7 Wonders Duel · Duelhall")
    for words in (
        "Build a city",
        "Secret draft",
        "10 min each + 5 s a turn",
        "could see your cards",
    ):
        await tab.sees(words)
    await expect(tab.button("Sit down")).to_be_in_viewport(ratio=1)
    await tab.check_looks()
    # This is what a phone's keyboard leaves.
    await tab.page.set_viewport_size({"width": 360, "height": 360})
    await expect(tab.button("Sit down")).to_be_in_viewport(ratio=1)

    for name, fault in [(" ", "Type a name"), ("\u3164", "can be seen"), ("x" * 41, "This has 41")]:
        await tab.sit_down(name)
        await expect(tab.page.get_by_role("alert")).to_contain_text(fault)
        await expect(tab.page.get_by_label("Your name")).to_be_focused()
    assert (await ana.ask("peek", room=ana.room))["is_open"]
    assert all(frame.get("spectators", 0) == 0 for frame in ana.frames)

    await tab.sit_down("\ufeff  Ben \u200e")
    assert (await tab.state())["players"][1] == {"name": "Ben"}

    cy = await (await dial(server)).sit("create", game="dream-duel", name="Cy")
    await tab.page.goto(link_to(server, cy.room))
    await expect(tab.page.get_by_label("Your name")).to_have_value("Ben")
    await (await dial(server)).sit("join", room=cy.room, name="Di")
    await expect(heading(tab, "Cy and Di are playing Dream Duel")).to_be_focused()
    await expect(tab.button("Sit down")).to_be_hidden()
    await tab.check_looks(SMALLEST)
    await cy.ask("resign")
    await tab.page.reload()
    await tab.sees("This match is over. Di won.")
    await tab.press("Watch")
    assert await seat_of(tab) is None


async def test_a_seat_link_waits_for_a_tap_and_two_tabs_hold_two_seats(server, browse, dial):
    ana = made_up_seat(None)
    host = await dial(server)
    await host.sit("create", game="dream-duel", token=ana.token, pledge=pledge_of(ana.entropy))
    ana.room = host.room
    link = link_to(server, ana.room)

    stranger = await browse(seat_link(server, made_up_seat(ana.room, "Eve")))
    await stranger.sees("does not recognise the seat in that link. Sitting down takes a new one.")
    await expect(stranger.button("Take your seat")).to_be_hidden()

    # Some messengers escape the `#`.
    first = await browse(seat_link(server, ana).replace("#", "%23"))
    await expect(heading(first, "This link is Ana’s seat at Dream Duel")).to_be_visible()
    assert first.page.url == link
    await first.check_looks(SMALLEST)
    # This connection would have been closed, had the page taken its seat.
    assert (await host.ask("peek", room=ana.room))["is_open"]
    await first.press("Take your seat")
    assert await seat_of(first) == 0

    second = await browse(link, beside=first)
    await expect(second.button("Back to your seat")).to_be_in_viewport(ratio=1)
    await second.check_looks(("small-phone-on-its-side",))
    await second.sit_down("Ben")
    assert await seat_of(second) == 1
    await first.state("state.view")

    third = await browse(link, beside=first)
    await third.sees("This browser has both seats.")
    await third.check_looks(SMALLEST)
    await third.press("Play as Ben")
    assert await seat_of(third) == 1


async def test_a_returning_player_goes_straight_in_and_finds_the_rematch(server, browse, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    tab = await browse(link_to(server, ana.room))
    await tab.sit_down("Ben")
    await tab.state("state.view")
    await tab.page.close()
    tab = await browse(link_to(server, ana.room), beside=tab)
    assert await seat_of(tab) == 1

    await ana.ask("resign")
    await tab.press("Rematch")
    await tab.state("state.offers.rematch.length")
    await tab.page.goto("about:blank")
    rematch = (await ana.ask("offer", what="rematch"))["rematch"]
    onlooker = await browse(link_to(server, rematch))
    await onlooker.sees("reserved for the players of the last match")
    await expect(onlooker.button("Watch")).to_be_visible()
    await expect(onlooker.button("Sit down")).to_be_hidden()
    await tab.page.goto(link_to(server, rematch))
    assert await seat_of(tab) == 1
    assert (await tab.state())["series"]["wins"] == [0, 1]


async def test_a_wrong_code_or_seat_link_is_explained_and_can_be_put_right(server, browse, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    nowhere = made_up_seat("ZZZZ-0001")
    tab = await browse(seat_link(server, nowhere))
    await tab.sees("This seat link is for room ZZZZ-0001, which is on another server or has expired.")
    assert await tab.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('ZZZZ'))") == []

    await tab.page.goto(seat_link(server, made_up_seat(ana.room))[:-20])
    await tab.sees("That seat code is cut short or mistyped.")
    await tab.page.goto(link_to(server, ana.room[:-1]))
    await tab.sees("This one has 7.")

    await tab.page.goto(link_to(server, "ZZZZ-0002"))
    await expect(heading(tab, "There is no such room")).to_be_focused()
    field = tab.page.get_by_label("Room code")
    await field.fill("zzzz 0003")
    await field.press("Enter")
    await tab.sees("There is no room ZZZZ-0003 on this server.")
    await tab.check_looks(("small-phone", "small-phone-on-its-side", "laptop"))
    await field.fill(ana.room)
    await tab.press("Go")
    await expect(heading(tab, "Ana invites you")).to_be_focused()


async def test_the_page_says_why_it_cannot_connect_and_recovers(redis, serve, browse, dial, relay_to):
    server = serve("--redis-url", redis.url, "--wrong-codes-per-minute", "60")
    ana = await (await dial(server)).sit("create", game="dream-duel")
    tab = await browse(f"http://stranger.test:{server.port}/{ana.room}")
    await expect(heading(tab, "The server refuses this address")).to_be_visible()
    await tab.sees("this server was not given that name")
    await tab.check_looks(SMALLEST)

    relay = await relay_to(server)
    refused = [b"Upgrade: websocket"]

    async def refuse(chunk):
        if any(words in chunk for words in refused):
            relay.cut()
            return False
        return True

    relay.upstream = refuse
    await tab.page.goto(link_to(relay, ana.room))
    await tab.sees("probably does not pass WebSockets")
    refused.append(b"OPTIONS")
    await expect(heading(tab, "The server cannot be reached")).to_be_visible()
    refused.clear()
    await tab.page.get_by_label("Your name").fill("Ben")

    refused.append(b"HTTP")
    relay.cut()
    await expect(tab.page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    refused.clear()
    await expect(tab.page.get_by_role("alert")).to_be_hidden()
    await expect(tab.page.get_by_label("Your name")).to_have_value("Ben")

    # Each allowance that comes back is used up again, until the page has been refused.
    await tab.page.reload(wait_until="commit")
    while not await heading(tab, "The server asks you to wait").is_visible():
        while (await ana.ask("peek", room="ZZZZ-0004"))["code"] == "no_such_room":
            pass
        if await heading(tab, "Ana invites you").is_visible():
            await tab.page.reload(wait_until="commit")
    await expect(heading(tab, "Ana invites you")).to_be_visible()
