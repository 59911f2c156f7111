"""Draws what both players see: the two sides, the call, the terrain cycle and the last clash."""

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.dream_duel.cards import SPARK, TERRAIN_INKS, terrain_label
from duelhall_client.boards.dream_duel.phrases import FICTIONAL, DreamScene, edition_note
from duelhall_client.boards.dream_duel.words import clash_verdict
from duelhall_client.boards.fitting import first_that_fits, fit
from duelhall_protocol.seats import Seat

CLASH_HEIGHT = 5
_NAME_COLUMN = 16
_PANEL_WIDTH = 80
_SHORTEST_NAME = 4


def draw_side(canvas: Canvas, scene: DreamScene, seat: Seat, left: int, right: int, y: int) -> None:
    side, catalogue = scene.view["sides"][seat], scene.catalogue
    # Short names leave more room for the claimed cards.
    column = left + 3 + max(cell_len(scene.label(each)) for each in (scene.near, scene.far))
    canvas.put(left + 1, y, scene.label(seat), inks.STRONG)
    x = canvas.put(column, y, "Sparks ", inks.FAINT)
    x = canvas.put(x, y, ("✦" * side["sparks"]).ljust(catalogue["sparks"], "·") + f" {side['sparks']}", SPARK)
    x = canvas.put(x + 2, y, "Claims ", inks.FAINT)
    end = right
    if side["locked"]:
        end = canvas.right(right - 1, y, " ✓ Locked ", inks.MARKED)
    elif seat in scene.waiting_for:
        end = canvas.right(right - 1, y, "choosing…" if scene.view["called"] else "calling…", inks.FAINT)

    claims, goal, claimed = len(side["claims"]), catalogue["claims_to_win"], _pile(scene, side["claims"])
    count = f"{claims}/{goal} "
    dots = f"{'●' * claims}{'○' * (goal - claims)} "
    x = canvas.put(x, y, first_that_fits(end - x - _width(claimed), dots + count, count), inks.GOOD)
    _draw_pile(canvas, claimed, x, y, end - 1)

    # Indented under the Sparks while it fits, since a late discard needs the whole row.
    discard = _pile(scene, side["discard"]) or [("empty", inks.FAINT)]
    if side["retired"]:
        discard.append((f" Retired {len(side['retired'])}", inks.FAINT))
    fits = column + len("Discard ") + _width(discard) <= right
    x = canvas.put(column if fits else left + 1, y + 1, "Discard ", inks.FAINT)
    _draw_pile(canvas, discard, x, y + 1, right)


def _pile(scene: DreamScene, cards: Sequence[str]) -> list[tuple[str, Style]]:
    places = scene.catalogue["places"]
    return [
        (
            places[card]["name"].split()[-1] + (f"×{count}" if count > 1 else ""),
            TERRAIN_INKS[places[card]["terrain"]],
        )
        for card, count in Counter(cards).items()
    ]


def _width(pile: Sequence[tuple[str, Style]]) -> int:
    return sum(len(name) + 1 for name, _ in pile)


def _draw_pile(canvas: Canvas, pile: Sequence[tuple[str, Style]], x: int, y: int, end: int) -> None:
    """Where room is short, the longest names lose their ends, so that every card is still there."""
    names = [name for name, _ in pile]
    while len(" ".join(names)) > end - x and len(longest := max(names, key=len)) > _SHORTEST_NAME:
        word, times, count = longest.partition("×")
        names[names.index(longest)] = fit(word, len(word) - 1) + times + count
    for name, (_, ink) in zip(names, pile, strict=True):
        x = canvas.put(x, y, name, ink) + 1


def draw_call(canvas: Canvas, scene: DreamScene, considered: str | None, left: int, y: int) -> None:
    view = scene.view
    canvas.put(left + 1, y, f"Clash {view['clash']} of {scene.catalogue['max_clashes']}", inks.STRONG)
    x = left + _NAME_COLUMN
    for number, rating in enumerate(scene.catalogue["ratings"], start=1):
        if rating == view["called"]:
            text, ink = f" {rating.title()} called ", inks.MARKED
        elif rating == view["barred"]:
            text, ink = f" ✗ {rating.title()} barred ", inks.FAINT
        elif rating == considered:
            text, ink = f"▶{number} {rating.title()}◀", inks.FOCUS
        elif f"call {rating}" in scene.actions:
            text, ink = f"[{number} {rating.title()}]", inks.STRONG
        else:
            text, ink = f" {rating.title()} ", inks.FAINT
        x = canvas.put(x, y, text, ink, target=("rating", number - 1)) + 2


def draw_clash(canvas: Canvas, scene: DreamScene, left: int, y: int) -> None:
    """The last clash as a sum for each player, over the terrain cycle."""
    canvas.box(left, y, _PANEL_WIDTH, CLASH_HEIGHT, inks.FAINT)
    _draw_cycle(canvas, scene, left, y + CLASH_HEIGHT - 1)
    clash = scene.view["last_clash"]
    if clash is None:
        lines = (
            "The caller names a rating. You each lock one card in secret.",
            "Total = that rating + a Sparked power + 1 for the better terrain.",
            f"The higher total claims its card. {scene.catalogue['claims_to_win']} claims win.",
        )
        heading = edition_note(scene.catalogue) if "edition" in scene.catalogue else FICTIONAL
        canvas.centre(left, y, _PANEL_WIDTH, f" {heading} ", inks.FAINT)
        for row, line in enumerate(lines, start=y + 1):
            canvas.centre(left + 1, row, _PANEL_WIDTH - 2, line, inks.FAINT)
        return

    x = canvas.put(left + 1, y, f" Clash {clash['number']}, {clash['called'].title()}: ", inks.FAINT)
    verdict_ink = {None: inks.PLAIN, scene.near: inks.GOOD, scene.far: inks.BAD}[clash["winner"]]
    canvas.put(x, y, f"{clash_verdict(scene, clash)} ", verdict_ink + inks.STRONG)
    base, power, terrain, total = (left + column for column in (38, 43, 65, 73))
    for x, heading in ((base, "Base"), (power, "Power"), (terrain, "Terrain"), (total, "Total")):
        canvas.put(x, y + 1, heading, inks.FAINT)
    for row, seat in enumerate((scene.far, scene.near), start=y + 2):
        showing = clash["cards"][seat]
        place = scene.catalogue["places"][showing["card"]]
        symbol = scene.catalogue["terrains"][place["terrain"]]["symbol"]
        canvas.put(left + 2, row, scene.label(seat))
        canvas.put(left + 18, row, f"{symbol} {place['name']}", TERRAIN_INKS[place["terrain"]])
        canvas.put(base + 1, row, str(showing["base"]))
        note = showing["power_note"]
        canvas.put(
            power, row, fit(f"✦ {note}", terrain - power - 1) if note else "–", SPARK if note else inks.FAINT
        )
        bonus = showing["terrain_bonus"]
        canvas.put(terrain + 2, row, f"+{bonus}" if bonus else " –", inks.PLAIN if bonus else inks.FAINT)
        won = clash["winner"] == seat
        canvas.put(
            total, row, f"= {showing['total']}{' ★' if won else ''}", inks.STRONG if won else inks.PLAIN
        )


def _draw_cycle(canvas: Canvas, scene: DreamScene, left: int, y: int) -> None:
    terrains = scene.catalogue["terrains"]
    terrain = next(iter(terrains))
    x = canvas.put(left + 5, y, " Terrain +1: ", inks.FAINT)
    for step in range(len(terrains) + 1):
        x = canvas.put(x, y, terrain_label(scene.catalogue, terrain), TERRAIN_INKS[terrain])
        x = canvas.put(x, y, " " if step == len(terrains) else " > " if step else " beats ", inks.FAINT)
        terrain = terrains[terrain]["beats"]
