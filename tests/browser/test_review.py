"""The review of a finished match."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser_duels import Tap, sealed_duel, step
from tests.support.browser_records import resign
from tests.support.browser_reviews import at_move, opened_review, resigned_match
from tests.support.browsers import link_to
from tests.support.staging import CODE

pytestmark = pytest.mark.long


@pytest.mark.parametrize("game", ["dream-duel", "seven-wonders-duel", "splendor-duel"])
async def test_each_move_and_its_better_one_are_marked_on_the_board(game, browse, redis, server, dial):
    await resigned_match(redis, server, dial, game, moves=10 if game == "seven-wonders-duel" else 4)
    tab = await browse(link_to(server, CODE), size="laptop")
    await tab.press("Watch")
    await tab.sees("Fair play:")
    assert not any("review_screen" in url for url in tab.requests)
    await tab.page.keyboard.press("r")
    review = await opened_review(tab)
    assert any(move["best"] != move["action"] for move in review["moves"])
    accuracies = [f"{int(100 * player['accuracy'] + 0.5)}%" for player in review["players"]]
    await expect(tab.page.get_by_role("row", name="Accuracy").get_by_role("cell")).to_have_text(accuracies)

    await tab.page.keyboard.press("Home")
    for move in review["moves"]:
        await at_move(tab, move)
        await expect(tab.page.locator(".judgement h2 bdi")).to_have_text(("Ana", "Ben")[move["seat"]])
        buttons, markings = tab.page.locator(".judgement-moves button"), set()
        await expect(buttons).to_have_count(len({move["action"], move["best"]}))
        for button in await buttons.all():
            await button.click()
            label = await button.locator("b").text_content()
            await expect(tab.page.locator(".move-bar .preview")).to_contain_text(label)
            pressed = tab.page.locator('.board [aria-pressed="true"]')
            markings.add(tuple(await pressed.evaluate_all("all => all.map((each) => each.dataset.choice)")))
        assert all(markings)
        assert len(markings) == await buttons.count()
        await expect(tab.page.locator("[data-confirm]")).to_have_count(0)
        await tab.page.keyboard.press("ArrowRight")
    await tab.sees("Ana resigned.")
    await tab.page.keyboard.press("ArrowLeft")
    await at_move(tab, review["moves"][-1])
    await tab.check_looks(["small-phone", "small-phone-on-its-side", "laptop"])


async def test_a_review_is_cancelled_outlasts_a_lost_connection_and_is_tapped_through(
    browse, redis, server, dial
):
    await resigned_match(redis, server, dial, "dream-duel", moves=6)
    tap = Tap()
    unfinished = {"done": 2, "total": 6, "review": None}
    tap.downstream = lambda frame: frame | unfinished if frame["type"] == "review" else frame
    tab = await tap.open(browse, link_to(server, CODE))
    await tab.press("Watch", "Review")
    await tab.sees("2 of 6 moves judged")
    await tab.press("Cancel")
    await tab.sees("Ana resigned.")
    await tab.press("Review")
    await tab.sees("2 of 6 moves judged")
    await tap.drop()
    tap.mend()
    review = await opened_review(tab)
    moves, costliest = review["moves"], [index for each in review["players"] for index in each["costliest"]]
    await tab.check_looks(["small-phone"])

    rows = tab.page.locator(".review-summary section .review-moves button")
    await expect(rows).to_have_count(len(costliest))
    await rows.last.click()
    await at_move(tab, moves[costliest[-1]])
    await expect(tab.page.locator(".move-bar")).to_contain_text("Better:")
    await tab.page.keyboard.press("b")
    await expect(tab.page.locator(".move-bar")).to_contain_text("Played:")

    graph = tab.page.get_by_role("slider")
    await expect(graph.locator(".verdict-mark")).to_have_count(sum(bool(move["verdict"]) for move in moves))
    await graph.tap()
    await at_move(tab, moves[3])
    await graph.press("ArrowLeft")
    await expect(graph).to_have_attribute("aria-valuetext", re.compile(r"Move 3 of 6, Ana at \d+%"))
    await tab.press("Summary")
    await tab.page.get_by_text("All moves").click()
    await expect(tab.page.get_by_role("list", name="All moves").locator(".move-figure")).to_have_text(
        [f"{int(100 * point['chance'] + 0.5)}%" for point in review["graph"][:-1]]
    )


async def test_a_sealed_match_is_reviewed_from_the_list_of_earlier_ones(browse, server):
    async with sealed_duel(browse, server) as (ana, tab):
        for _ in range(3):
            await step(ana, tab)
    # Ana has gone, and so never discloses her hand.
    await resign(tab)
    await tab.sees("Fair play:")
    await tab.press("Leave", re.compile("Review the match"))
    moves = (await opened_review(tab))["moves"]
    await tab.page.get_by_text("All moves").click()
    rows = tab.page.get_by_role("list", name="All moves").get_by_role("button")
    await expect(rows).to_have_count(3)
    await expect(rows.filter(has_text="…")).to_have_count(0)
    await expect(rows.filter(has_text="Not judged")).to_have_text(
        [re.compile("Ana")] * sum(move["seat"] == 0 for move in moves)
    )
    await rows.filter(has_text="Not judged").last.click()
    await at_move(tab, unjudged := [move for move in moves if move["why_unjudged"]][-1])
    await tab.sees(unjudged["why_unjudged"])
    await expect(tab.page.locator('.board [aria-pressed="true"]')).to_have_count(0)
    await tab.press("Close the review")
    await tab.sees("Earlier matches")


async def test_a_server_that_lists_no_review_is_offered_none(browse, redis, server, dial):
    await resigned_match(redis, server, dial, "dream-duel", moves=1)
    tap = Tap()
    tap.downstream = lambda frame: frame | {"features": ["peek", "replay"]} if "features" in frame else frame
    tab = await tap.open(browse, link_to(server, CODE))
    await tab.press("Watch")
    await expect(tab.button("Replay")).to_be_visible()
    await expect(tab.button("Review")).to_have_count(0)
