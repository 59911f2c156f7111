"""Lays out the whole table, in the largest size that fits."""

from dataclasses import replace

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.splendor_duel.cards import draw_pyramid
from duelhall_client.boards.splendor_duel.draft import Draft
from duelhall_client.boards.splendor_duel.grid import draw_grid
from duelhall_client.boards.splendor_duel.phrases import SplendorScene
from duelhall_client.boards.splendor_duel.recap import recap_of
from duelhall_client.boards.splendor_duel.sheet import NEWS, Layout, Sheet
from duelhall_client.boards.splendor_duel.sides import draw_side
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_protocol.events.wording import spelled

_SMALL = Layout(
    width=80,
    grid_width=24,
    deck_width=4,
    card_widths=(10, 13, 13),
    card_height=4,
    side_height=4,
    column_width=3,
)
_MEDIUM = replace(_SMALL, width=96, grid_width=26, deck_width=5, card_widths=(13, 13, 13), column_width=4)
_LARGE = Layout(
    width=118,
    grid_width=33,
    deck_width=5,
    card_widths=(16, 16, 16),
    card_height=6,
    side_height=5,
    is_large=True,
)
_LAYOUTS = (replace(_LARGE, side_height=6), _LARGE, _MEDIUM)


def draw_table(canvas: Canvas, scene: SplendorScene, draft: Draft, cursor: Spot | None) -> dict[Spot, Box]:
    """Return where each spot was drawn."""
    layout = next(
        (each for each in _LAYOUTS if each.width <= canvas.width and each.height <= canvas.height), _SMALL
    )
    sheet = Sheet(canvas, scene, layout, draft, recap_of(scene), cursor)
    rule = int(canvas.height >= layout.height + 2)
    left = max((canvas.width - layout.width) // 2, 0)
    top = max((canvas.height - layout.height - 2 * rule) // 2, 0)
    middle = top + layout.side_height + rule
    bottom = middle + 3 * layout.card_height + rule

    draw_side(sheet, scene.far, left, top)
    draw_grid(sheet, left, middle)
    draw_pyramid(sheet, left + layout.grid_width, middle, left + layout.width)
    draw_side(sheet, scene.near, left, bottom)
    if rule:
        bag = f"In the bag: {spelled(scene.view['bag'])}"
        for y, text, ink in ((middle - 1, sheet.recap.text, NEWS), (bottom - 1, bag, inks.FAINT)):
            canvas.put(left, y, "─" * layout.width, inks.FAINT)
            canvas.put(left + 1, y, f" {fit(text, canvas.width - left - 2)} " if text else "", ink)
    return sheet.areas
