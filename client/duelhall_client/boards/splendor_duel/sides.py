"""Draws a player's holdings, progress and reserve."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.splendor_duel import cards
from duelhall_client.boards.splendor_duel.phrases import LETTERS
from duelhall_client.boards.splendor_duel.sheet import CHIPS, INKS, Sheet
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_protocol.seats import Seat
from duelhall_protocol.views.splendor_duel import Side

_LABEL_WIDTH = 14
_BAR_WIDTH = 10


def draw_side(sheet: Sheet, seat: Seat, left: int, y: int) -> None:
    side, layout = sheet.scene.view["sides"][seat], sheet.layout
    top = y + (layout.side_height - 4) // 2
    end = _draw_holdings(sheet, seat, left, top)
    _draw_progress(sheet, side, end + 1, top)
    _draw_reserve(sheet, side, left + layout.width, y)


def _draw_holdings(sheet: Sheet, seat: Seat, left: int, y: int) -> int:
    canvas, scene = sheet.canvas, sheet.scene
    side, limit = scene.view["sides"][seat], scene.catalogue["token_limit"]
    is_moving = seat == scene.view["mover"] and not scene.outcome
    name = fit(scene.label(seat), _LABEL_WIDTH - 2)
    canvas.put(left, y, f"{'▶' if is_moving else ' '}{name}", inks.FOCUS if is_moving else inks.STRONG)
    held = sum(side["tokens"].values())
    for row, label in enumerate(("Tokens", "Bonuses", "Points"), start=y + 1):
        canvas.put(left + 1, row, label, inks.FAINT)
    canvas.right(left + _LABEL_WIDTH - 1, y + 1, f"{held}/{limit}", inks.BAD if held > limit else inks.PLAIN)

    x = left + _LABEL_WIDTH
    for kind in scene.catalogue["tokens"]:
        spot = Spot("token" if seat == scene.near else "loot", kind)
        sheet.chip(spot, x, y, LETTERS[kind], CHIPS[kind])
        if spot in sheet.invited:
            sheet.place(spot, x, y, 3, 4)
        sheet.count(x, y + 1, side["tokens"].get(kind, 0), INKS[kind])
        if kind in side["bonuses"]:
            sheet.count(x, y + 2, side["bonuses"][kind], INKS[kind])
            sheet.count(x, y + 3, side["colour_points"][kind], INKS[kind])
        x += sheet.layout.column_width
    return x


def _draw_progress(sheet: Sheet, side: Side, x: int, y: int) -> None:
    canvas, goal, progress = sheet.canvas, sheet.scene.catalogue["victory"], side["progress"]
    best = max(side["colour_points"], key=side["colour_points"].__getitem__)
    races = (
        ("Points", "★", inks.PLAIN, progress["points"], goal["points"]),
        ("Crowns", "♛", inks.FOCUS, progress["crowns"], goal["crowns"]),
        (
            "Colour",
            LETTERS[best] if progress["colour"] else " ",
            INKS[best],
            progress["colour"],
            goal["colour"],
        ),
    )
    for row, (label, symbol, ink, reached, needed) in enumerate(races, start=y):
        end = canvas.put(canvas.put(x, row, f"{label} ", inks.FAINT), row, symbol, ink)
        end = canvas.put(
            end, row, f"{reached:>2}", inks.GOOD + inks.MARKED if reached >= needed else inks.STRONG
        )
        end = canvas.put(end, row, f"/{needed}", inks.FAINT)
        if sheet.layout.is_large:
            full = min(_BAR_WIDTH * reached // needed, _BAR_WIDTH)
            canvas.put(canvas.put(end + 1, row, "■" * full, ink), row, "·" * (_BAR_WIDTH - full), inks.FAINT)
    end = canvas.put(x, y + 3, "Privilege ", inks.FAINT)
    canvas.put(end, y + 3, "§" * side["privileges"] or "·", inks.FOCUS if side["privileges"] else inks.FAINT)


def _draw_reserve(sheet: Sheet, side: Side, right: int, y: int) -> None:
    slots, width = sheet.scene.catalogue["reserve_limit"], sheet.layout.card_widths[0]
    for slot in range(slots):
        area = Box(right - (slots - slot) * width, y, width, sheet.layout.side_height)
        if slot >= len(side["reserve"]):
            cards.draw_gap(sheet, area, "reserve")
        elif card := side["reserve"][slot]["card"]:
            cards.draw_card(sheet, card, area)
            if side["reserve"][slot]["blind"]:
                for row in range(y + 1, y + area.height - 1):
                    sheet.canvas.right(area.x + width, row, "░", inks.FAINT)
        else:
            cards.draw_back(sheet, side["reserve"][slot]["level"], area)
