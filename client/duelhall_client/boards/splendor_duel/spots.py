"""The things on the table that can be pointed at, and finding one's way between them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from duelhall_client.boards.canvas import Box


class Spot(NamedTuple):
    kind: Literal["cell", "card", "deck", "royal", "token", "loot", "button"]
    """A `token` is a kind in the viewer's own holdings, and `loot` a kind in the opponent's."""
    name: str
    """As an action spells it."""


def neighbour(areas: Mapping[Spot, Box], start: Spot, across: int, down: int) -> Spot:
    """The nearest spot in a direction, or `start` at the edge of the table."""

    def spans(area: Box) -> tuple[range, range]:
        # A character is about twice as tall as it is wide.
        columns, rows = range(area.x, area.x + area.width), range(2 * area.y, 2 * (area.y + area.height))
        return (columns, rows) if across else (rows, columns)

    along, aside = spans(areas[start])
    ranked = []
    for spot, area in areas.items():
        ahead, beside = spans(area)
        gap = ahead.start - along.stop if across + down > 0 else along.start - ahead.stop
        offset = max(beside.start - aside.stop + 1, aside.start - beside.stop + 1, 0)
        if gap >= 0:
            off_centre = abs(beside.start + beside.stop - aside.start - aside.stop)
            ranked.append((gap + 3 * offset, off_centre, spot))
    return min(ranked)[-1] if ranked else start
