"""Splendor Duel's board, in a real browser."""

from itertools import islice

import pytest
from playwright.async_api import expect

from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.clock import Clock
from tests.support.browser_tab import SIZES
from tests.support.browsers import link_to
from tests.support.games import GAMES, part
from tests.support.staging import stage

pytestmark = pytest.mark.long

GAME = GAMES["splendor-duel"]
LONG_NAMES = ("Wilhelmina Bartholomew Featherstonehaugh", "Maximiliana Montgomery-Wolfeschlegelstei")
SMALLEST = ("small-phone", "small-phone-on-its-side")
NEARLY_SQUARE = (900, 860)
LOWEST_BOARD = {"width": 360, "height": 544}
"""It leaves the board as little height as a review or a tip does on a small phone."""
UNSHUFFLED = Story({}, {"first-player": [0]}, [])
"""The rows are KKKKP, RUUUP, RWWU$, RWWG$ and RGGG$, with U for blue, K for black and $ for gold."""


def match_of(seed):
    return random_match(GAME, seed, style=part(GAME, "census").style)


def spot(tab, name):
    return tab.page.locator(f'[data-spot="{name}"]')


def details(tab):
    return tab.page.get_by_role("region", name="Details")


async def explains(tab, text):
    await expect(details(tab)).to_contain_text(text)


async def check_the_opponents_prices(tab, state, opponent):
    """The page works these out itself, so they are compared with what the server tells the opponent."""
    prices = GAME.view(state, opponent)["prices"]
    shown = await tab.page.locator("[data-piece]:has(.sd-their-reach)").evaluate_all(
        "cards => cards.map(card => [card.dataset.piece, card.querySelector('.sd-their-reach').textContent])"
    )
    hidden = {each["card"] for each in state["players"][opponent]["reserve"] if each["blind"]}
    assert dict(shown) == {
        card: "They can buy"
        if price["buyable"]
        else f"They need {price['shortfall']}"
        if price["shortfall"]
        else "They cannot"
        for card, price in prices.items()
        if card not in hidden
    }


async def test_the_most_crowded_position_fits_every_screen(redis, server, browse):
    moment = next(islice(match_of(9), 155, None))
    assert [len(player["reserve"]) for player in moment.state["players"]] == [3, 3]
    seat = moment.state["mover"]
    clock = Clock.set_to(600, 5)
    tickets = await stage(redis, server, GAME.id, moment.story, names=LONG_NAMES, clock=clock)
    tab = await (await browse()).take_seat(server, tickets[seat])
    await tab.check_looks()
    await check_the_opponents_prices(tab, moment.state, 1 - seat)
    await tab.page.set_viewport_size(LOWEST_BOARD)
    assert await tab.layout_faults() == []
    await tab.resize(SMALLEST[0])

    await tab.choose("buy 2-white-c gold white")
    await explains(tab, "Full cost: 4 white, 2 black and 1 pearl.")
    await explains(
        tab, "You would pay 3 white, 1 pearl and 1 gold. Bonuses cover 2 black. Gold replaces 1 white."
    )
    await explains(tab, "Opponent could buy it for 1 pearl.")
    await tab.check_looks()
    for width, height in (*SIZES.values(), NEARLY_SQUARE):
        await tab.page.set_viewport_size(size := {"width": width, "height": height})
        await expect(tab.page.get_by_role("timer")).to_have_count(2)
        assert await tab.page.locator(".sd-note").bounding_box() == await details(tab).bounding_box(), size
        card = await spot(tab, "card 2-white-c").bounding_box()
        assert 0.45 < card["width"] / card["height"] < 1.2, size
    await tab.resize(SMALLEST[0])

    await tab.press("Close the details", "Undo the last choice", "Undo the last choice")
    await tab.button("Level 3 red card, 2 short").click()
    await tab.sees("You need 2 more tokens to buy it. Your reserve is full.")
    await tab.button("Hidden level 3 card").click()
    await explains(tab, "only its owner has seen it")
    await tab.page.keyboard.press("Escape")
    await tab.button("Royal: 2 points").click()
    await explains(tab, "You need 2 more crowns for a royal.")
    assert await tab.layout_faults() == []
    await tab.press("Close the details")
    await spot(tab, f"side {1 - seat}").click()
    await tab.sees("White: 5 bonuses, 2 points")
    await tab.check_looks(SMALLEST[:1])


async def test_the_history_calls_cards_what_the_board_does(redis, server, browse):
    moment = next(islice(match_of(9), 155, None))
    tickets = await stage(redis, server, GAME.id, moment.story, names=("Ana", "Ben"))
    tab = await (await browse(size="laptop")).take_seat(server, tickets[0])
    named = [event.get("card") for event in await tab.received("history")]
    shown = await tab.page.locator(".history").inner_text()
    catalogue = (await tab.received("seated"))["catalogue"]
    for cards in (catalogue["jewels"], catalogue["royals"]):
        assert any(card in named for card in cards)
        assert [card for card in cards if card in shown] == []
    for words in (
        "buys a level 2 red card (1 point",
        "a reserved level",
        "A level 1",
        " royal ",
    ):
        assert words in shown


async def test_each_decision_is_made_by_tapping_the_piece(redis, server, browse):
    firsts = {}
    for moment in match_of(2):
        if len(moment.room.actions(moment.state["mover"])) > 1:
            firsts.setdefault(moment.state["phase"], moment)
    tab = await browse()
    for phase, letter in zip(("colour", "match", "steal", "royal", "discard"), "ABCDE", strict=True):
        moment = firsts[phase]
        seat = moment.state["mover"]
        tickets = await stage(
            redis, server, GAME.id, moment.story, names=LONG_NAMES, code=f"K7QF-2M9{letter}"
        )
        await tab.take_seat(server, tickets[seat])
        *_, other, action = actions = moment.room.actions(seat)
        await expect(tab.page.locator("[data-is-invited=true]")).to_have_count(len(actions))
        await check_the_opponents_prices(tab, moment.state, 1 - seat)
        await tab.choose(other)
        for size in SMALLEST:
            await tab.resize(size)
            assert await tab.layout_faults() == [], (phase, size)
        assert (await tab.play(action))["events"][0]["kind"] == phase


async def test_a_turn_by_keyboard_is_shown_to_a_spectator(redis, server, browse):
    tickets = await stage(redis, server, GAME.id, UNSHUFFLED)
    tab = await (await browse(size="laptop")).take_seat(server, tickets[0])
    watcher = await browse(link_to(server, tickets[0].room))
    await watcher.press("Watch")

    keyboard = tab.page.keyboard
    await keyboard.press("ArrowDown")
    await expect(tab.button("Level 3 deck")).to_be_focused()
    # Past the rest of the pyramid, the supply, the four royals, the bag and the privileges.
    for key in (*["Tab"] * 22, "Enter", "ArrowRight", "ArrowRight", "Space"):
        await keyboard.press(key)
    await expect(tab.button("Black at b1")).to_have_attribute("aria-pressed", "true")
    await tab.sees("Take 3 black. Your opponent gains a privilege.")
    await keyboard.press("Control+Enter")

    await expect(watcher.page.locator(".last-move")).to_have_text("Ana took 3 black.")
    await expect(watcher.page.get_by_role("img", name="black just taken")).to_have_count(3)
    await watcher.button("Pearl at e1").click()
    await explains(watcher, "No bonus ever pays for a pearl.")
    await expect(watcher.page.locator("[data-choice], .sd-reach, .sd-their-reach")).to_have_count(0)
    await watcher.check_looks(SMALLEST[:1])


async def test_an_arrow_key_passes_over_the_tools_that_the_details_hide(redis, server, browse):
    tickets = await stage(redis, server, GAME.id, UNSHUFFLED)
    tab = await (await browse()).take_seat(server, tickets[0])
    await tab.button("Level 3 deck").press("Enter")
    await expect(spot(tab, "replenish")).to_be_hidden()
    for cell in ("a1", "a2", "a3", "a4", "a5"):
        await spot(tab, f"cell {cell}").press("ArrowLeft")
        await expect(spot(tab, f"cell {cell}")).not_to_be_focused()
