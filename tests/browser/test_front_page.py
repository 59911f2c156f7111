"""The page at a server's own address."""

import re
import secrets
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from duelhall_protocol.seat_codes import SeatCode
from tests.support.browser_tab import seat_link
from tests.support.browsers import link_to
from tests.support.staging import CALLED, stage
from tests.support.stores import delete_room
from tests.support.wire import new_token

pytestmark = pytest.mark.long

SMALLEST = ("small-phone",)
COUNT_REQUESTS = """
    window.sent = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { sent.push(JSON.parse(text)); send.call(this, text); };
"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COPY_SEAT = """(rooms) => {
    const key = Object.keys(localStorage).find((key) => key.includes(":seat:"));
    const text = localStorage[key], own = JSON.parse(text).ticket.room;
    for (const room of rooms) localStorage[key.replace(own, room)] = text.replace(own, room);
}"""


@pytest.fixture
def empty_server(redis, serve):
    """Its lobby holds only this test's rooms, and a relay can read its frames."""
    return serve("--redis-url", redis.url, "--key-prefix", secrets.token_hex(4), "--compression", "off")


def section(tab, name):
    return tab.page.get_by_role("region", name=name)


def row(tab, name, text):
    return section(tab, name).get_by_role("listitem").filter(has_text=text)


async def paste(tab, text):
    await tab.page.get_by_label("Room code").fill(text)
    await tab.press("Go")


async def seated(tab):
    await tab.state()
    return await tab.page.evaluate("received.seated")


async def test_two_browsers_meet_in_the_lobby_and_a_lost_answer_opens_one_room(
    empty_server, browse, dial, relay_to
):
    relay = await relay_to(empty_server)
    ana = await browse(link_to(relay))
    await expect(ana.page.get_by_role("heading", name="Duelhall")).to_be_focused()
    await ana.sees("Nobody is waiting")
    await expect(ana.button("Play a friend at Dream Duel")).to_be_in_viewport(ratio=1)
    ben = await browse(link_to(empty_server))

    await ana.press("Play a friend at 7 Wonders Duel")
    await ana.page.get_by_label("Your name").fill("Ana")
    await ana.page.get_by_label("Preset").check()
    await ana.sees("Good for a first match.")
    await ana.page.get_by_label("Clock").select_option("Custom")
    await ana.page.get_by_label("List it in the lobby").check()
    await ana.page.get_by_label("Minutes each").fill("1441")
    await ana.press("Open the room")
    await ana.sees("up to 1440")
    await ana.check_looks(("small-phone", "small-phone-on-its-side", "laptop"))
    await ana.page.get_by_label("Minutes each").fill(" 7,5 ")

    lost = []

    async def lose_two_answers(chunk):
        if b'"seated"' in chunk and len(lost) < 2:
            lost.append(chunk)
            relay.cut()
            return False
        return True

    relay.downstream = lose_two_answers
    await ana.button("Open the room").evaluate("(button) => { button.click(); button.click(); }")
    await ana.sees("Send this link to a friend")
    assert len(lost) == 2
    [room] = (await (await dial(empty_server)).ask("list"))["rooms"]
    assert room["options"] == {"draft": "preset"}
    assert (room["clock"]["seconds"], room["clock"]["increment"]) == (450, 10)

    await row(ben, "Lobby", "Ana is waiting").get_by_role("button", name="Join").click()
    await ben.sit_down("Ben")
    states = [await tab.state("state.view") for tab in (ana, ben)]
    mover = states[0]["waiting_for"][0]
    await (ana, ben)[mover].play(states[mover]["prompt"]["actions"][0])


async def test_the_lobby_has_pages_rests_while_hidden_and_a_rival_can_be_played(empty_server, browse, dial):
    host = await dial(empty_server)
    full = await (await dial(empty_server)).sit("create", game="dream-duel", name="W" * 40, public=True)
    await (await dial(empty_server)).sit("join", room=full.room, name="عبد الرحمن <i>بن</i> خلدون")
    for number in range(20):
        await host.sit("create", game="splendor-duel", name=f"Host {number}", public=True)

    tab = await browse()
    await tab.page.clock.install()
    await tab.page.add_init_script(COUNT_REQUESTS)
    await tab.page.goto(link_to(empty_server))
    await expect(section(tab, "Lobby").get_by_role("listitem")).to_have_count(20)
    await tab.press("Next page")
    await expect(section(tab, "Lobby").get_by_role("listitem")).to_have_count(1)
    await tab.sees("<i>بن</i>")
    await tab.check_looks(SMALLEST)

    await tab.page.evaluate(SET_HIDDEN, True)
    asked = await tab.page.evaluate("sent.length")
    sockets = len(tab.requests)
    await tab.page.clock.run_for(60_000)
    assert (await tab.page.evaluate("sent.length"), len(tab.requests)) == (asked, sockets)
    await tab.page.evaluate(SET_HIDDEN, False)
    await tab.page.wait_for_function(f"() => sent.length > {asked}")

    await section(tab, "Lobby").get_by_role("button", name="Watch").click()
    assert (await seated(tab))["seat"] is None
    await tab.page.go_back()

    await tab.press("Play the computer at Dream Duel")
    await tab.page.get_by_label("Your name").fill("Cy")
    await tab.page.get_by_label("Easy").check()
    await tab.page.get_by_label("Clock").select_option("10 min each + 5 s a turn")
    await tab.check_looks(SMALLEST)
    await tab.press("Start the match")
    state = await tab.state("state.view && state.players[0].name === 'Cy'")
    assert (state["players"][1]["name"], state["clock"]["seconds"]) == ("Easy rival", 600)
    assert (await seated(tab))["options"] == {"edition": "2"}


async def test_own_matches_say_how_they_stand_and_a_gone_room_is_asked_for_once(redis, server, browse, dial):
    tab = await browse()
    await tab.page.add_init_script(COUNT_REQUESTS)
    opponents = {}
    for code, name in [("0WN0-0001", "Ben"), ("0WN0-0002", "Cy"), ("0WN0-0003", "Di")]:
        own, other = await stage(redis, server, "dream-duel", CALLED, names=("Ana", name), code=code)
        await tab.take_seat(server, own)
        opponents[name] = await (await dial(server)).sit("join", room=code, token=other.token)
    delete_room(redis, "0WN0-0003")
    await opponents["Cy"].ask("resign")

    await tab.page.goto(link_to(server))
    await expect(row(tab, "Your matches", "against Ben")).to_contain_text("Your move")
    await expect(row(tab, "Earlier matches", "against Cy")).to_contain_text("You won")
    await expect(row(tab, "Earlier matches", "against Di")).to_contain_text("No longer on this server")
    await expect(tab.page).to_have_title("Your move · Duelhall")
    await tab.check_looks()

    await tab.page.reload()
    await tab.sees("You won")
    await tab.page.wait_for_function("() => sent.some(({ room }) => room === '0WN0-0001')")
    assert "0WN0-0003" not in await tab.page.evaluate("sent.map(({ room }) => room)")

    await tab.press("Forget Ana’s seat in room 0WN0-0003")
    await tab.check_looks(SMALLEST)
    await tab.press("Keep it", "Forget Ana’s seat in room 0WN0-0003", "Forget it")
    await expect(row(tab, "Earlier matches", "against Di")).to_be_hidden()
    await tab.page.wait_for_function("() => !Object.keys(localStorage).join().includes('0WN0-0003')")

    await row(tab, "Your matches", "against Ben").get_by_role("button").first.click()
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])
    await tab.page.go_back()
    await expect(row(tab, "Your matches", "against Ben")).to_contain_text("Their move")

    await row(tab, "Earlier matches", "against Cy").get_by_role("button").first.click()
    await tab.press("Rematch")
    await tab.state("state.offers.rematch.length")
    await tab.page.go_back()
    rematch = (await opponents["Cy"].ask("offer", what="rematch"))["rematch"]
    await tab.page.reload()
    await row(tab, "Your matches", "Rematch agreed").get_by_role("button").first.click()
    assert (await seated(tab))["room"] == rematch


async def test_seats_that_the_server_lacks_take_no_other_and_are_asked_for_slowly(
    redis, server, browse, dial
):
    own, _ = await stage(redis, server, "dream-duel", CALLED, code="0WN0-0004")
    cy = await (await dial(server)).sit("create", game="dream-duel", name="Cy")
    tab = await (await browse()).take_seat(server, own)
    await tab.page.evaluate(COPY_SEAT, [cy.room])
    await tab.page.add_init_script(COUNT_REQUESTS)
    await tab.page.goto(link_to(server))
    await row(tab, "Earlier matches", "Seat not recognised").get_by_role("button").first.click()
    await tab.sees("does not recognise the seat that you saved here. Sitting down takes a new one.")
    await expect(tab.button("Back to your seat")).to_be_hidden()
    assert (await cy.ask("peek", room=cy.room))["is_open"]

    await tab.page.evaluate(COPY_SEAT, [f"G0NE-000{number}" for number in range(8)])
    await tab.page.go_back()
    await tab.page.wait_for_function("() => Object.keys(localStorage).join().split(':gone:').length > 5")
    assert await tab.page.evaluate("sent.filter(({ room }) => room?.startsWith('G0NE')).length") == 5
    await section(tab, "Earlier matches").get_by_role("button", name=re.compile("Show . more")).click()
    await expect(row(tab, "Earlier matches", "No longer on this server")).to_have_count(5)


async def test_the_field_takes_a_message_or_a_seat_from_another_address(redis, server, browse, dial):
    ana, _ = await stage(redis, server, "dream-duel", CALLED, code="F1E1-D001")
    cy = await (await dial(server)).sit("create", game="dream-duel", name="Cy")
    tab = await browse(link_to(server))
    field = tab.page.get_by_label("Room code")
    await paste(tab, f"Fancy a game?\nRun: duelhall join 192.168.1.20:8765/{cy.room.lower()}.")
    await tab.sees("Cy invites you")
    await tab.press("Duelhall's front page")

    await paste(tab, "https://other.test/duel/ZZZZ-0005")
    link = tab.page.get_by_role("link", name="Open it at other.test")
    await expect(link).to_have_attribute("href", "https://other.test/duel/ZZZZ-0005")
    await tab.check_looks(SMALLEST)

    code = SeatCode(ana.room, ana.name, ana.token, ana.entropy).encode()
    unknown = SimpleNamespace(room=cy.room, name="Eve", token=new_token(), entropy=ana.entropy)
    for text, fault in [(code[:-9], "cut short"), (seat_link(server, unknown), "does not know that seat")]:
        await paste(tab, text)
        await tab.sees(fault)
        await expect(field).to_have_value("")
    assert (await cy.ask("peek", room=cy.room))["is_open"]

    await paste(tab, f"https://last-week.test/{ana.room}#seat={code}")
    await tab.state("state.prompt")
    assert tab.page.url == link_to(server, ana.room)
    assert not [url for url in tab.requests if "DUELSEAT" in url or ".test" in url]
