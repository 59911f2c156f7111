"""Dream Duel's board in a browser."""

import re

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.clock import Clock
from tests.support.browsers import link_to
from tests.support.games import GAMES
from tests.support.staging import CODE, stage

pytestmark = pytest.mark.long

LONG_NAME = "Bartholomew Featherstonehaugh of Wessex."
DEAL = {
    "first-player": [0],
    "deck-0": ["harbour", "keeps", "keeps", "quarter", "gate", "lighthouse", "forum", "bazaar", "palace"],
    "deck-1": ["forum", "forum", "palace", "gate", "lighthouse", "quarter"],
}
EVERY_SPARK = Story(
    {}, DEAL, [(0, "call grandeur"), (0, "lock harbour"), (1, "lock forum spark"), (1, "call height")]
)
"""A clash has been revealed, and Ana can play Twin, Distorted, or Lost from her discard."""


async def sit_down(redis, server, browse, story, **options):
    names, clock = ("Ana", LONG_NAME), Clock.set_to(3600, 5)
    ana, ben = await stage(redis, server, "dream-duel", story, names=names, clock=clock)
    return await (await browse(**options)).take_seat(server, ana), Session(ben)


async def totals(tab):
    return [" ".join(row.split()) for row in await tab.page.locator(".dd-arena tbody tr").all_inner_texts()]


async def test_the_fullest_discard_fits(redis, server, browse):
    game = GAMES["dream-duel"]
    moments = (moment for seed in range(20) for moment in random_match(game, seed))
    turns = (moment for moment in moments if game.actions(moment.state, 0))
    fullest = max(turns, key=lambda moment: len(set(moment.state["players"][0]["discard"])))
    assert len(set(fullest.state["players"][0]["discard"])) > 5, "It needs a second row of pictures."
    tab, _ = await sit_down(redis, server, browse, fullest.story)
    await tab.check_looks()


async def test_each_way_to_spend_a_spark(redis, server, browse):
    tab, opponent = await sit_down(redis, server, browse, EVERY_SPARK)
    async with opponent as ben:
        await tab.choose("lock quarter spark grandeur")
        await tab.check_looks()

        # The opponent's lock leaves the selection alone, and the reveal explains both totals.
        await ben.act("lock forum")
        await expect(tab.page.get_by_role("img", name="A locked card, face down")).to_be_visible()
        await tab.sees("Its Grandeur counts in place of its Height.")
        await tab.choose("lock keeps spark")
        await expect(tab.button("Discarded for Twin")).to_be_visible()
        assert await tab.layout_faults() == []
        await tab.press("Lock")
        await tab.sees("You won clash 2, 8 to 1, and claimed Sister Keeps.")
        assert await totals(tab) == ["4 Base (Height) 1", "+3 Power 0", "+1 Castle beats City 0", "8 Total 1"]

        # The reveal stays in sight after the next call, until a card is chosen.
        await tab.play("call legend")
        await tab.sees("You called Legend.")
        assert (await totals(tab))[-1] == "8 Total 1"
        await tab.play("lock harbour spark")
        await tab.sees("You locked Sunken Harbour from the discard with a Spark.")
        assert await tab.layout_faults() == []
        await ben.act("lock gate")
        await tab.sees("You won clash 3, 6 to 4, and claimed Sunken Harbour.")


async def test_a_clash_by_keyboard_and_what_a_tap_explains(redis, server, browse):
    tab, opponent = await sit_down(redis, server, browse, Story({}, DEAL, []))
    keys = tab.page.keyboard

    async def arrow_to(name, *arrows):
        for arrow in arrows:
            await keys.press(f"Arrow{arrow}")
        await expect(tab.button(name)).to_be_focused()
        await keys.press("Enter")

    async def explains(button, text):
        await tab.button(button).click()
        await expect(tab.page.get_by_role("dialog")).to_contain_text(text)
        assert await tab.layout_faults() + await tab.axe_faults() == []
        await keys.press("Escape")

    async with opponent as ben:
        await arrow_to("Height: 5, 4, 4, 3 and 2 in your hand", "Down", "Right")
        await tab.sees("Your best is Leaning Quarter.")
        await keys.press("Control+Enter")
        await tab.sees("You called Height.")
        await arrow_to(re.compile("^Leaning Quarter"), "Down", "Up", "Left")
        await keys.press("Control+Enter")
        await tab.sees("You locked Leaning Quarter.")
        await ben.act("lock lighthouse spark")
        await tab.sees("won clash 1, 6 to 5")
        await tab.sees("You lost clash 1")
        await expect(tab.page).to_have_title("Bartholomew…'s move · Dream Duel")

        await explains("Height is barred", "Height was called in the last clash")
        await explains("Claimed, with a Spark", "Phantom, for a Spark. +2 to your total.")
        await explains("1 of 5 claims, 2 Sparks", re.compile(r"Pale Lighthouse.*1 claimed\s*3 left"))
        await explains("Clash 2 of 12", "Phantom +2")


async def test_a_spectator_sees_locks_and_reveals_but_no_hand(redis, server, browse):
    _, ben = await stage(redis, server, "dream-duel", EVERY_SPARK, names=(LONG_NAME, LONG_NAME.upper()[::-1]))
    tab = await browse(link_to(server, CODE))
    async with Session(ben) as player:
        await tab.press(re.compile("Watch"))
        await player.act("lock gate")
        await tab.sees("called Height and locked a card.")
        await expect(tab.page.get_by_role("img", name="has locked a card")).to_have_count(1)
        await expect(tab.page.locator(".dd-hand, [data-choice]")).to_have_count(0)
        assert (await totals(tab))[0] == "1 Base (Grandeur) 4"
        await tab.check_looks(("small-phone", "laptop"))
