"""What stands around the board: chat, offers, endings, clocks and alerts."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from duelhall_client.library import Session, Ticket
from duelhall_protocol.seat_codes import SeatCode
from duelhall_server.rooms.clock import Clock
from tests.support.browser_tab import seat_link
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.staging import CALLED, CODE, stage

pytestmark = pytest.mark.long

MARKUP = '<img src=x onerror="alert(1)"><b>hi</b>'
PHONES = ["small-phone", "small-phone-on-its-side"]


@pytest.fixture
async def seat_both(browse, redis, server):
    """Ana in a browser and Ben in the library, both with a card to lock."""
    sessions = []

    async def seat(size="small-phone", **fields):
        tickets = await stage(redis, server, "dream-duel", CALLED, **fields)
        sessions.append(ben := await Session(tickets[1]).__aenter__())
        return await (await browse(size=size)).take_seat(server, tickets[0]), ben

    yield seat
    for session in sessions:
        await session.close()


def spoken(tab):
    return tab.page.locator("[data-announcer] p")


async def test_names_and_chat_stay_text_and_a_reload_loses_no_line(seat_both):
    ana, ben = await seat_both(names=("Ana", MARKUP))
    await ben.say(MARKUP)
    await ana.sees(f"{MARKUP[:12]}…: {MARKUP}")
    await ana.press("Dismiss", "Chat, 1 new")
    for line in ("Hello", "Hello"):
        await ana.page.get_by_label("Your message").fill(line)
        await ana.page.keyboard.press("Enter")
        await expect(ana.page.get_by_text("Sending…")).to_have_count(0)
        await ana.page.reload()
        await ana.press("Chat")
    await expect(ana.page.locator(".chat-lines li")).to_have_text([f"{MARKUP} {MARKUP}", *["You Hello"] * 2])
    await ana.check_looks(PHONES)

    # A phone's keyboard takes half of the screen, or on its side, most of it.
    await ana.page.get_by_label("Your message").fill("مرحبا " * 83)
    await ana.press("Send")
    await expect(ana.page.get_by_label("Your message")).to_be_focused()
    await until(lambda: len(ben.chat) == 4)
    await ben.say("The last word")
    for width, height in [(360, 640), (360, 330), (640, 150)]:
        await ana.page.set_viewport_size({"width": width, "height": height})
        await expect(ana.page.get_by_text("The last word").first).to_be_in_viewport(ratio=1)
        await expect(ana.button("Send")).to_be_in_viewport(ratio=1)
    await ana.resize("small-phone")
    await ana.press("Close", "History")
    await expect(ana.page.locator(".history")).to_contain_text("Ana calls Age")
    await ana.check_looks(PHONES)
    await expect(ana.page.locator("img, b:text-is('hi')")).to_have_count(0)


async def test_a_seat_link_is_never_sent_as_chat(seat_both):
    ana, ben = await seat_both("laptop")
    code = SeatCode(CODE, "Ana", "t" * 32, "0" * 64).encode()
    for line in (f"look: {code}", code[:-9], "oops"):
        await ana.page.get_by_label("Your message").fill(line)
        await ana.press("Send")
        await expect(ana.page.get_by_role("alert")).to_have_count(0 if line == "oops" else 1)
    await until(lambda: ben.chat)
    assert [line["text"] for line in ben.chat] == ["oops"]


async def test_a_draw_is_agreed_and_a_rematch_is_dealt_with_new_entropy(seat_both, server):
    ana, ben = await seat_both()
    await ben.offer("draw")
    await ana.sees("Ben offers a draw.")
    await ana.button("Menu").focus()
    await ana.page.keyboard.press("Tab")
    await ana.button("Symbols, cards and rules").and_(ana.page.locator(":focus")).click(trial=True)
    await ana.press("Accept")
    await ana.check_looks(PHONES)
    await ana.press("Accept the draw", "Rematch")
    await ana.button("Waiting for Ben").wait_for()
    await ben.say("Good game")
    await expect(ana.page.get_by_role("dialog").get_by_role("button", name="Chat, 1 new")).to_be_visible()
    await ben.offer("rematch")
    assert ben.state["outcome"]["reason"] == "agreed"

    async with Session(ben.ticket.to_rematch(ben.state["rematch"])) as again:
        state = await ana.state("state.series && state.view")
        assert state["pledges"]["seats"][0] != ben.state["pledges"]["seats"][0]
        assert ana.page.url == link_to(server, again.ticket.room)
        await ana.press("Menu")
        await ana.check_looks(PHONES)
        await ana.press("Offer a draw", "Offer a draw")
        await until(lambda: again.state["offers"]["draw"] == [0])
        if not again.prompt:
            await ana.play("call age")
            await until(lambda: again.prompt)
        await again.act(again.prompt["actions"][0])
        await ana.sees("Your offer of a draw has lapsed.")
        await ana.press("Menu", "Resign", "Not now", "Menu", "Resign", "Resign")
        await until(lambda: again.state["outcome"])
        assert again.state["outcome"].items() >= {"winner": 1, "reason": "resigned"}.items()


async def test_a_match_is_aborted_when_the_opponent_never_comes_to_move(browse, redis, serve):
    server = serve("--redis-url", redis.url, "--abort-seconds", "0")
    tickets = await stage(redis, server, "dream-duel", CALLED)
    ana = await (await browse()).take_seat(server, tickets[0])
    await ana.sees("Ben left without moving.")
    await ana.press("Abort", "Abort")
    assert (await ana.state("state.outcome"))["outcome"]["reason"] == "aborted"
    await ana.sees("The match was aborted")


async def test_a_clock_runs_for_whoever_is_to_move_and_warns_when_it_is_short(seat_both, redis, server):
    ana, ben = await seat_both(clock=Clock.set_to(600, 0))
    await ben.act(ben.prompt["actions"][0])
    await ana.state("state.waiting_for.length === 1")
    own, theirs = (
        ana.page.locator(".player-tag", has_text=name).get_by_role("timer") for name in ("You", "Ben")
    )
    stopped, running = await theirs.inner_text(), await own.inner_text()
    assert re.fullmatch(r"10:00|9:\d\d", running)
    await expect(own).not_to_have_text(running)
    assert await theirs.inner_text() == stopped
    await expect(own).to_have_attribute("data-is-short", "false")

    # No clock runs until a player is connected.
    short = replace(Clock.set_to(600, 0), remaining=(29_000, 600_000))
    tickets = await stage(redis, server, "dream-duel", CALLED, clock=short, code="C10C-K002")
    await ana.take_seat(server, tickets[0])
    await expect(own).to_have_attribute("data-is-short", "true")
    await expect(spoken(ana).filter(has_text="seconds left.")).to_have_count(1)


async def test_a_turn_is_told_by_title_icon_and_speech(seat_both):
    ana, ben = await seat_both()
    icon = ana.page.locator("link[rel=icon]")
    await expect(ana.page).to_have_title("▶ Your move · Dream Duel")
    await expect(icon).to_have_attribute("href", re.compile("^data:"))
    await ana.play((await ana.state())["prompt"]["actions"][0])
    await expect(ana.page).to_have_title("Ben's move · Dream Duel")
    await expect(icon).to_have_attribute("href", re.compile("/assets/icon"))

    # A sheet silences the page behind it, so what happens meanwhile is spoken from inside the sheet.
    await ana.press("Menu")
    await ben.act(ben.prompt["actions"][0])
    await expect(ana.page.locator("dialog").locator(spoken(ana)).first).to_contain_text("Ben shows")
    await ana.page.keyboard.press("Escape")
    await expect(ana.button("Menu")).to_be_focused()

    await ben.close()
    await ana.sees("Your opponent is away")
    await expect(spoken(ana).last).to_have_text("Ben is not connected.")
    async with Session(ben.ticket):
        await expect(ana.page.get_by_text("Your opponent is away")).to_be_hidden()


async def test_a_host_with_a_browser_is_shown_the_invite_and_can_close_the_room(browse, server):
    async with Session(Ticket.to_create(server.address, "seven-wonders-duel", name="Ana")) as session:
        ticket = session.ticket
    ana = await browse(seat_link(server, ticket))
    await ana.press("Take your seat")
    await expect(ana.page.get_by_label("Invite link")).to_have_value(link_to(server, ticket.room))
    await ana.page.get_by_role("img", name="QR code").wait_for()
    await ana.check_looks()
    await ana.press("Copy link")
    await ana.button("Copied").wait_for()
    await ana.press("Menu", "Close the room", "Close the room")
    await expect(ana.page).to_have_title("The room is closed · 7 Wonders Duel")
    await ana.press("Leave")
    await ana.sees("Earlier matches")
