"""Draws the board of tokens and, under it, the optional actions or the pending decision."""

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Box
from duelhall_client.boards.splendor_duel import phrases
from duelhall_client.boards.splendor_duel.cards import royal_mark
from duelhall_client.boards.splendor_duel.phrases import LETTERS
from duelhall_client.boards.splendor_duel.sheet import CHIPS, CURSOR, INKS, NEWS, Sheet
from duelhall_client.boards.splendor_duel.spots import Spot


def draw_grid(sheet: Sheet, left: int, top: int) -> None:
    canvas, board, is_large = sheet.canvas, phrases.board_of(sheet.scene), sheet.layout.is_large
    across, down = (6, 3) if is_large else (4, 2)
    coming = _cells_to_fill(sheet)
    for row, cells in enumerate(sheet.scene.catalogue["cells"]):
        y = top + 1 + row * down + is_large
        canvas.put(left + (not is_large), y, cells[0][1], inks.FAINT)
        for column, cell in enumerate(cells):
            x = left + 3 + column * across
            canvas.put(x + 1, top, cell[0], inks.FAINT)
            _draw_cell(sheet, Spot("cell", cell), board[cell], x, y, is_coming=cell in coming)

    foot = top + 3 * sheet.layout.card_height - 2
    if sheet.scene.view["phase"] in ("action", "over"):
        _draw_buttons(sheet, left, foot)
    else:
        _draw_decision(sheet, left + (not is_large), foot)


def _cells_to_fill(sheet: Sheet) -> list[str]:
    if sheet.draft.verb != "replenish":
        return []
    board = phrases.board_of(sheet.scene)
    empty = [cell for cell in sheet.scene.catalogue["spiral"] if not board[cell]]
    return empty[: sum(sheet.scene.view["bag"].values())]


def _draw_cell(sheet: Sheet, spot: Spot, token: str | None, x: int, y: int, *, is_coming: bool) -> None:
    canvas = sheet.canvas
    if not sheet.layout.is_large:
        sheet.place(spot, x, y, 3)
    elif token or spot == sheet.cursor:
        sheet.frame(spot, Box(x - 1, y - 1, 5, 3), INKS[token] if token else inks.FAINT)
    else:
        sheet.place(spot, x - 1, y - 1, 5, 3)

    if token:
        sheet.chip(spot, x, y, LETTERS[token], CHIPS[token])
        if spot.name in sheet.recap.filled:
            canvas.put(x + 3, y - sheet.layout.is_large, "*", NEWS)
    elif is_coming:
        canvas.put(x + 1, y, "?", CURSOR)
    elif taken := sheet.recap.emptied.get(spot.name):
        canvas.put(canvas.put(x, y, "×", NEWS), y, LETTERS[taken].lower(), INKS[taken])
    else:
        canvas.put(x + 1, y, "·", inks.FAINT)
    if spot == sheet.cursor and not sheet.layout.is_large:
        canvas.put(x - 1, y, "▶", CURSOR)
        canvas.put(x + 3, y, "◀", CURSOR)


def _draw_buttons(sheet: Sheet, x: int, y: int) -> None:
    view = sheet.scene.view
    rows = (
        ("privilege", "p Privilege", f"Supply {view['supply']}"),
        ("replenish", "f Replenish", f"Bag {sum(view['bag'].values())}"),
    )
    for row, (verb, label, stock) in enumerate(rows, start=y):
        spot = Spot("button", verb)
        ink = inks.MARKED if sheet.draft.listed(verb) else inks.FAINT
        end = sheet.chip(spot, x + 1, row, label, CURSOR if spot == sheet.cursor else ink)
        sheet.place(spot, x + 1, row, end - x - 1)
        sheet.canvas.put(end + 1, row, stock, inks.FAINT)


def _draw_decision(sheet: Sheet, x: int, y: int) -> None:
    scene, options = sheet.scene, sheet.draft.options
    title = f" {phrases.duty(scene).capitalize()}".ljust(sheet.layout.grid_width - 2)
    sheet.canvas.put(x, y, title, inks.FOCUS + inks.MARKED if options else inks.FAINT)
    if not options:
        sheet.canvas.put(x + 1, y + 1, f"{scene.label(scene.view['mover'])}…", inks.FAINT)
    for spot in options:
        if spot.kind == "royal":
            text, ink = royal_mark(scene.catalogue["royals"][spot.name]), CHIPS["joker"]
        elif spot.kind == "cell":
            text, ink = spot.name, CHIPS[phrases.board_of(scene)[spot.name] or ""]
        else:
            text, ink = LETTERS[spot.name], CHIPS[spot.name]
        x = sheet.chip(spot, x, y + 1, text, ink) + (len(options) < 6 or sheet.layout.is_large)
