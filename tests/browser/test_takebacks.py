"""Taking a move back in the page: with a friend, against a rival, and in a sealed match."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session, Ticket
from tests.support.browser_duels import Tap, level, sealed_duel, texts_of, until_locking
from tests.support.browser_records import downloaded, finding_on_the_notes, resign
from tests.support.browsers import link_to
from tests.support.processes import until

pytestmark = pytest.mark.long

SIZES = ("small-phone", "small-phone-on-its-side", "laptop")
ASK = ("Menu", "Ask for a takeback")


class Table:
    """Ana in the library and Bea in the page, at a Splendor Duel, in which taking a token reveals nothing."""

    def __init__(self, ana, tab):
        self.ana, self.tab = ana, tab

    async def settle(self):
        """Wait until both have the same state, and return the page's."""
        while True:
            state = await self.tab.state(f"state.view && state.version >= {self.ana.state['version']}")
            await until(lambda: self.ana.state["version"] >= state["version"], "Ana's state")  # noqa: B023
            if state["version"] == self.ana.state["version"] and not state.get("seal", {}).get("owing"):
                await self.tab.has_drawn(state)
                return state

    async def move(self, words="take "):
        prompt = (await self.settle())["prompt"]
        action = min((each for each in (prompt or self.ana.prompt)["actions"] if words in each), key=len)
        await (self.tab.play if prompt else self.ana.act)(action)
        return await self.settle()

    async def until_beas_move(self):
        state = await self.settle()
        return state if state["prompt"] else await self.move()

    async def until_asked(self):
        await until(lambda: self.ana.state["offers"]["takeback"] == [1], "the page's request")


@asynccontextmanager
async def table_for(browse, server, *, is_sealed, tap=None):
    if is_sealed:
        async with sealed_duel(browse, server, "splendor-duel", tap=tap) as (ana, tab):
            yield Table(ana, tab)
        return
    async with Session(Ticket.to_create(server.address, "splendor-duel", name="Ana")) as ana:
        tab = await (await browse(link_to(server, ana.ticket.room))).sit_down("Bea")
        await tab.press("Dismiss")
        yield Table(ana, tab)


@pytest.mark.parametrize("is_sealed", [False, True], ids=["ordinary", "sealed"])
async def test_each_player_asks_and_answers_and_the_record_verifies(browse, server, is_sealed):
    async with table_for(browse, server, is_sealed=is_sealed) as table:
        ana, tab = table.ana, table.tab
        start = await table.until_beas_move()
        await tab.press(*ASK)
        await tab.sees("You have no move that can be taken back.")

        await table.move()
        await tab.press(*ASK)
        await tab.sees("You have asked for a takeback. Waiting for Ana")
        await table.until_asked()
        await ana.decline_takeback()
        await tab.sees("Ana declined the takeback.")
        await tab.press(*ASK)
        await tab.sees("You have asked for a takeback already")

        # Bea has a prompt open now, which the takeback uses up.
        await table.move()
        await tab.press(*ASK)
        await table.until_asked()
        await ana.offer("takeback")
        await tab.sees("Ana agreed. Your move is taken back.")
        assert (await table.settle())["view"] == start["view"]

        await table.move()
        await table.move()
        await ana.offer("takeback")
        await tab.sees("Ana asks for a takeback.")
        await expect(tab.page.get_by_role("dialog")).to_have_count(0)
        await tab.press("Answer", "Decline")
        await tab.sees("You declined the takeback.")
        await until(lambda: not ana.state["offers"]["takeback"], "the page's answer")

        await table.move()
        await ana.offer("takeback")
        await tab.press("Dismiss", "Menu", "Answer the takeback")
        await tab.sees("and the move that you have made since")
        undone = tab.page.get_by_role("list", name="What would be undone").locator("[data-mover]")
        await expect(undone).to_contain_text(["Ana takes", "Bea takes"])
        await tab.check_looks(SIZES)
        await tab.press("Agree")
        await tab.sees("You agreed. Ana’s move is taken back.")

        await table.move()
        await table.move("deck-")
        await tab.press(*ASK)
        await tab.sees("That cannot be taken back: your last move drew the top card")

        await resign(tab)
        await tab.sees(f"Fair play: {4 if is_sealed else 7} checks passed")
        record = await downloaded(tab)
        assert (record["format"], [each["seat"] for each in record["takebacks"]]) == (4, [1, 0])
        finding = finding_on_the_notes(record)
        assert is_sealed or "Every view and prompt" in finding

    await tab.press("Replay")
    await tab.sees("The deal")
    await tab.page.keyboard.press("End")
    await tab.press("What happened")
    await tab.sees("Ana takes back a move, and the move after it.")


async def test_a_sealed_request_gives_way_to_a_draw_and_to_a_move_and_is_never_signed_in_vain(browse, server):
    def from_an_old_client(frame):
        if "seal" in frame:
            frame["seal"]["opponent_knows_takebacks"] = False
        return frame

    tap = Tap()
    async with table_for(browse, server, is_sealed=True, tap=tap) as table:
        ana, tab = table.ana, table.tab
        await table.until_beas_move()
        await table.move()
        await tab.press(*ASK)
        await table.until_asked()
        await tab.press("Menu", "Offer a draw", "Offer a draw")
        await until(lambda: ana.state["offers"]["draw"] == [1], "the page's offer")
        assert texts_of(ana, 1)[-3:] == ["offer takeback", "withdraw", "offer draw"]

        await table.move()
        await tab.press(*ASK)
        await table.until_asked()
        tap.downstream = from_an_old_client
        await table.move()
        await tab.sees("Your request for a takeback is withdrawn.")
        posts = tap.posts
        await tab.press(*ASK)
        await tab.sees("Your opponent's client is too old for takebacks.")
        await ana.offer("takeback")
        await tab.press("Answer", "Decline")
        await tab.sees("Decline by moving.")
        assert tap.posts == posts

        await table.move()
        assert not ana.sealing.match.halted


async def test_a_sealed_lock_stays_final(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        await tab.play((await until_locking(ana, tab))[0])
        await level(ana, tab)
        await tab.press(*ASK)
        await tab.sees("That cannot be taken back: your last move")
        assert "offer takeback" not in texts_of(ana, 1)


async def test_an_undo_against_a_rival_is_at_once_and_marks_the_match_as_practice(browse, server):
    tab = await browse(link_to(server))
    await tab.press("Play the computer at Dream Duel")
    await tab.page.get_by_label("Your name").fill("Cy")
    await tab.press("Start the match")
    prompts = []
    for _ in range(3):
        prompts.append((await tab.state("state.prompt"))["prompt"]["actions"])
        await tab.play(prompts[-1][0])
    for count, actions in enumerate(reversed(prompts), start=1):
        await tab.press("Undo your move")
        takebacks = "received.history.filter(({ kind }) => kind === 'takeback').length"
        state = await tab.state(f"{takebacks} === {count} && state.prompt")
        assert state["prompt"]["actions"] == actions
        await tab.has_drawn(state)
    await tab.sees("The match is now practice")
    await tab.check_looks(SIZES)
    await tab.press("Undo your move")
    await tab.sees("You have no move that can be taken back.")
    await expect(tab.page.locator(".match-title")).to_have_text("Practice · Dream Duel")

    await tab.play(prompts[0][-1])
    await resign(tab)
    await tab.sees("Practice: a move was undone")
    await tab.sees("Fair play: 7 checks passed")
    await tab.check_looks(SIZES[:1])
    record = await downloaded(tab)
    assert record["is_practice"]
    assert "Every view and prompt" in finding_on_the_notes(record)
    await tab.press("Leave")
    await tab.sees("You lost · Practice")
    await expect(tab.page.get_by_role("region", name="Your score")).to_have_count(0)


async def test_a_move_that_a_takeback_overtakes_is_said_not_to_be_made(browse, server):
    tap = Tap()
    async with Session(Ticket.to_create(server.address, "splendor-duel", name="Ana")) as ana:
        tab = await (await tap.open(browse, link_to(server, ana.ticket.room))).sit_down("Bea")
        await tab.press("Dismiss")
        table = Table(ana, tab)
        await table.until_beas_move()
        await table.move()
        state = await table.move()
        await tab.press(*ASK)
        await table.until_asked()
        await tab.choose(min((each for each in state["prompt"]["actions"] if "take " in each), key=len))
        tap.upstream = lambda request: None if request["type"] == "act" else request
        await tab.page.locator("[data-confirm]").click()
        await until(lambda: any(each.get("prompt") == state["prompt"]["id"] for each in tap.sent))
        await ana.offer("takeback")
        await tab.state("!state.offers.takeback.length")
        tap.mend()
        await tap.drop()
        await tab.sees("The takeback came first")
