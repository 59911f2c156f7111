"""Drawing the two cities in symbols."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.seven_wonders_duel import glyphs, tiles
from duelhall_client.boards.seven_wonders_duel.frame import COMPACT_WIDTH
from duelhall_client.boards.seven_wonders_duel.pages import by_colour
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, name_of
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.seven_wonders_duel import City

_WONDER_WIDTH = COMPACT_WIDTH // 4
_MEANS_COLUMN = 29


def draw_band(canvas: Canvas, scene: DuelScene, seat: Seat, x: int, y: int, chosen: str | None) -> None:
    """A city in three rows: its means, what it has built, and its wonders."""
    city = scene.view["cities"][seat]
    is_moving = seat in scene.waiting_for
    canvas.put(x, y, "▸" if is_moving else " ", inks.FOCUS)
    end = canvas.put(x + 1, y, scene.label(seat), inks.FOCUS if is_moving else inks.STRONG)
    end = canvas.put(end + 2, y, f"${city['coins']}", glyphs.COIN)
    canvas.put(end + 2, y, f"★{city['score']['total']}", inks.STRONG)
    _draw_means(canvas, city, x + _MEANS_COLUMN, y)
    _draw_counts(canvas, scene, city, x + 1, y + 1)
    end = _draw_science(canvas, scene, city, x + _MEANS_COLUMN, y + 1)
    _draw_tokens(canvas, scene, city, end + 2, x + COMPACT_WIDTH, y + 1)
    _draw_wonders(canvas, scene, seat, x, y + 2, chosen)


def _draw_means(canvas: Canvas, city: City, x: int, y: int) -> None:
    for resource, units in city["production"].items():
        x = canvas.put(x, y, f"{glyphs.letter(resource)}{units}", inks.STRONG if units else inks.FAINT)
        x = canvas.put(x, y, f"${city['unit_prices'][resource]} ", inks.FAINT)
    for choice in city["production_choices"]:
        x = canvas.put(x, y, f"+{'/'.join(map(glyphs.letter, choice))} ", inks.STRONG)


def _draw_counts(canvas: Canvas, scene: DuelScene, city: City, x: int, y: int) -> None:
    colours = [scene.catalogue["cards"][card]["colour"] for card in city["cards"]]
    for index, (colour, tag) in enumerate(glyphs.COLOUR_TAGS.items()):
        count = colours.count(colour)
        style = glyphs.BANNERS[colour] if count else inks.FAINT
        canvas.put(x + 4 * index, y, f"{tag}{count}", style, target=("page", "cities"))


def _draw_science(canvas: Canvas, scene: DuelScene, city: City, x: int, y: int) -> int:
    held = city["science_symbols"]
    for symbol, glyph in glyphs.SCIENCE.items():
        if symbol in held:
            x = canvas.put(x, y, glyph * held.count(symbol) + " ", inks.GOOD + inks.STRONG)
    tally = f"{len(set(held))}/{scene.catalogue['symbols_to_win']}"
    return canvas.put(x, y, tally if held else f"science {tally}", inks.GOOD if held else inks.FAINT)


def _draw_tokens(canvas: Canvas, scene: DuelScene, city: City, x: int, end: int, y: int) -> None:
    tokens = city["progress_tokens"]
    for index, token in enumerate(tokens):
        name = name_of(scene, token)[: (end - x) // (len(tokens) - index) - 1]
        x = canvas.put(x, y, name, tiles.token_ink(scene, token), target=("item", token)) + 1


def _draw_wonders(
    canvas: Canvas, scene: DuelScene, seat: Seat, left: int, y: int, chosen: str | None
) -> None:
    city = scene.view["cities"][seat]
    for index, owned in enumerate(city["wonders"]):
        wonder, status = owned["wonder"], owned["status"]
        x, width = left + 1 + index * _WONDER_WIDTH, _WONDER_WIDTH - 1
        tag, ink = glyphs.price_tag(city, wonder)
        mark = str(index + 1) if tiles.has_key(scene, seat, status) else tiles.WONDER_MARKS[status]
        style = {
            "built": glyphs.BUILT_WONDER,
            "unbuilt": glyphs.DULL_BODY + glyphs.WONDER,
            "lost": inks.FAINT,
        }[status]
        if wonder == chosen:
            mark, style, ink = "▸", glyphs.SELECTED, inks.PLAIN
        elif tiles.is_recent(scene, wonder):
            style += glyphs.RECENT
        label = f"{mark} {glyphs.name_within(scene, wonder, width - len(tag) - 3)}"
        canvas.put(x, y, label.ljust(width), style, target=("item", wonder))
        canvas.right(x + width, y, tag, style + ink)


def draw_column(canvas: Canvas, scene: DuelScene, seat: Seat, box: Box) -> None:
    """A city card by card, where there is room beside the table."""
    cards = by_colour(scene, scene.view["cities"][seat]["cards"])
    canvas.put(box.x, box.y, scene.label(seat), inks.STRONG)
    shown = cards if len(cards) < box.height else cards[: box.height - 2]
    for row, card in enumerate(shown, start=1):
        tiles.draw_card(canvas, scene, card, Box(box.x, box.y + row, box.width, 1))
    if len(shown) < len(cards):
        more = f"and {len(cards) - len(shown)} more"
        canvas.put(box.x, box.y + box.height - 1, more, inks.FAINT, target=("page", "cities"))
