"""Drawing a card or a wonder in words, with as many of them as its tile has room for."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import glyphs, phrases
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene, name_of, wrapped
from duelhall_client.boards.seven_wonders_duel.tiles import has_key, is_recent
from duelhall_client.boards.seven_wonders_duel.wide import wording

_EDGE = "▎"
_NAME_COLUMN, _LEAST_FOR_COLUMNS = 21, 44
_GAP_VERBS = {"build": "built", "discard": "discarded", "wonder": "used"}
_STATUS_TAGS = {"built": ("✓ Built", inks.PLAIN), "lost": ("✗ Lost", inks.PLAIN)}

Line = tuple[str, Style]


def _packed(effect: Sequence[str], width: int) -> list[str]:
    """As many whole phrases to a line as fit."""
    lines = [effect[0]]
    for phrase in effect[1:]:
        joined = f"{lines[-1]}, {phrase}"
        lines[-1:] = [joined] if len(joined) <= width else [lines[-1], phrase]
    return lines


def _body(versions: Sequence[tuple[list[str], list[str]]], width: int, rows: int, tag: str) -> list[Line]:
    """The first version that fits, with room for the tag at its end. A version has effects and asides."""
    last_width = width - len(tag) - 2 if tag else width
    for effect, asides in versions:
        rest = [(line, glyphs.ASIDE) for aside in asides for line in wrapped(aside, width)]
        for paragraphs in (effect, _packed(effect, width), [", ".join(effect)]):
            lines = [(line, inks.PLAIN) for each in paragraphs for line in wrapped(each, width)] + rest
            if len(lines) < rows or (len(lines) == rows and len(lines[-1][0]) <= last_width):
                return lines
    return [(fit(", ".join(versions[-1][0]).capitalize(), last_width), inks.PLAIN)]


def _draw_body(canvas: Canvas, box: Box, lines: Sequence[Line], body: Style, edge: Style) -> None:
    for row in range(1, box.height):
        text, ink = lines[row - 1] if row <= len(lines) else ("", inks.PLAIN)
        x = canvas.put(box.x, box.y + row, _EDGE, body + edge)
        canvas.put(x, box.y + row, text.ljust(box.width - 1), body + ink)


def draw_card(canvas: Canvas, scene: DuelScene, card: str, box: Box, *, is_open: bool = True) -> None:
    x, y, width, height = box
    face, effects = scene.catalogue["cards"][card], wording.effects(scene, card)
    banner = (glyphs.BANNERS if is_open else glyphs.DULL_BANNERS)[face["colour"]]
    body = glyphs.BODY if is_open else glyphs.DULL_BODY
    name = face["name"] if len(face["name"]) < width else glyphs.name_within(scene, card, width - 1)
    canvas.put(x, y, f" {name}".ljust(width), banner, target=("item", card))
    spare = width - len(name) - 3
    if height == 1:
        _draw_effect_in_line(canvas, effects, box, spare, banner, body)
        return
    tag, ink = wording.price_tag(scene.view["cities"][scene.near], card)
    if height == 2:
        tag = tag.partition(":")[0]
    if height == 2 and 0 < len(tag) <= spare + 1:
        canvas.right(x + width, y, tag, body + ink if is_open else body)
        tag = ""
    elif len(face["colour"]) <= spare:
        canvas.right(x + width - 1, y, face["colour"], banner + Style(bold=False))
    chain = f"Leads to {name_of(scene, face['chain_to'])}" if face["chain_to"] else ""
    asides = [wording.needs(scene, card) if tag else "", chain if len(chain) < width else ""]
    # The asides are given up, from the last, before any word of the effects.
    versions = [(effect, asides[:count]) for effect in effects for count in (2, 1, 0)]
    lines = _body(versions, width - 1, height - 1, tag)
    _draw_body(canvas, box, lines, body, glyphs.EDGES[face["colour"]] if is_open else inks.FAINT)
    canvas.right(x + width, y + height - 1, tag, body + ink + inks.STRONG if is_open else body)
    canvas.area(*box, ("item", card))


def _draw_effect_in_line(
    canvas: Canvas, effects: list[list[str]], box: Box, spare: int, banner: Style, body: Style
) -> None:
    x, y, width, _ = box
    room = width - _NAME_COLUMN - 1 if width >= _LEAST_FOR_COLUMNS else spare
    versions = [*map(", ".join, effects), *(effect[0] for effect in effects)]
    text = next((each for each in versions if len(each) <= room), "")
    if width >= _LEAST_FOR_COLUMNS:
        canvas.put(x + _NAME_COLUMN, y, f" {text:{room}}", body)
    else:
        canvas.right(x + width - 1, y, text, banner + Style(bold=False))


def draw_wonder(canvas: Canvas, scene: DuelScene, wonder: str, box: Box, *, is_chosen: bool = False) -> None:
    """A wonder that has an owner. The viewer's own have the number of their key."""
    x, y, width, height = box
    seat, index, status = phrases.owner_of(scene, wonder)
    tag, ink = _STATUS_TAGS.get(status) or wording.price_tag(scene.view["cities"][seat], wonder)
    banner = {"built": glyphs.BUILT_WONDER, "unbuilt": glyphs.UNBUILT_WONDER}.get(
        status, glyphs.DULL_BODY + inks.FAINT
    )
    if is_chosen:
        banner, ink = glyphs.SELECTED, inks.PLAIN
    elif is_recent(scene, wonder):
        banner += glyphs.RECENT
    mark = " ▸ " if is_chosen else f" {index + 1} " if has_key(scene, seat, status) else " "
    canvas.put(x, y, f"{mark}{name_of(scene, wonder).removeprefix('The ')}".ljust(width), banner)
    canvas.right(x + width, y, tag, banner + ink)
    effects, needs = (
        wording.effects(scene, wonder),
        wording.needs(scene, wonder) if status == "unbuilt" else "",
    )
    # A player plans ahead for a wonder's cost, so it is worth the effects' second wording.
    versions = [*((effect, [needs]) for effect in effects[:2]), *((effect, []) for effect in effects)]
    lines = _body(versions, width - 1, height - 1, "") if height > 1 else []
    body = glyphs.DULL_BODY + (inks.FAINT if status == "lost" else glyphs.WONDER)
    _draw_body(canvas, box, lines, body, inks.FOCUS if is_chosen else inks.FAINT)
    canvas.area(*box, ("item", wonder))


def draw_gap(canvas: Canvas, scene: DuelScene, seat: int, action: str, box: Box) -> None:
    """Where the last move took a card. Only the bottom line is sure to be free of a card turned up above."""
    verb, *_, card = action.split()
    did, name = _GAP_VERBS[verb], name_of(scene, card)
    labels = (f"{scene.label(seat)} {did} {name}", f"{did} {name}", f"{scene.label(seat)} {did}", did)
    label = next(each for each in labels if cell_len(each) <= box.width - 2)
    y = box.y + box.height - 1
    canvas.put(box.x, y, "╌" * box.width, glyphs.RECENT, target=("item", card))
    canvas.centre(box.x, y, box.width, f" {label} ", glyphs.RECENT)
