"""Playing on with the same friend at other games, and the list of finished matches."""

import json
import re

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session, Ticket
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.terms import terms_offered
from tests.support.browser_duels import Tap, sealed_duel
from tests.support.browser_records import resign, stored_positions
from tests.support.browsers import link_to
from tests.support.own_browser import BrowserCommand
from tests.support.processes import until
from tests.support.samples import STORED
from tests.support.sealed import checked
from tests.support.stores import delete_room

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")


async def entered(tab, room):
    """The first state with a board in that room."""
    state = await tab.state(f"received.seated.room === '{room}' && state.view && !state.outcome")
    await tab.has_drawn(state)
    return state


async def proposal_of_the_page(ana, game):
    await until(lambda: (terms_offered(ana.state, 1) or {}).get("game") == game, "the page's proposal")
    return terms_offered(ana.state, 1)


async def rematch_of(ana):
    return ana.ticket.to_rematch(await until(lambda: ana.ticket.rematch_terms and ana.state["rematch"]))


async def scores(tab):
    table = tab.page.get_by_role("region", name="Your score")
    await expect(table).to_be_visible()
    return [row.split("\t") for row in await table.locator("tbody tr").all_inner_texts()]


async def test_three_games_are_played_with_one_invite_and_the_chat_and_the_score_carry_on(browse, server):
    async with Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana:
        tab = await (await browse(link_to(server, ana.ticket.room))).sit_down("Bea")
        await entered(tab, ana.ticket.room)
        await ana.say("Best of three?")
        await tab.sees("Best of three?")
        await ana.resign()
        await tab.press("Another game")
        await tab.page.get_by_label("7 Wonders Duel").check()
        await tab.page.get_by_label("Preset").check()
        await tab.page.get_by_label("Clock").select_option("20 min each + 10 s a turn")
        await tab.check_looks(SIZES)
        await tab.press("Propose it")
        await tab.sees("You propose 7 Wonders Duel · Preset wonders · 20 min each + 10 s a turn")
        await expect(tab.button("Waiting for Ana")).to_be_disabled()
        terms = await proposal_of_the_page(ana, "seven-wonders-duel")
        assert terms["options"] == {"draft": "preset"}
        await ana.offer("rematch", terms=terms)
        ticket = await rematch_of(ana)

    async with Session(ticket) as ana:
        assert (await entered(tab, ticket.room))["clock"]["seconds"] == 1200
        await tab.press("Chat")
        await tab.page.get_by_label("Your message").fill("Gladly")
        await tab.press("Send")
        await expect(tab.page.locator(".chat-lines li")).to_have_text(["Ana Best of three?", "You Gladly"])
        await tab.press("Close")
        await resign(tab)
        await tab.sees("The series is level at 1–1.")
        await ana.offer("rematch", terms=ana.terms | {"game": "dream-duel", "options": {}})
        await tab.sees("Ana proposes Dream Duel")
        await tab.check_looks(SIZES)
        await tab.press("See the proposal", "Propose another")
        await expect(tab.page.get_by_label("Dream Duel")).to_be_checked()
        await tab.page.get_by_label("Clock").select_option("No clock")
        await tab.press("Propose it")
        assert (await proposal_of_the_page(ana, "dream-duel"))["clock"] is None

        await tab.press("See the proposal")
        splendor = {"game": "splendor-duel", "options": {}, "clock": {"days": 3}, "sealed": False}
        await ana.offer("rematch", terms=splendor)
        await expect(tab.page.get_by_role("dialog")).to_contain_text(
            re.compile("Splendor Duel.*3 days a move")
        )
        await tab.check_looks(SIZES)
        await tab.press("Accept")
        ticket = await rematch_of(ana)

    async with Session(ticket) as ana:
        await entered(tab, ticket.room)
        assert ana.terms == splendor
        await tab.page.reload()
        await tab.press("Chat")
        await expect(tab.page.locator(".chat-lines li")).to_have_text(["Ana Best of three?", "You Gladly"])
        await tab.press("Close", "Menu", "Leave for now")
        await ana.resign()
    await expect(tab.page.get_by_text("You won")).to_have_count(2)
    assert await scores(tab) == [
        ["Ana", "2", "1", "0"],
        ["Splendor Duel", "1", "0", "0"],
        ["7 Wonders Duel", "0", "1", "0"],
        ["Dream Duel", "1", "0", "0"],
    ]
    await tab.page.get_by_role("region", name="Your score").scroll_into_view_if_needed()
    await tab.check_looks(SIZES)


async def test_sealed_play_is_left_by_the_seats_own_offer_even_while_it_is_away(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        await ana.resign()
        await tab.press("Another game")
        await expect(tab.page.get_by_label("Seal the match")).to_be_checked()
        await tab.page.get_by_label("Clock").select_option("3 days a move")
        await expect(tab.page.get_by_label("Seal the match")).not_to_be_checked()
        await tab.press("Propose it")
        await tab.sees("3 days a move · Not sealed")
        await tab.press("Leave")
        await ana.offer("rematch", terms=await proposal_of_the_page(ana, "dream-duel"))
        ticket = await rematch_of(ana)
    async with checked(ticket):
        await tab.page.reload()
        await tab.page.get_by_role("button", name="Rematch agreed").click()
        assert "seal" not in await entered(tab, ticket.room)


async def test_a_sealed_seat_believes_no_terms_that_it_has_not_offered(browse, server, dial):
    weaker = await (await dial(server)).sit("create", game="dream-duel", pledge="0" * 64)
    terms = {"game": "dream-duel", "options": {}, "clock": None, "sealed": False}
    forged = {"rematch": weaker.room, "offers": {"draw": [], "rematch": [0, 1], "terms": [terms, terms]}}
    tap = Tap()
    async with sealed_duel(browse, server, tap=tap) as (ana, tab):
        await ana.resign()
        await tab.sees("Fair play: 4 checks passed")
        await ana.offer("rematch", terms=terms)
        await tab.press("See the proposal")
        await tab.sees("This leaves sealed play.")
        tap.downstream = lambda frame: frame | forged if "seal" in frame else frame
        await ana.offer("rematch")
        await tab.sees("You require a sealed match")
    assert [each.get("sealed") for each in tap.sent if each["type"] == "join"][-1] == "require"
    assert not [each for each in tap.sent if each["type"] == "reveal"]


async def test_the_terminal_follows_its_page_out_of_sealed_play_to_another_game(
    browse, server, started, finished, tmp_path
):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="prefer")) as ana:
        first = ana.ticket.room
        command = started(
            BrowserCommand(tmp_path / "bea", "join", f"{server.address}/{first}", "--name", "Bea")
        )
        tab = await browse(await command.opened())
        await tab.match_code()
        await resign(tab)
        await tab.press("Another game")
        await tab.page.get_by_label("Splendor Duel").check()
        await tab.page.get_by_label("Seal the match").uncheck()
        await tab.press("Propose it")
        await ana.offer("rematch", terms=await proposal_of_the_page(ana, "splendor-duel"))
        ticket = await rematch_of(ana)
    async with checked(ticket):
        await entered(tab, ticket.room)

    # This page opens no rooms, as that of a host's own server does not.
    await tab.press("Menu", "Leave for now")
    assert await scores(tab) == [["Ana", "0", "1", "0"], ["Dream Duel", "0", "1", "0"]]
    assert f"resume {ticket.room} --browser" in command.interrupt()
    saved = {seat.ticket.room: seat.ticket for seat in SeatFolder(tmp_path / "bea").list().seats}[ticket.room]
    assert (saved.game, saved.sealed, saved.pledges_are_final) == ("splendor-duel", None, True)
    [match] = json.loads(finished("bea", "history", "--json"))
    assert (match["room"], match["result"]) == (first, "lost")


async def test_a_result_is_replayed_with_one_tap_and_outlives_its_room_and_its_seat(
    browse, redis, serve, dial
):
    server = serve("--redis-url", redis.url)
    ana = await (await dial(server)).sit("create", game="dream-duel")
    tab = await (await browse(link_to(server, ana.room))).sit_down("Bea")
    await entered(tab, ana.room)
    await tab.page.goto("about:blank")
    await ana.ask("resign")
    await tab.page.goto(link_to(server))
    replay = f"Replay the match in room {ana.room}"
    await tab.press(replay)
    await tab.page.locator(".replay .board").wait_for()
    await expect(tab.page.get_by_role("combobox", name="Whose view")).to_have_value("1")
    await tab.press("Close the replay")

    delete_room(redis, ana.room)
    await tab.press(f"Forget Bea’s seat in room {ana.room}", "Forget it")
    await tab.page.reload()
    assert (await scores(tab))[0] == ["Ana", "1", "0", "0"]
    await tab.press(f"Remove the result in room {ana.room}", "Remove it")
    await expect(tab.page.get_by_role("region", name="Earlier matches")).to_have_count(0)


async def test_results_and_a_position_of_format_1_are_read_and_an_expired_room_has_no_replay(browse, server):
    """The sample is never made again."""
    sample = json.loads((STORED / "browser-results-1" / "storage.json").read_text(encoding="utf-8"))
    tab = await browse(link_to(server, "healthz"))
    await tab.page.evaluate("(saved) => Object.assign(localStorage, saved) && 0", sample["localStorage"])
    await stored_positions(
        tab, "for (const [key, value] of given) store.put(value, key)", sample["indexedDB"]
    )
    await tab.page.goto(link_to(server))
    assert await scores(tab) == [["Ben", "0", "1", "0"], ["Dream Duel", "0", "1", "0"]]
    await tab.press("Replay the match in room 5AMP-1E01")
    await tab.sees("Its room has expired")
    await tab.check_looks(SIZES[:1])
    await tab.press("Back to the list")

    await tab.page.route_web_socket("**", lambda socket: socket.close())
    await tab.page.goto(link_to(server, "5AMP-1E02"))
    await tab.sees("This is the last position that you saw.")
    await tab.press("History")
    await tab.sees("Ana calls")
