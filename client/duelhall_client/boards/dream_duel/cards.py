"""Draws Dream Duel's cards."""

from dataclasses import dataclass

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from duelhall_protocol.views.dream_duel import Catalogue

SMALL_HEIGHT = 10
LARGE_HEIGHT = 14
SPARK = Style(color=inks.shade("#ffaf5f", "yellow"), bold=True)
TERRAIN_INKS = {
    "castle": Style(color=inks.shade("#c9a7ff", "bright_magenta")),
    "city": Style(color="#ff9eb5"),
    "market": Style(color="#a8d977"),
    "coast": Style(color="#6fcfe8"),
}


def terrain_label(catalogue: Catalogue, terrain: str) -> str:
    return f"{catalogue['terrains'][terrain]['symbol']} {terrain.title()}"


@dataclass(frozen=True, kw_only=True)
class Face:
    """A card, and how it stands out."""

    card: str
    rating: str | None = None
    corner: str = ""
    sparked: bool = False
    selected: bool = False
    locked: bool = False
    from_discard: bool = False


def draw_card(
    canvas: Canvas, catalogue: Catalogue, face: Face, x: int, y: int, width: int, height: int
) -> int:
    """Return the row where the power starts."""
    place = catalogue["places"][face.card]
    ink = TERRAIN_INKS[place["terrain"]]
    edges = DOUBLE if face.locked else HEAVY if face.selected else DASHED if face.from_discard else ROUND
    edge_ink = inks.FOCUS if face.selected or face.locked else ink
    canvas.box(x, y, width, height, edge_ink, edges)
    margin = 1 if width < 16 else 2
    left, inner = x + margin, width - 2 * margin
    is_large = height >= LARGE_HEIGHT

    if is_large:
        row = y + 1
        canvas.put(left, row, place["name"], ink + inks.STRONG)
        row += 1
    else:
        # The longest names do not fit five abreast, so the first word goes into the border.
        first_word, _, rest = place["name"].partition(" ")
        canvas.put(left - margin + 1, y, f"{' ' * (margin - 1)}{first_word} ", ink + inks.STRONG)
        canvas.put(left, y + 1, rest, ink + inks.STRONG)
        row = y + 1
    for rating, value in place["ratings"].items():
        row += 1
        pips = f"{'●' * value:>5} " if is_large else ""
        line = f"{rating.title():<{inner - len(pips) - 1}}{pips}{value}"
        canvas.put(left, row, line, inks.MARKED if rating == face.rating else inks.PLAIN)

    power_row = row + 1 + is_large
    if power := place["power"]:
        canvas.put(
            left, power_row, f"{'✦' if face.sparked else '✧'} {power.title()}", SPARK if face.sparked else ink
        )
        words = catalogue["powers"][power]["text" if is_large else "brief"]
        rows = y + height - 2 - power_row
        canvas.paragraph(left, power_row + 1, inner, rows, words, SPARK if face.sparked else inks.FAINT)
    else:
        canvas.put(left, power_row, "No power", inks.FAINT)

    bottom = y + height - 1
    canvas.put(x + 1, bottom, f"{' ' * (margin - 1)}{terrain_label(catalogue, place['terrain'])} ", ink)
    canvas.right(x + width - 1, bottom, face.corner, inks.FOCUS if face.selected else inks.STRONG)
    return power_row


def draw_back(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    canvas.box(x, y, width, height, inks.FAINT)
    for row in range(y + 1, y + height - 1):
        canvas.put(x + 1, row, "░" * (width - 2), inks.FAINT)
