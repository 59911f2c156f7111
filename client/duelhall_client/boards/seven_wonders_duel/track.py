"""Drawing the military track."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.seven_wonders_duel import glyphs
from duelhall_client.boards.seven_wonders_duel.phrases import DuelScene

_NAME_WIDTH = 5
_LOOT_WIDTH = 2


def draw_track(canvas: Canvas, scene: DuelScene, x: int, y: int, *, with_points: bool) -> None:
    """The near capital is on the left. A looting token stands where the pawn enters its zone."""
    cities, capital = scene.view["cities"], scene.catalogue["capital_lead"]
    zones = [zone for zone in scene.catalogue["military_zones"] if zone["points"]]

    def offset(lead: int) -> int:
        gaps = sum(_LOOT_WIDTH if zone["loot_coins"] else 1 for zone in zones if lead >= zone["min_lead"])
        return lead + gaps + (lead == capital)

    centre = canvas.put(x, y, f"{fit(scene.label(scene.near), _NAME_WIDTH)} ") + offset(capital)
    canvas.put(centre + offset(capital) + 2, y, fit(scene.label(scene.far), _NAME_WIDTH))
    canvas.put(centre, y, "│", inks.FAINT)
    for side, defender in ((-1, scene.near), (1, scene.far)):
        for lead in range(1, capital + 1):
            canvas.put(centre + side * offset(lead), y, "♜" if lead == capital else "·", inks.FAINT)
        for zone in zones:
            entry, far_end = offset(zone["min_lead"]), offset(zone["max_lead"])
            if zone["loot_coins"] in cities[defender]["looting_tokens"]:
                start = min(side * (entry - _LOOT_WIDTH), side * (entry - 1))
                canvas.put(centre + start, y, f"${zone['loot_coins']}", glyphs.COIN)
            if with_points:
                canvas.put(
                    centre + min(side * entry, side * far_end), y + 1, f"★{zone['points']}", inks.FAINT
                )
    pawn = cities[scene.near]["lead"]
    canvas.put(centre + offset(abs(pawn)) * (1 if pawn > 0 else -1), y, "●", inks.BAD + inks.STRONG)
