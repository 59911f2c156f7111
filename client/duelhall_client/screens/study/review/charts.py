"""Draws the parts of a review. Whatever stands for a move has that move's index as its target."""

from collections.abc import Mapping

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.review import wording
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.presentation.review.graph import EVEN_LINE, LABEL_CELLS, ChanceGraph
from duelhall_protocol.reviews import JudgedMove, Verdict
from duelhall_protocol.seats import SEATS, Seat

GRAPH_MARGIN_ROWS = 3
"""A row of marks for each player, and the moves' numbers."""
PLAYER_ROWS = 6
NAME_CELLS = 14
_SHORT_NAME_CELLS = 8
_NARROW_WIDTH = 44

_COLOURS = (inks.shade("#8fa6ff", "bright_blue"), inks.shade("#d98fd0", "magenta"))
_GROUND = inks.shade("#343a4a", "bright_black")
_VERDICT_INKS: Mapping[Verdict, Style] = {
    "inaccuracy": Style(color=inks.shade("#6fd3e8", "bright_cyan"), bold=True),
    "mistake": Style(color=inks.shade("#ffaf5f", "bright_yellow"), bold=True),
    "blunder": inks.BAD + inks.STRONG,
}


def name_ink(seat: Seat) -> Style:
    return Style(color=_COLOURS[seat], bold=True)


def rating_ink(move: JudgedMove) -> Style:
    if move["verdict"]:
        return _VERDICT_INKS[move["verdict"]]
    is_best = not (move["why_unjudged"] or move["is_forced"] or wording.has_alternative(move))
    return inks.GOOD + inks.STRONG if is_best else inks.STRONG


def _short_names(cursor: ReviewCursor, width: int) -> list[str]:
    """For a part of this width. Names that start alike, such as Player 1 and Player 2, keep their ends."""
    cells = _SHORT_NAME_CELLS if width > _NARROW_WIDTH else LABEL_CELLS - 1
    first, second = (fit(name, cells) for name in cursor.names)
    return [first, second] if first != second else [fit(name[::-1], cells)[::-1] for name in cursor.names]


def draw_graph(canvas: Canvas, cursor: ReviewCursor, left: int, top: int, width: int, rows: int) -> None:
    """The area between the chance and 50% has the colour of whoever is ahead."""
    names = _short_names(cursor, width)
    margin = max(LABEL_CELLS, *(cell_len(name) + 1 for name in names))
    graph, start = ChanceGraph(cursor.review, width - margin, rows), left + margin
    chosen, axis = graph.column_of(cursor.index), top + rows + 2
    for y in range(rows):
        canvas.right(start, top + 1 + y, graph.label(y), inks.FAINT)
        for x in range(graph.width):
            cell, ink = graph.cell(x, y), _cell_ink(graph, x, y)
            if x == chosen:
                is_empty = cell in (" ", EVEN_LINE)
                cell, ink = "│" if is_empty else cell, ink + inks.FOCUS
            canvas.put(start + x, top + 1 + y, cell, ink)
    for x in range(graph.width):
        canvas.area(start + x, top, 1, rows + GRAPH_MARGIN_ROWS, graph.move_at(x))
    for seat, y in zip(SEATS, (top, top + rows + 1), strict=True):
        canvas.right(start - 1, y, names[seat], name_ink(seat))
        for x, (index, verdict) in graph.marks(seat).items():
            canvas.put(start + x, y, wording.VERDICTS[verdict].mark, _VERDICT_INKS[verdict], target=index)
    canvas.right(start - 1, axis, "Move", inks.FAINT)
    number = str(cursor.index + 1)
    is_near_the_end = chosen + len(number) >= graph.width
    pointer, at = (f"{number}↑", chosen - len(number)) if is_near_the_end else (f"↑{number}", chosen)
    for x, tick in graph.ticks():
        if x + len(tick) < at or x > at + len(pointer):
            canvas.put(start + x, axis, tick, inks.FAINT)
    canvas.put(start + at, axis, pointer, inks.FOCUS)


def _cell_ink(graph: ChanceGraph, x: int, y: int) -> Style:
    if not graph.is_known(x) or graph.cell(x, y) == EVEN_LINE:
        return inks.FAINT
    if graph.is_upper(y):
        return Style(color=_COLOURS[0])
    # A full cell has no background, which would show around its ASCII look-alike.
    return Style(color=_GROUND, bgcolor=None if graph.cell(x, y) == "█" else _COLOURS[1])


def draw_player(canvas: Canvas, cursor: ReviewCursor, seat: Seat, left: int, top: int, width: int) -> None:
    review = cursor.review
    x = canvas.put(left, top, fit(cursor.names[seat], NAME_CELLS), name_ink(seat))
    canvas.put(x, top, f": {wording.accuracy(review, seat)}", inks.STRONG)
    canvas.put(left, top + 1, fit(f"Chance: {wording.skill_and_luck(review, seat)}", width))
    x, counts = left, wording.verdict_counts(review, seat)
    comma = "," * (len(", ".join(counts.values())) <= width)
    for verdict, count in counts.items():
        ink = inks.FAINT if count.startswith("0") else _VERDICT_INKS[verdict] + Style(bold=False)
        x = canvas.put(x, top + 2, count + comma * (verdict != "blunder"), ink) + 1
    costliest = review["players"][seat]["costliest"]
    if not costliest and review["players"][seat]["accuracy"] is not None:
        canvas.put(left, top + 3, wording.NO_COSTLY_MOVE, inks.FAINT)
    for y, index in enumerate(costliest, start=top + 3):
        _draw_move(canvas, cursor, index, left, y, width)


def _draw_move(
    canvas: Canvas, cursor: ReviewCursor, index: int, left: int, y: int, width: int, *, name: str = ""
) -> None:
    """Such as `▶ 23 Ana B -21 Build Tavern`."""
    move, is_chosen = cursor.moves[index], index == cursor.index
    ink = inks.FOCUS if is_chosen else inks.PLAIN
    number = f"{'▶' if is_chosen else ' '}{index + 1:>{len(str(len(cursor.moves)))}} "
    x = canvas.put(left, y, number, ink)
    x = canvas.put(x, y, name, name_ink(move["seat"]) + Style(bold=False))
    mark = wording.VERDICTS[move["verdict"]].mark if move["verdict"] else " "
    loss = 0 if wording.is_within_noise(move) else wording.points(move["loss"] or 0)
    x = canvas.put(x, y, f"{mark} {-loss or '':>3} ", rating_ink(move))
    canvas.put(x, y, fit(cursor.brief(index), left + width - x), ink)
    canvas.area(left, y, width, 1, index)


def draw_move_list(canvas: Canvas, cursor: ReviewCursor, left: int, top: int, width: int, rows: int) -> None:
    """The moves around the chosen one."""
    first = max(min(cursor.index - rows // 2, len(cursor.moves) - rows), 0)
    names = _short_names(cursor, width)
    cells = max(map(cell_len, names)) + 1
    for y, index in enumerate(range(first, min(first + rows, len(cursor.moves))), start=top):
        name = set_cell_size(names[cursor.moves[index]["seat"]], cells)
        _draw_move(canvas, cursor, index, left, y, width, name=name)


def draw_judgement(canvas: Canvas, cursor: ReviewCursor, left: int, top: int, width: int, rows: int) -> None:
    """The chosen move in words. A long move is cut only if the rows do not allow for all of it."""
    played, alternative = cursor.in_words(cursor.index)
    lines = [("Played", played, inks.PLAIN)]
    if alternative:
        lines.append((wording.alternative_label(cursor.move), alternative, inks.GOOD))
    end = top + rows
    y = canvas.paragraph(left, top, width, rows - len(lines), cursor.judgement)
    if cursor.judgement.startswith(rating := wording.rating(cursor.move)):
        canvas.put(left, top, rating, rating_ink(cursor.move))
    for later, (label, text, ink) in zip(reversed(range(len(lines))), lines, strict=True):
        x = canvas.put(left, y, f"{label}:".ljust(len("Played: ")), inks.FAINT)
        y = canvas.paragraph(x, y, left + width - x, end - y - later, text, ink)
