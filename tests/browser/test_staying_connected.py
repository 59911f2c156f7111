"""A player in a browser keeps their seat, with no move lost or doubled, whatever happens to the page."""

import asyncio

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_protocol.seat_codes import SeatCode
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.staging import CALLED, CODE, stage
from tests.support.wire import new_token


@pytest.fixture
async def tickets(redis, server):
    """Ana's and Ben's, in a Dream Duel in which both have a card to lock."""
    return await stage(redis, server, "dream-duel", CALLED)


async def first_action(tab):
    return (await tab.state("state.prompt"))["prompt"]["actions"][0]


async def confirm_without_waiting(tab):
    await tab.choose(action := await first_action(tab))
    await tab.page.locator("[data-confirm]").click()
    await tab.sees("Sending…")
    return action


def lose_everything(relay, direction):
    """Returns an event that is set by the first loss. A connection that has lost something stays dead."""
    has_lost = asyncio.Event()

    async def lose(chunk):
        has_lost.set()

    setattr(relay, direction, lose)
    return has_lost


async def moves_of(ticket):
    """Ends the match, since only its record tells what was stored."""
    async with Session(ticket) as session:
        await session.resign()
        return (await session.record())["moves"][len(CALLED.moves) :]


async def test_a_reload_returns_to_the_seat_with_no_tap_and_no_secret_in_any_url(browse, server, tickets):
    tab = await (await browse()).take_seat(server, tickets[0])
    assert not await tab.page.evaluate("isSecureContext")
    action = await first_action(tab)
    before = await tab.play(action)
    await tab.page.reload()
    await tab.page.locator(".board").wait_for()

    assert (await tab.state())["view"] == before["view"]
    assert tab.page.url == link_to(server, CODE)
    assert {url.split("/")[2] for url in tab.requests} == {link_to(server).split("/")[2]}
    # A fragment is never sent, so only the first request, which is the seat link itself, may have one.
    asked = " ".join([tab.requests[0].partition("#")[0], *tab.requests[1:], server.log])
    assert not any(secret in asked for secret in (tickets[0].token, tickets[0].entropy, "DUELSEAT"))
    assert await moves_of(tickets[1]) == [[0, action]]


@pytest.mark.long
@pytest.mark.parametrize("lost", ["upstream", "downstream"])
async def test_a_move_whose_request_or_answer_is_lost_in_a_reload_is_made_once(
    browse, server, tickets, relay_to, lost
):
    relay = await relay_to(server)
    tab = await (await browse()).take_seat(relay, tickets[0])
    await tab.choose(action := await first_action(tab))
    has_lost = lose_everything(relay, lost)
    await tab.page.locator("[data-confirm]").click()
    await has_lost.wait()
    await tab.sees("Sending…")
    relay.mend()
    await tab.page.reload()

    await tab.state("state.answered === 2")
    assert await moves_of(tickets[1]) == [[0, action]]


@pytest.mark.long
@pytest.mark.parametrize("event", ["visibilitychange", "pageshow", "online", None])
async def test_a_socket_that_died_without_closing_is_replaced(browse, server, tickets, relay_to, event):
    relay, tab = await relay_to(server), await browse()
    await tab.page.clock.install()
    await tab.take_seat(relay, tickets[0])
    async with Session(tickets[1]) as ben:
        # News of Ben that came late would pass for the answer to the page's probe.
        await tab.page.wait_for_function("() => received.presence?.connected[1]")
        # The page's time now passes only when the test says so.
        await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
        has_lost = lose_everything(relay, "downstream")
        await ben.act(ben.prompt["actions"][0])
        await has_lost.wait()
        relay.mend()
        sockets = await tab.page.evaluate("received.sockets")
        if event:
            await tab.page.evaluate(f"document.dispatchEvent(new Event('{event}', {{ bubbles: true }}))")
        for _ in range(3 if event else 19):
            if await tab.page.evaluate("received.sockets") == sockets:
                await tab.page.clock.run_for(1_000)
        await tab.state(f"state.version === {ben.state['version']}")


@pytest.mark.long
@pytest.mark.parametrize("is_reloaded", [False, True])
async def test_a_server_that_has_lost_a_move_is_believed_and_the_player_is_told(
    browse, own_redis, serve, server, tickets, relay_to, is_reloaded
):
    # It has its own Redis, or the first server would see the loss and tell the page before the reload.
    behind = serve("--redis-url", own_redis.url)
    _, ben = await stage(own_redis, behind, "dream-duel", CALLED)
    relay = await relay_to(server)
    tab = await (await browse()).take_seat(relay, tickets[0])
    await tab.play(await first_action(tab))
    relay.target_port = behind.port
    if is_reloaded:
        await tab.page.reload()
    else:
        relay.cut()
    await tab.sees("The server has lost the last moves")
    await tab.press("Dismiss", "History")
    await expect(tab.page.locator(".history")).not_to_contain_text("Ana locks")
    await tab.press("Close")
    await tab.play(action := (await tab.state("state.prompt"))["prompt"]["actions"][-1])
    assert await moves_of(ben) == [[0, action]]


@pytest.mark.long
async def test_a_move_and_a_line_that_are_made_while_the_server_is_dead_arrive_once(browse, redis, serve):
    server = serve("--redis-url", redis.url)
    tickets = await stage(redis, server, "dream-duel", CALLED)
    tab = await (await browse(size="laptop")).take_seat(server, tickets[0])
    server.kill()
    await tab.sees("The server cannot be reached. The match is saved.")
    action = await confirm_without_waiting(tab)
    await tab.page.get_by_label("Your message").fill("Still there?")
    await tab.press("Send")
    await asyncio.to_thread(server.start)

    await tab.state("state.answered === 2")
    await expect(tab.page.locator(".notice")).to_have_count(0)
    await expect(tab.page.locator(".chat-lines li")).to_have_text(["You Still there?"])
    assert await moves_of(tickets[1]) == [[0, action]]


@pytest.mark.long
async def test_going_back_to_the_page_finds_the_match_as_it_is_now(browse, server, tickets):
    tab = await (await browse()).take_seat(server, tickets[0])
    async with Session(tickets[1]) as ben:
        await until(lambda: ben.presence and ben.presence["connected"][0])
        await tab.page.goto(link_to(server, "healthz"))
        await until(lambda: not ben.presence["connected"][0], "her leaving", timeout=15)
        await ben.act(ben.prompt["actions"][0])
        await tab.page.evaluate("history.back()")
        await until(lambda: ben.presence and ben.presence["connected"][0])
        await tab.page.locator(f'.board[data-version="{ben.state["version"]}"]').wait_for()


@pytest.mark.long
async def test_the_older_of_two_tabs_says_so_and_waits_to_be_asked(browse, server, tickets):
    older = await browse()
    # A page could not cancel a timer that it had set before its clock was replaced.
    await older.page.clock.install()
    await older.take_seat(server, tickets[0])
    newer = await browse(link_to(server, CODE), beside=older)
    await older.sees("Your seat is open somewhere else")
    await older.check_looks(["small-phone", "laptop"])
    sockets = await older.received("sockets")
    await older.page.evaluate("dispatchEvent(new Event('online'))")
    await older.page.clock.run_for(4_000)
    played = await newer.play(await first_action(newer))
    assert await older.received("sockets") == sockets

    await older.press("Play here")
    await newer.sees("Your seat is open somewhere else")
    await older.page.locator(f'.board[data-version="{played["version"]}"]').wait_for()


@pytest.mark.long
async def test_a_line_that_was_being_typed_is_there_when_the_seat_is_taken_back(browse, server, tickets):
    tab = await (await browse()).take_seat(server, tickets[0])
    await tab.press("Chat")
    await tab.page.get_by_label("Your message").fill("Good lu")
    await browse(link_to(server, CODE), beside=tab)
    await tab.press("Play here", "Chat")
    await expect(tab.page.get_by_label("Your message")).to_have_value("Good lu")


@pytest.mark.long
async def test_a_seat_link_takes_the_seat_to_another_browser_at_another_address(
    browse, server, second_server, tickets
):
    first = await (await browse()).take_seat(server, tickets[0])
    await first.press("Menu", "Your private seat link", "Show the link")
    await first.check_looks(["small-phone", "small-phone-on-its-side"])
    link = await first.page.get_by_role("textbox", name="Your private seat link").input_value()
    assert link.startswith(f"{link_to(server, CODE)}#seat=")

    second = await browse(link.replace(str(server.port), str(second_server.port), 1))
    await second.button("Take your seat").wait_for()
    assert second.page.url == link_to(second_server, CODE)
    await second.press("Take your seat")
    await first.sees("Your seat is open somewhere else")
    action = await first_action(second)
    await second.play(action)
    assert await moves_of(tickets[1]) == [[0, action]]


@pytest.mark.long
async def test_a_link_on_loopback_to_a_seat_that_the_server_lacks_takes_no_other(browse, server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    unknown = SeatCode(ana.room, "Eve", new_token(), "5a" * 32)
    tab = await browse(f"http://{server.address}/{ana.room}#seat={unknown.encode()}")
    await tab.sees("does not know the seat in that link")
    await tab.page.reload()
    await tab.sees("does not know the seat in that link")
    assert (await ana.ask("peek", room=ana.room))["is_open"]


@pytest.mark.long
async def test_a_browser_that_stores_nothing_plays_and_is_told_to_keep_its_link(browse, server, tickets):
    tab = await browse()
    await tab.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
            Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""
    )
    await tab.take_seat(server, tickets[0])
    await tab.sees("This browser is not saving your seat")
    await tab.play(await first_action(tab))
