"""Draws jewel cards, their backs, and the pyramid with the royals beside it."""

from collections.abc import Sequence

from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import DASHED, Box
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.splendor_duel.phrases import LETTERS, paid_for
from duelhall_client.boards.splendor_duel.sheet import CHIPS, CURSOR, INKS, NEWS, SYMBOLS, Sheet
from duelhall_client.boards.splendor_duel.spots import Spot
from duelhall_protocol.views.splendor_duel import Jewel, Price, Royal, Tier, Tokens

_ROWS_FOR_DISCOUNT = 5
_ROWS_FOR_ABILITY = 6


def draw_card(sheet: Sheet, card: str, area: Box) -> None:
    canvas, catalogue = sheet.canvas, sheet.scene.catalogue
    jewel, price = catalogue["jewels"][card], sheet.scene.view["prices"].get(card)
    x, y, width, height = area
    sheet.frame(Spot("card", card), area, inks.GOOD if price and price["buyable"] else inks.FAINT)
    _draw_head(sheet, jewel, area)

    row = y + 1
    if height >= _ROWS_FOR_ABILITY:
        if ability := jewel["ability"]:
            canvas.put(x + 1, row, f"{SYMBOLS[ability]} {catalogue['abilities'][ability]['brief']}")
        row += 1
    sheet.tokens(x + 1, row, width - 2, jewel["cost"], CHIPS)
    if price:
        _draw_price(sheet, jewel, price, area)
    if card in sheet.recap.cards:
        canvas.right(x + width - 1, y + height - 1, "new" if width > 12 else "*", NEWS)


def _draw_head(sheet: Sheet, jewel: Jewel, area: Box) -> None:
    if bonus := jewel["bonus"]:
        letters = LETTERS[bonus] * jewel["bonus_count"]
        text = (
            f" {letters} {bonus} "
            if sheet.layout.is_large and not (jewel["points"] and jewel["crowns"])
            else ""
        )
        sheet.canvas.put(area.x + 1, area.y, text or f" {letters} ", CHIPS[bonus])
    marks = [
        (SYMBOLS.get(jewel["ability"] or "", ""), inks.STRONG),
        (f"{jewel['crowns']}♛" if jewel["crowns"] else "", inks.FOCUS),
        (f"{jewel['points']}★" if jewel["points"] else "", inks.STRONG),
    ]
    end = area.x + area.width - 1
    for text, ink in marks:
        if text:
            end = sheet.canvas.right(end, area.y, text, ink) - 1


def _draw_price(sheet: Sheet, jewel: Jewel, price: Price, area: Box) -> None:
    canvas, left, inner, foot = sheet.canvas, area.x + 1, area.width - 2, area.y + area.height - 1
    if area.height >= _ROWS_FOR_DISCOUNT and price["cost"] not in ({}, jewel["cost"]):
        x = canvas.put(left, foot - 2, "now ", inks.FAINT)
        sheet.tokens(x, foot - 2, left + inner - x, price["cost"], INKS)

    if price["buyable"]:
        paid = {kind: count for kind, count in paid_for(price, []).items() if count}
        _draw_sum(sheet, area, ("pay ", "=") if paid else ("free",), paid, inks.GOOD)
        canvas.put(left, foot, "✓ buy", inks.GOOD + inks.STRONG)
    elif price["shortfall"]:
        # When all of it is lacking, the printed cost just above says so.
        if price["lacking"] != jewel["cost"]:
            _draw_sum(sheet, area, ("need ", "−"), price["lacking"], inks.FAINT)
        canvas.put(left, foot, f"{price['shortfall']} short", inks.FAINT)
    else:
        canvas.put(left, foot - 1, "no bonus", inks.FAINT)


def _draw_sum(sheet: Sheet, area: Box, labels: Sequence[str], tokens: Tokens, ink: Style) -> None:
    """Write tokens on a card's last row, after the first label that leaves room to space them out."""
    inner, y = area.width - 2, area.y + area.height - 2
    widths = (3 * len(tokens) - 1, 2 * len(tokens))
    label = next((label for width in widths for label in labels if len(label) + width <= inner), "")
    sheet.tokens(sheet.canvas.put(area.x + 1, y, label, ink), y, inner - len(label), tokens, INKS)


def draw_back(sheet: Sheet, level: int, area: Box) -> None:
    x, y, width, height = area
    sheet.canvas.box(*area, inks.FAINT)
    for row in range(y + 1, y + height - 1):
        sheet.canvas.put(x + 1, row, "░" * (width - 2), inks.FAINT)
    sheet.canvas.centre(x, y, width, f"Level {level}")


def draw_gap(sheet: Sheet, area: Box, label: str = "") -> None:
    sheet.canvas.box(*area, inks.FAINT + Style(dim=True), DASHED)
    sheet.canvas.centre(area.x, area.y + (area.height - 1) // 2, area.width, label, inks.FAINT)


def draw_pyramid(sheet: Sheet, left: int, top: int, right: int) -> None:
    layout = sheet.layout
    for row, tier in enumerate(reversed(sheet.scene.view["pyramid"])):
        y, width = top + row * layout.card_height, layout.card_widths[tier["level"] - 1]
        _draw_deck(sheet, tier, Box(left, y, layout.deck_width, layout.card_height))
        x = left + layout.deck_width
        for card in tier["cards"]:
            area = Box(x, y, width, layout.card_height)
            if card:
                draw_card(sheet, card, area)
            else:
                draw_gap(sheet, area)
            x += width
        if row == 0:
            _draw_royals(sheet, x + layout.is_large, y + layout.is_large, right)


def _draw_deck(sheet: Sheet, tier: Tier, area: Box) -> None:
    sheet.frame(Spot("deck", f"deck-{tier['level']}"), area, inks.FAINT)
    for row in range(area.y + 1, area.y + area.height - 2) if tier["deck_size"] else ():
        sheet.canvas.put(area.x + 1, row, "░" * (area.width - 2), inks.FAINT)
    sheet.canvas.put(area.x + 1, area.y, f"L{tier['level']}")
    sheet.canvas.right(area.x + area.width - 1, area.y + area.height - 2, str(tier["deck_size"]), inks.FAINT)


def royal_mark(royal: Royal) -> str:
    return f"{royal['points']}★{SYMBOLS.get(royal['ability'] or '', '')}"


def _draw_royals(sheet: Sheet, x: int, top: int, right: int) -> None:
    scene = sheet.scene
    owners = {royal: seat for seat, side in enumerate(scene.view["sides"]) for royal in side["royals"]}
    for y, (royal, face) in enumerate(scene.catalogue["royals"].items(), start=top):
        spot, text = Spot("royal", royal), f"Royal {royal_mark(face):<3}"
        if royal in owners:
            sheet.canvas.put(
                x + 1,
                y,
                fit(f"{royal_mark(face):<3} {scene.label(owners[royal])}", right - x - 1),
                inks.FAINT,
            )
            continue
        if face["ability"] and right - x > 22:
            text += f" {scene.catalogue['abilities'][face['ability']]['brief']}"
        ink = CURSOR if spot == sheet.cursor else INKS["joker"]
        sheet.place(spot, x, y, sheet.chip(spot, x, y, text, ink) - x)
