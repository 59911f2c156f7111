"""A clock of days, and a server that is not always there."""

import asyncio
from contextlib import closing, suppress

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session, Ticket, TimeControl
from duelhall_server.rooms.clock import Clock
from tests.support.browser_records import downloaded, finding_on_the_notes, stored_positions
from tests.support.browser_tab import seat_link
from tests.support.browsers import link_to
from tests.support.own_browser import BrowserCommand
from tests.support.processes import PATIENCE, until
from tests.support.staging import CALLED, CODE, stage

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")
THREE_DAYS = Clock.of(TimeControl(days=3))
MARK_THE_COPY = """async () => {
    const cache = await caches.open((await caches.keys())[0]), copy = await cache.match("/");
    const marked = (await copy.text()).replace("<html", "<html data-is-copy");
    await cache.put("/", new Response(marked, { headers: { "Content-Type": "text/html" } }));
}"""
IS_COPY_MARKED = """async () => (await (await caches.match("/")).text()).includes("data-is-copy")"""


def a_take(prompt):
    """A Splendor Duel move that ends the turn."""
    return min((action for action in prompt["actions"] if action.startswith("take ")), key=len)


def own_match(tab):
    return tab.page.get_by_role("region", name="Your matches").get_by_role("listitem")


async def until_saved(tab):
    await expect(tab.page.locator(".board")).to_be_visible()
    async with asyncio.timeout(PATIENCE):
        while not await stored_positions(tab):
            pass


async def open_own_match(tab, words):
    await expect(own_match(tab)).to_contain_text(words)
    await own_match(tab).get_by_role("button").first.click()


async def test_two_players_who_are_never_there_together_play_from_their_lists(browse, server):
    ana = await browse(link_to(server))
    await ana.press("Play a friend at Splendor Duel")
    await ana.page.get_by_label("Your name").fill("Ana")
    await ana.page.get_by_label("Clock").select_option("Another number of days")
    await ana.page.get_by_label("Days for each move").fill("31")
    await ana.press("Open the room")
    await ana.sees("up to 30")
    await ana.page.get_by_label("Clock").select_option("3 days a move")
    await ana.sees("the other player may claim the win")
    await ana.press("Open the room")
    link = await ana.page.get_by_role("textbox", name="Invite link").input_value()
    await ana.press("Menu", "Leave for now")

    ben = await browse(link)
    await ben.sees("3 days a move")
    await ben.sees("You need not be online together.")
    await ben.check_looks(SIZES)
    await ben.sit_down("Ben")
    await ben.state("state.unrevealed.join() === '0'")
    await ben.press("Menu", "Leave for now")
    await expect(own_match(ben)).to_contain_text("Their move The deal waits for them")

    await ana.page.reload()
    await open_own_match(ana, "Your move The deal waits for you")
    mover, other = (ana, ben) if (await ana.state("state.view"))["prompt"] else (ben, ana)
    await expect(ana.page.get_by_role("timer")).to_have_text(["3d", "3d"])
    await ana.press("Menu", "Leave for now")
    for _ in range(2):
        await mover.page.reload()
        await open_own_match(mover, "Your move 3 days left")
        await mover.play(a_take((await mover.state("state.prompt"))["prompt"]))
        await mover.press("Menu", "Leave for now")
        await expect(own_match(mover)).to_contain_text("Their move 3 days left")
        mover, other = other, mover


async def test_a_win_is_claimed_past_the_deadline_and_only_after_a_question(browse, server):
    one_second = TimeControl(days=1 / 86_400)
    async with Session(
        Ticket.to_create(server.address, "splendor-duel", name="Ana", clock=one_second)
    ) as ana:
        tab = await (await browse(link_to(server, ana.ticket.room))).sit_down("Bea")
        await tab.press("Dismiss")
        if not (await tab.state("state.view"))["prompt"]:
            await ana.act(a_take(await until(lambda: ana.prompt)))
        await tab.sees("You are past the deadline. Until you move, Ana may claim the win.")
        await tab.play(a_take((await tab.state("state.prompt"))["prompt"]))
        await tab.sees("Ana is past the deadline.")
        await expect(tab.page.get_by_role("timer", name="Past the deadline")).to_have_text("Late")
        await expect(tab.page.locator("[data-announcer]", has_text="seconds left")).to_have_count(0)
        await tab.check_looks(("small-phone", "laptop"))
        await tab.press("Claim", "Not now", "Menu", "Leave for now")
        await open_own_match(tab, "You may claim the win")
        assert not ana.state["outcome"]
        await tab.press("Claim", "Claim the win")
    await tab.sees("Ana missed the deadline, and you claimed the win.")
    await tab.sees("Fair play: 7 checks passed")
    assert "Every view and prompt" in finding_on_the_notes(await downloaded(tab))


async def test_a_silent_server_is_marked_and_the_last_position_is_shown_until_it_is_back(
    browse, redis, server, relay_to
):
    tickets = await stage(redis, server, "dream-duel", CALLED, clock=THREE_DAYS)
    relay, tab = await relay_to(server), await browse()
    await tab.page.clock.install()
    await tab.take_seat(relay, tickets[0])
    await until_saved(tab)
    # The page's time now passes only when the test says so.
    await tab.press("Menu")
    relay.silence()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
    await tab.press("Leave for now")
    await expect(own_match(tab)).to_contain_text("Was your move")
    await tab.page.clock.run_for(2_000)
    await expect(own_match(tab)).to_contain_text("Server unreachable Your move when you left")

    await tab.page.clock.resume()
    await open_own_match(tab, "Server unreachable")
    await tab.sees("This is the last position that you saw.")
    await tab.sees("It was your move")
    await tab.check_looks(SIZES)
    await tab.press("History")
    await tab.sees("Ana calls")

    relay.mend()
    relay.cut()
    await expect(tab.page.locator(".match-status")).to_have_text("Your move")
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])


async def answer_as_a_proxy_with_no_server(reader, writer):
    with closing(writer), suppress(OSError, TimeoutError):
        # A browser opens spare connections, on which it sends nothing.
        await asyncio.wait_for(reader.read(65_536), 1)
        writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")


async def test_a_secure_page_opens_with_its_server_down_and_is_fetched_afresh_with_it_up(
    browse, redis, serve
):
    server = serve("--redis-url", redis.url)
    tickets = await stage(redis, server, "dream-duel", CALLED, clock=THREE_DAYS)
    link = f"http://{server.address}/{CODE}"
    first = await browse(f"{link}#{seat_link(server, tickets[0]).partition('#')[2]}&sealed=no")
    await until_saved(first)
    await first.page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    server.kill()
    await first.sees("The server cannot be reached. The match is saved. This is its last position.")
    await first.check_looks(SIZES[:1])
    await first.press("Dismiss", "History")
    await first.sees("Ana calls")

    # The copy is marked, so that it can be told from the server's page.
    await first.page.evaluate(MARK_THE_COPY)
    tab = await browse(beside=first)
    await first.page.close()
    await tab.page.goto(link)
    await tab.sees("This is the last position that you saw.")
    await expect(tab.page.locator("html[data-is-copy] .board")).to_be_visible()
    async with await asyncio.start_server(answer_as_a_proxy_with_no_server, "127.0.0.1", server.port):
        await tab.page.reload()
        await expect(tab.page.locator("html[data-is-copy] .board")).to_be_visible()

    await asyncio.to_thread(server.start)
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])
    # The page renews its copy on entering the match.
    async with asyncio.timeout(PATIENCE):
        while await tab.page.evaluate(IS_COPY_MARKED):
            pass
    await tab.page.evaluate(MARK_THE_COPY)
    await tab.page.reload()
    await expect(tab.page.locator("html:not([data-is-copy]) .board")).to_be_visible()


async def test_a_guests_own_page_is_served_while_the_host_is_offline(
    browse, redis, serve, dial, started, tmp_path
):
    server = serve("--redis-url", redis.url)
    ana = await (await dial(server)).sit("create", game="dream-duel", clock={"days": 3})
    joining = started(BrowserCommand(tmp_path / "ben", "join", f"{server.address}/{ana.room}", "--no-sealed"))
    tab = await browse(await joining.opened())
    await until_saved(tab)
    await tab.page.goto("about:blank")
    joining.interrupt()
    server.kill()

    resuming = started(BrowserCommand(tmp_path / "ben", "resume"))
    await tab.page.goto(await resuming.opened())
    await tab.sees("This is the last position that you saw.")
    await asyncio.to_thread(server.start)
    await expect(tab.page.locator(".match-status")).to_contain_text("move")
