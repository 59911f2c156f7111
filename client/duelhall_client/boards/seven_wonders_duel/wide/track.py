"""Drawing the military track, with its looting tokens and its points in words."""

from rich.cells import cell_len

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box, Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene

_LOOT_WIDTH = len("loot 2")
# The track with three cells to a space, and a gap before each name.
_ROOMY_WIDTH = 89
_TITLE = "Military "


def draw_track(canvas: Canvas, scene: DuelScene, box: Box) -> None:
    """The near capital is on the left. A looting token stands where the pawn enters its zone."""
    cities, capital = scene.view["cities"], scene.catalogue["capital_lead"]
    zones = [zone for zone in scene.catalogue["military_zones"] if zone["points"]]
    near, far, y = scene.label(scene.near), scene.label(scene.far), box.y
    pitch = 3 if box.width - cell_len(_TITLE + near + far) >= _ROOMY_WIDTH else 2

    def offset(lead: int) -> int:
        tokens = sum(lead >= zone["min_lead"] for zone in zones if zone["loot_coins"])
        return lead * pitch + tokens * (_LOOT_WIDTH + pitch - 1)

    x, room = box.x, box.width - 2 * offset(capital) - 3
    if cell_len(_TITLE + near + far) <= room:
        x = canvas.put(x, y, _TITLE, inks.FAINT)
    near = fit(near, max(room // 2, room - cell_len(far)))
    centre = canvas.put(x, y, f"{near} ") + offset(capital)
    canvas.put(centre + offset(capital) + 2, y, fit(far, room - cell_len(near)))
    canvas.put(centre, y, "│", inks.FAINT)
    for side, defender in ((-1, scene.near), (1, scene.far)):
        for lead in range(1, capital):
            canvas.put(centre + side * offset(lead), y, "·")
        canvas.put(centre + side * offset(capital), y, "♜", inks.STRONG)
        for zone in zones:
            entry = offset(zone["min_lead"])
            start = centre + min(side * (entry - pitch), side * (entry - pitch - _LOOT_WIDTH + 1))
            if zone["loot_coins"] in cities[defender]["looting_tokens"]:
                canvas.put(start, y, f"loot {zone['loot_coins']}", glyphs.COIN)
            elif zone["loot_coins"]:
                canvas.put(start, y, "looted", inks.FAINT)
            if box.height > 1:
                label = f"{zone['points']} points"
                start = max(entry + (offset(zone["max_lead"]) - entry - len(label) + 1) // 2, 2)
                canvas.put(
                    centre + min(side * start, side * (start + len(label) - 1)), y + 1, label, inks.FAINT
                )
    pawn = cities[scene.near]["lead"]
    canvas.put(centre + offset(abs(pawn)) * (1 if pawn > 0 else -1), y, "●", inks.BAD + inks.STRONG)
