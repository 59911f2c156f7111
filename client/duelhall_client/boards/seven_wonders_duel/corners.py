"""Drawing the progress tokens, the buttons and the discard pile, beside the narrow end of the layout."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, name_of
from duelhall_client.boards.seven_wonders_duel.selection import Selection, can_be_taken, starts, uses

_TOKEN_ROWS = 5
_BUTTON_WIDTH, _WIDE_BUTTON_WIDTH = 13, 18


def draw_corners(canvas: Canvas, scene: DuelScene, selection: Selection, area: Box, *, is_wide: bool) -> None:
    places = scene.catalogue["layouts"][scene.view["age"] - 1]
    is_wide_at_the_back = places[0]["x"] == 0
    y = area.y + (area.height - _TOKEN_ROWS - is_wide if is_wide_at_the_back else 0)
    if is_wide:
        canvas.put(area.x + 1, y, "Progress tokens", inks.FAINT, target=("page", "tokens"))
    for row, token in enumerate(scene.view["progress_tokens"], start=is_wide):
        style = glyphs.SELECTED if token == selection.item else inks.GOOD
        canvas.put(area.x + 1, y + row, name_of(scene, token), style, target=("item", token))

    width = _WIDE_BUTTON_WIDTH if is_wide else _BUTTON_WIDTH
    x = area.x + area.width - width - is_wide
    for row, (use, label) in enumerate(_buttons(scene, selection, width).items()):
        is_listed = use in starts(scene) or bool(uses(scene, selection.item, use))
        is_chosen = is_listed and (selection.use or "").startswith(use)
        style = glyphs.SELECTED if is_chosen else glyphs.BODY + inks.FOCUS if is_listed else inks.FAINT
        canvas.put(x, y + row, fit(label, width).ljust(width), style, target=("use", use))
    if is_wide and scene.viewer is None:
        canvas.right(x + width, y, f"Prices for {fit(scene.label(scene.near), 11)}", inks.FAINT)
    count = len(scene.view["discard"])
    pile = f"{count} discarded" if is_wide else f"p Pile of {count}"
    x += width - len(pile) if is_wide else 0
    canvas.put(x, y + _TOKEN_ROWS - 1, pile, inks.FAINT, target=("page", "pile"))


def _buttons(scene: DuelScene, selection: Selection, width: int) -> dict[str, str]:
    """The label for each use."""
    if starts(scene):
        name = fit(scene.label(scene.far), width - len("2  starts"))
        return {"start me": "1 You start", "start opponent": f"2 {name} starts"}
    if selection.item is None or not can_be_taken(scene, selection.item):
        return {}
    city = scene.view["cities"][scene.near]
    if width == _BUTTON_WIDTH:
        return {
            "build": f"b Build {glyphs.price_tag(city, selection.item)[0]}",
            "discard": f"d Discard +${city['discard_coins']}",
            "wonder": "w Wonder",
        }
    price = city["prices"][selection.item]["total"]
    return {
        "build": f"b Build, pay {price}" if price else "b Build, free",
        "discard": f"d Discard, take {city['discard_coins']}",
        "wonder": "w Build a wonder",
    }
