"""Draws the README's first picture from real matches. pytest runs this file only when it is named."""

import base64
from itertools import islice
from pathlib import Path

from duelhall_server.kit import random_match
from duelhall_server.rooms.clock import Clock
from tests.support.games import GAMES, part
from tests.support.staging import stage

PICTURE = Path(__file__).parents[2] / "docs/images/browser.webp"
# A game, a seed, the fewest moves, and the start of the action that is previewed.
LAPTOP = ("seven-wonders-duel", 21, 32, "build")
PHONES = [("splendor-duel", 3, 44, "take"), ("dream-duel", 4, 13, "lock")]
DESK = """
<style>
  body { margin: 0; height: 100vh; display: flex; align-items: flex-end; justify-content: center; gap: 16px; }
  img { display: block; background: #16181c; border: solid #16181c; box-shadow: 0 0 0 1.5px #7d838c; }
  div { margin: 4px 0; }
  .laptop img { width: 720px; margin: auto; border-width: 11px; border-radius: 14px 14px 0 0; }
  .laptop::after { content: ""; display: block; width: 800px; height: 13px; background: #b4bac3;
    border-radius: 2px 2px 14px 14px; }
  .phone img { width: 206px; border-width: 13px 6px; border-radius: 22px; }
</style>
"""


def offered(moment, start):
    return [action for action in moment.room.actions(moment.room.waiting_for[0]) if action.startswith(start)]


async def test_the_picture_is_drawn_from_boards_that_fit(redis, server, browse):
    async def device(size, theme, game, seed, moves, start):
        match = random_match(GAMES[game], seed, style=part(GAMES[game], "census").style)
        moment = next(each for each in islice(match, moves, None) if offered(each, start))
        seat, code = moment.room.waiting_for[0], f"K7QF-2M{seed:02}"
        names = ("Ana", "Ben") if seat == 0 else ("Ben", "Ana")
        clock = Clock.set_to(600, 5)
        tickets = await stage(redis, server, game, moment.story, names=names, code=code, clock=clock)
        tab = await browse(size=size, color_scheme=theme, device_scale_factor=2)
        await tab.take_seat(server, tickets[seat])
        rival = await (await browse()).take_seat(server, tickets[1 - seat])
        await tab.choose(max(offered(moment, start), key=len))
        await tab.page.mouse.move(0, 0)
        await tab.page.wait_for_function("() => received.presence.connected.every(Boolean)")
        assert await tab.layout_faults() == []
        shot = base64.b64encode(await tab.page.screenshot()).decode()
        for each in (tab, rival):
            await each.page.close()
        return f'<div class="{size}"><img src="data:image/png;base64,{shot}"></div>'

    devices = [await device("laptop", "light", *LAPTOP)]
    devices += [
        await device("phone", theme, *each) for theme, each in zip(("dark", "light"), PHONES, strict=True)
    ]
    desk = await browse(viewport={"width": 1280, "height": 496}, device_scale_factor=1.75)
    await desk.page.set_content(DESK + "".join(devices))
    await desk.page.screenshot(path=PICTURE, type="webp", quality=90, omit_background=True)
