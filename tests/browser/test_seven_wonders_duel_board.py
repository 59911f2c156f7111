"""7 Wonders Duel's board, in a real browser."""

import re
from functools import cache

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.kit import Story, random_match
from duelhall_server.rooms.clock import Clock
from tests.games.seven_wonders_duel.census import style
from tests.support.browsers import link_to
from tests.support.processes import until
from tests.support.staging import CODE, stage

pytestmark = pytest.mark.long

NAMES = ("Bartholomew Featherstonehaugh the Second", "Wilhelmina Montgomery-Worthington Wombat")
# A seed and a number of moves. In the first, Age III is nearly whole and both cities are large.
CROWDED = (21, 53)
DECISIONS = {
    "start": (13, 53),
    "library": (13, 44),
    "progress": (21, 69),
    "destroy": (19, 63),
    "revive": (17, 55),
}


@cache
def moment_at(seed, moves):
    return next(each for each in random_match(GAME, seed, style=style) if len(each.story.moves) == moves)


async def sit_at(redis, server, tab, moment, code=CODE):
    clock = Clock.set_to(600, 5)
    tickets = await stage(redis, server, GAME.id, moment.story, names=NAMES, code=code, clock=clock)
    return await tab.take_seat(server, tickets[moment.room.waiting_for[0]])


def piece(tab, name):
    return tab.page.get_by_role("button", name=re.compile(f"^{name}"))


async def check_small_phone(tab):
    """The two tightest sizes, with one run of axe, which is slow."""
    await tab.resize("small-phone-on-its-side")
    assert await tab.layout_faults() == []
    await tab.resize("small-phone")
    assert await tab.layout_faults() + await tab.axe_faults() == []


async def read_details(tab, target, *texts):
    await target.click(position={"x": 12, "y": 8})
    for text in texts:
        await expect(tab.page.get_by_role("dialog")).to_contain_text(text)
    assert await tab.layout_faults() == []
    await tab.press("Close")


async def check_names(tab):
    """Each face-up card of the age and each wonder shows a name, and no other card lies over it."""
    faults = await tab.page.locator(".sw-slot .sw-name, .sw-wonders .sw-name").evaluate_all(
        """(names) => names.filter((name) => {
            const shown = name.querySelector("[data-is-shown=true]")?.getBoundingClientRect();
            const onTop = shown && document.elementFromPoint(shown.x + shown.width / 2, shown.bottom - 1);
            return !name.closest("button").contains(onTop ?? null);
        }).map((name) => name.firstChild.textContent)"""
    )
    assert faults == []


async def check_colours_have_marks(tab):
    marks = await tab.page.locator(".sw-card, .sw-swatch").evaluate_all(
        """(all) => all.map((each) =>
            [each.dataset.colour, each.querySelector(".sw-mark path").getAttribute("d")])"""
    )
    shapes = dict(marks)
    assert all(shape and shape == shapes[colour] for colour, shape in marks)
    assert len(set(shapes.values())) == len(GAME.catalogue["colours"])


async def test_a_crowded_turn_fits_and_every_piece_explains_itself(redis, server, browse):
    tab = await sit_at(redis, server, await browse(), moment_at(*CROWDED))
    await tab.check_looks()
    await expect(tab.page.locator(".last-move")).to_contain_text("discarded Gardens")
    await expect(tab.page.locator(".sw-emptied [data-is-shown=true]")).to_have_text("Discarded")
    await expect(piece(tab, "Chamber of Commerce").locator("[data-is-shown=true]")).to_have_text("Commerce")
    await check_colours_have_marks(tab)
    # The page's own font comes last. DejaVu Sans is much wider than any phone's.
    for font in ("DejaVu Sans", ""):
        await tab.page.evaluate("(font) => document.body.style.fontFamily = font", font)
        for size in ("laptop", "small-phone"):
            await tab.resize(size)
            await check_names(tab)

    await read_details(
        tab,
        piece(tab, "Observatory"),
        "covered by 2 face-down cards",
        "You would pay nothing (chained from Laboratory).",
        "would need 8 coins (8 for 2 papyrus) to build it, but has 7.",
    )
    await read_details(tab, piece(tab, "The Appian Way"), "You would pay 16 coins", "but have 5.")
    await read_details(tab, piece(tab, "The Colossus"), "wonder, built with")
    await read_details(tab, piece(tab, "Law"), "Science symbol: scales.")
    await read_details(tab, piece(tab, "Discard pile"), "Gardens, blue. 6 points.")
    await read_details(tab, piece(tab, "Military track"), "leads by 4, for 5 points.")
    city = ("Makes20022", "Buys at36511", "Also makes 1 wood, clay or stone.", "Has 4 of 6 science symbols")
    await read_details(tab, piece(tab, "Produces").last, *city, "Masonry")
    await read_details(tab, tab.page.get_by_role("img", name="A face-down guild"), "It turns face up")

    # A wonder may be chosen before its card.
    await piece(tab, "The Statue of Zeus").click()
    await tab.sees("Now choose a card.")
    await piece(tab, "Armory").click()
    await tab.sees("Build The Statue of Zeus with Armory for 5 coins")
    await expect(tab.page.locator(".sw-next")).to_have_text("3")
    await tab.check_looks()


async def test_the_sheet_of_a_face_down_card_follows_it_until_it_is_taken(redis, server, browse):
    tickets = await stage(redis, server, GAME.id, moment_at(*CROWDED).story)
    watcher = await browse(link_to(server, CODE))
    await watcher.press(re.compile("Watch"))
    back, sheet = watcher.page.locator(".sw-back").last, watcher.page.get_by_role("dialog")
    slot = int((await back.get_attribute("data-piece")).split("-")[-1])
    await back.click(position={"x": 12, "y": 8})
    await expect(sheet).to_contain_text("It turns face up")
    async with Session(tickets[0]) as ana, Session(tickets[1]) as ben:
        while place := ana.state["view"]["layout"][slot]:
            if place["card"]:
                await expect(sheet).to_contain_text(re.compile("could build it|would need"))
            mover = ana if ana.prompt else ben
            await mover.act(next(each for each in mover.prompt["actions"] if each.startswith("discard")))
            await until(lambda: ana.state["version"] == ben.state["version"], "both to see the move")
    await expect(sheet).to_have_count(0)


async def test_a_turn_by_keyboard_alone_is_seen_by_a_spectator(redis, server, browse):
    tab = await sit_at(redis, server, await browse(), moment_at(*CROWDED))
    watcher = await browse(link_to(server, CODE))
    await watcher.press(re.compile("Watch"))
    prices = (f"{NAMES[0]} could build it for nothing.", f"{NAMES[1]} would need 8 coins")
    await read_details(watcher, piece(watcher, "Palace"), *prices)
    await expect(watcher.page.locator("[data-choice]")).to_have_count(0)

    for key in ("ArrowDown", "ArrowRight", "Enter"):
        await tab.page.keyboard.press(key)
    await expect(piece(tab, "Palace")).to_have_attribute("aria-pressed", "true")
    await tab.page.keyboard.press("Escape")
    await expect(piece(tab, "Palace")).to_have_attribute("aria-pressed", "false")
    for key in ("Tab", "Space"):
        await tab.page.keyboard.press(key)
    await tab.sees("Build Arena for 5 coins")
    await tab.page.keyboard.press("Control+Enter")
    await tab.sees("You built Arena.")
    await read_details(tab, piece(tab, "Palace"), "It is not your move.")

    await watcher.sees("built Arena.")
    await check_small_phone(watcher)


async def test_each_decision_is_made_by_taps(redis, server, browse):
    tab = await browse()
    for number, (kind, place) in enumerate(DECISIONS.items(), start=2):
        await sit_at(redis, server, tab, moment_at(*place), f"{CODE[:-1]}{number}")
        state = await tab.state()
        assert state["view"]["decision"]["kind"] == kind
        action = state["prompt"]["actions"][0]
        if kind != "start":
            await tab.press("See table")
            await expect(piece(tab, "Discard pile")).to_be_visible()
            await tab.press("See table")
        await tab.choose(action)
        if kind == "progress":
            await tab.sees("You have a sixth symbol and win!")
            await expect(piece(tab, "Law").locator("[data-flag=trophy]")).to_be_visible()
        await check_small_phone(tab)
        await tab.page.locator("[data-confirm]").click()
        after = await tab.state(f"state.answered > {state['answered']}")
        assert after["view"]["last_moves"][-1]["action"] == action
        if kind == "progress":
            await tab.sees("You win with six different science symbols.")


async def test_each_draft(redis, server, browse):
    tab = await browse()
    for number, method in enumerate(("rulebook", "pass", "preset"), start=2):
        story = Story({"draft": method}, {"first-player": [0, 1]}, [])
        tickets = await stage(redis, server, GAME.id, story, names=NAMES, code=f"{CODE[:-1]}{number}")
        await tab.take_seat(server, tickets[0])
        action = (await tab.state())["prompt"]["actions"][0]
        await check_small_phone(tab)
        await tab.play(action)
        own = tab.page.get_by_role("region", name="Your city").locator(".sw-wonders > button")
        await expect(own).to_have_count(4 if method == "preset" else 1)
        if method == "pass":
            await expect(own).to_have_accessible_name(re.compile("You have kept it in secret"))
