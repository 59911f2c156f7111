"""Choosing an edition of Dream Duel in a browser, and seeing which one is played."""

import pytest
from playwright.async_api import expect

from duelhall_server.kit import Story
from tests.browser.test_an_evening import entered, proposal_of_the_page, rematch_of
from tests.browser.test_dream_duel_board import DEAL, sit_down
from tests.support.browser_duels import sealed_duel, step
from tests.support.games import GAMES
from tests.support.sealed import checked

pytestmark = pytest.mark.long

SECOND = {"edition": "2"}


async def test_a_sealed_second_edition_is_followed_by_the_first_unsealed(browse, server):
    async with sealed_duel(browse, server, options=SECOND) as (ana, tab):
        await tab.sees("Second edition")
        for _ in range(3):
            await step(ana, tab)
        await ana.resign()
        await tab.sees("Fair play: 4 checks passed")
        await tab.press("Another game")
        await expect(tab.page.get_by_label("Second", exact=True)).to_be_checked()
        await tab.page.get_by_label("First", exact=True).check()
        await tab.page.get_by_label("Seal the match").uncheck()
        await tab.press("Propose it")
        await tab.sees("You propose Dream Duel · First edition · No clock · Not sealed")
        terms = await proposal_of_the_page(ana, "dream-duel")
        assert terms["options"] == {}
        await ana.offer("rematch", terms=terms)
        ticket = await rematch_of(ana)
    async with checked(ticket):
        assert "seal" not in await entered(tab, ticket.room)
        await tab.sees("First edition")


async def test_the_second_editions_own_cards_fit(redis, server, browse):
    tab, _ = await sit_down(redis, server, browse, Story(SECOND, DEAL, []))
    places = GAMES["dream-duel"].catalogue_for(SECOND)["places"]
    hand = [places[card] for card in (await tab.state("state.view"))["view"]["hand"]]
    await expect(tab.page.locator(".dd-hand .dd-values > span")).to_have_text(
        [f"{rating.title()}{value}" for place in hand for rating, value in place["ratings"].items()]
    )
    await tab.check_looks()
