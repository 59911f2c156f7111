"""Playing with animations on: by a hasty finger against a quick rival, by keyboard, and as a spectator."""

import re
from itertools import pairwise

import pytest
from playwright.async_api import expect

from duelhall_client.library import Session
from tests.support.browsers import link_to
from tests.support.staging import CALLED, stage

pytestmark = pytest.mark.long

ANIMATED = {"reduced_motion": "no-preference"}
NOTE_POSITIONS = """() => {
    window.positions = [];
    const board = document.querySelector(".board");
    const note = () => positions.push([performance.now(), board.querySelector(".move-text").innerText]);
    new MutationObserver(note).observe(board, { attributeFilter: ["data-version"] });
}"""


async def double_tap(tab, button):
    await button.tap(trial=True)
    box = await button.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = await tab.page.context.new_cdp_session(tab.page)
    # The taps carry their own times, so a busy machine cannot make two single taps of them.
    start = await tab.page.evaluate("Date.now() / 1000")
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [point] if kind == "touchStart" else []
        await session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + step / 20}
        )
    await tab.page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")


async def test_a_quick_rival_and_a_double_tap_hide_nothing(browse, server):
    tab = await browse(link_to(server), **ANIMATED)
    await double_tap(tab, tab.button("Play the computer at Dream Duel"))
    await tab.page.get_by_label("Your name").fill("Cy")
    await tab.page.get_by_label("Easy").tap()
    await tab.page.get_by_label("First", exact=True).tap()
    await double_tap(tab, tab.button("Start the match"))
    await tab.press("Dismiss")
    await tab.page.evaluate(NOTE_POSITIONS)
    assert (await tab.received("seated"))["options"] == {}

    # Whoever called first, the rival calls straight after one of the first two reveals.
    while (state := await tab.state("state.prompt && state.waiting_for.length === 1"))["view"]["clash"] < 3:
        await tab.play(state["prompt"]["actions"][0])
    await tab.choose(state["prompt"]["actions"][0])
    shown = await tab.page.evaluate("positions")
    reveals = [
        later - start
        for (start, words), (later, _) in pairwise(shown)
        if re.search(r"(?s)lash \d.*Easy rival's move", words)
    ]
    assert len(reveals) == 1
    assert reveals[0] > 1_000

    await tab.resize("small-phone-on-its-side")
    await expect(tab.page.locator("[data-confirm]")).to_be_in_viewport(ratio=1)
    await tab.resize("small-phone")
    # The second half of each lands on the new sheet's backdrop, where a single tap closes it.
    await double_tap(tab, tab.button("Menu"))
    await tab.press("Close")
    await tab.button("Menu").dblclick()
    await double_tap(tab, tab.button("Resign"))
    await tab.press("Resign")
    await double_tap(tab, tab.button("Rematch"))
    assert (await tab.state("state.series && state.prompt"))["players"].count({"name": "Cy"}) == 1
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)


async def test_a_whole_match_by_keyboard_never_loses_the_focus(browse, server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    tab = await browse(link_to(server, ana.room), size="laptop", **ANIMATED)
    keys, focused = tab.page.keyboard, tab.page.locator(":focus")

    async def tab_to(target):
        await target.wait_for()
        for _ in range(40):
            if await target.and_(focused).count():
                return await expect(target).to_have_css("outline-style", "solid")
            await keys.press("Tab")
        raise AssertionError(f"Tab does not reach {target}.")

    async def press(target):
        await tab_to(target)
        await keys.press("Enter")

    await tab_to(tab.page.get_by_label("Your name"))
    await keys.type("Ben\n")
    await expect(tab.page.locator(".match-bar h1")).to_be_focused()
    await press(tab.button("Dismiss"))
    await expect(tab.page.locator(".match-bar h1")).to_be_focused()

    while not (state := await tab.state())["outcome"]:
        if state["prompt"]:
            await tab.has_drawn(state)
            await keys.press("ArrowUp")
            if not await tab.page.locator("[data-choice]:focus").count():
                await tab_to(tab.page.locator("[data-choice]").first)
            await keys.press("Space")
            await tab.page.locator("[data-confirm]").wait_for()
            await keys.press("Control+Enter")
            await tab.state(f"state.answered > {state['answered']}")
            await expect(tab.page.locator(".board :focus-visible, dialog :focus")).to_have_count(1)
        else:
            await ana.reach(state["version"])
            await ana.act()
            await tab.state(f"state.version > {state['version']}")

    await press(tab.button("Replay"))
    await expect(tab.page.get_by_role("heading", name="Replay", exact=True)).to_be_focused()
    await keys.press("Escape")
    await tab.button("Rematch").wait_for()
    await keys.press("Escape")
    await expect(tab.page.locator(".match-bar h1")).to_be_focused()
    await press(tab.button("Menu"))
    await press(tab.button("Your private seat link"))
    await press(tab.button("Show the link"))
    await expect(tab.page.locator("dialog :focus")).to_have_count(1)


async def test_the_scoresheet_interrupts_nobody(browse, redis, server):
    tickets = await stage(redis, server, "dream-duel", CALLED)
    tab = await browse(size="laptop", **ANIMATED)
    await tab.page.clock.install()
    await tab.take_seat(server, tickets[0])
    field = tab.page.get_by_label("Your message")
    await field.fill("Good ga")
    async with Session(tickets[1]) as ben:
        await ben.resign()
    await tab.button("Result").wait_for()
    await tab.page.clock.run_for(5_000)
    await expect(field).to_be_focused()

    tickets = await stage(redis, server, "dream-duel", CALLED, code="5C0R-E502")
    await tab.take_seat(server, tickets[0])
    await tab.press("Menu", "Resign")
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 5"))
    async with Session(tickets[1]) as ben:
        await ben.resign()
    await expect(tab.page.get_by_role("dialog", name="Resign?")).to_be_hidden()
    for name in ("Result", "Close"):
        await tab.button(name, exact=True).dispatch_event("click")
    await tab.page.clock.run_for(5_000)
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)


async def test_a_spectator_stays_from_an_open_room_to_its_rematch(browse, server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel")
    tab = await browse(link_to(server, ana.room), **ANIMATED)
    await tab.press("Watch")
    await tab.sees("Ana is waiting for an opponent")
    await tab.check_looks(["small-phone", "small-phone-on-its-side"])
    await tab.press("Play it yourself")
    await tab.button("Sit down").wait_for()
    await tab.press("Watch")

    ben = await (await dial(server)).sit("join", room=ana.room, name="Ben")
    await expect(tab.page.get_by_role("region", name="The last move")).to_contain_text("The cards are dealt.")
    await tab.press("Symbols, cards and rules", "Rules")
    await tab.page.locator(".rules[data-state=drawn]").wait_for()
    await tab.press("Skip to using the board")
    await expect(tab.page.get_by_role("heading", name="Using the board")).to_be_in_viewport()
    await tab.press("Close")
    await ben.ask("resign")
    await expect(tab.page.get_by_role("dialog", name="Ana wins")).to_contain_text("Ben resigned.")
    await tab.press("Close")
    await ana.ask("offer", what="rematch")
    rematch = (await ben.ask("offer", what="rematch"))["rematch"]
    await tab.sees("There is a rematch.")
    await tab.press("Show", "Go to the rematch")
    await tab.sees("Waiting for the players to join the rematch")
    assert tab.page.url == link_to(server, rematch)
