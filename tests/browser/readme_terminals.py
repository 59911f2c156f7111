"""Draws the README's terminal pictures from real matches. pytest runs this file only when it is named."""

from itertools import islice
from pathlib import Path

import pytest

from duelhall_client.library import Session
from duelhall_server.kit import random_match
from tests.browser.readme_picture import offered
from tests.support.games import GAMES, part
from tests.support.screens import playing
from tests.support.staging import stage

IMAGES = Path(__file__).parents[2] / "docs/images"
# A seed, the fewest moves, the start of an action that is on offer, and the terminal's size.
MOMENTS = {
    "dream-duel": (4, 13, "lock", (80, 24)),
    "seven-wonders-duel": (21, 32, "build", (150, 44)),
    "splendor-duel": (3, 44, "take", (100, 32)),
}
PAGE = """
<style>
  body {{ margin: 0; }}
  pre {{ margin: 0; width: max-content; font: 16px/19px "DejaVu Sans Mono", monospace; }}
</style>
<pre>{code}</pre>
"""


@pytest.mark.parametrize("game", MOMENTS)
async def test_the_picture_shows_a_player_to_move(redis, server, browse, monkeypatch, game):
    monkeypatch.setenv("COLORTERM", "truecolor")
    seed, moves, start, size = MOMENTS[game]
    match = random_match(GAMES[game], seed, style=part(GAMES[game], "census").style)
    moment = next(each for each in islice(match, moves, None) if offered(each, start))
    seat = moment.room.waiting_for[0]
    names = ("Ana", "Ben") if seat == 0 else ("Ben", "Ana")
    tickets = await stage(redis, server, game, moment.story, names=names)
    async with Session(tickets[1 - seat]), playing(tickets[seat], size) as driver:
        await driver.sees("Your move")
        drawn = driver.render(color_system="truecolor").export_html(code_format=PAGE, inline_styles=True)
    desk = await browse(size="laptop")
    await desk.page.set_content(drawn)
    await desk.page.locator("pre").screenshot(path=IMAGES / f"{game}.png")
