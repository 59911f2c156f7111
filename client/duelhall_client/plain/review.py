"""A review as lines of text."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from duelhall_client.plain.lookup import LOOKUP_WORDS, look_up
from duelhall_client.plain.practice import read_practice
from duelhall_client.plain.scene import say_position
from duelhall_client.plain.terminal import as_number, is_interactive, say
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.presentation.review import wording
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.presentation.review.graph import LABEL_CELLS, ChanceGraph
from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import SEATS, Seat

_HELP = (
    "Type a move's number to see it with its board. Enter: next move. Also: back, error (the next one), "
    "board, moves (all of them), summary, play (from here, against the computer), cards, key, {}."
)
_GRAPH_WIDTH, _GRAPH_ROWS = 70, 8
_SPOKEN_POINTS = 8
_PROGRESS_LINES = 4


class ProgressPrinter:
    """A line at each quarter, since a screen reader would read out every change of a counter."""

    def __init__(self, write: Callable[[str], None], how_to_cancel: str) -> None:
        self._write = write
        self._how_to_cancel = how_to_cancel
        self._quarters = 0

    def __call__(self, done: int, total: int) -> None:
        if not done:
            self._write(f"Judging {counted(total, 'move')}. {self._how_to_cancel}")
        elif self._quarters < (quarters := _PROGRESS_LINES * done // total) < _PROGRESS_LINES:
            self._quarters = quarters
            self._write(f"Judged {done} of {total}.")


class ReviewReader:
    def __init__(self, cursor: ReviewCursor, *, leaving: str) -> None:
        """`leaving` is what the help says of the way out."""
        self.help = _HELP.format(leaving)
        self.practice: PracticeChoice | None = None
        self._cursor = cursor
        self._has_told_a_move = False

    def start(self) -> bool:
        """False if the input is a pipe, for which all of the review has now been printed."""
        self._say_summary()
        if is_interactive():
            say(self.help)
            return True
        self._say_moves()
        for index in sorted(self._cursor.costliest):
            self._cursor.go_to(index)
            self._tell(with_board=True)
        return False

    def handle(self, command: str) -> bool:
        """False if it is not one of a review's commands."""
        cursor = self._cursor
        first_word, _, rest = command.partition(" ")
        if first_word in LOOKUP_WORDS:
            look_up(first_word, rest, cursor.seated, replace(cursor.scene(cursor.index), is_plain=True))
        elif first_word == "play":
            self.practice = read_practice(
                cursor.starting_point, rest, place=f"Before move {cursor.index + 1}"
            )
        elif command in ("help", "?"):
            say(self.help)
        elif command in ("summary", "graph", "review"):
            self._say_summary()
        elif command == "moves":
            self._say_moves()
        else:
            return self._go(command)
        return True

    def _go(self, command: str) -> bool:
        cursor = self._cursor
        if (number := as_number(command)) is not None:
            if not 1 <= number <= len(cursor.moves):
                say(f"There is no move {number}. Type a number from 1 to {len(cursor.moves)}.")
                return True
            cursor.go_to(number - 1)
        elif command in ("", "next", "back"):
            cursor.go_to(cursor.index + (-1 if command == "back" else int(self._has_told_a_move)))
        elif command == "error":
            if not cursor.go_to_next_error():
                say(wording.NO_ERRORS)
                return True
        elif command != "board":
            return False
        self._tell(with_board=command not in ("", "next", "back"))
        return True

    def _tell(self, *, with_board: bool) -> None:
        cursor, self._has_told_a_move = self._cursor, True
        if with_board:
            scene = replace(cursor.scene(cursor.index), is_plain=True)
            whom = "a spectator" if scene.viewer is None else cursor.mover
            say(f"\nBefore move {cursor.index + 1}, as {whom} saw it:")
            say_position(cursor.seated["game"], scene)
        played, alternative = cursor.in_words(cursor.index)
        say(f"{cursor.place}, by {cursor.mover}. {cursor.judgement}\n  Played: {played}")
        if alternative:
            say(f"  {wording.alternative_label(cursor.move)}: {alternative}")

    def _say_moves(self) -> None:
        cursor = self._cursor
        say("\nEvery move:")
        for index, move in enumerate(cursor.moves):
            name = cursor.names[move["seat"]]
            say(f"  {index + 1}. {name}: {cursor.brief(index).rstrip('.')}. {wording.judgement(move, name)}")
            if move["verdict"]:
                say(f"    Better: {cursor.in_words(index).alternative}")

    def _say_summary(self) -> None:
        cursor = self._cursor
        say(f"Review of {cursor.seated['title']}: {' against '.join(cursor.names)}. {cursor.result}")
        graph = ChanceGraph(cursor.review, _GRAPH_WIDTH, _GRAPH_ROWS)
        say(f"{cursor.names[0]}'s winning chance: {_spoken(graph)}.")
        say("\n".join(line.rstrip() for line in _drawn(graph)), wrap=False)
        marks = ", ".join(f"{words.mark} {verdict}" for verdict, words in wording.VERDICTS.items())
        say(f"{marks}: {cursor.names[0]}'s are above the graph, and {cursor.names[1]}'s below.")
        for seat in SEATS:
            self._say_player(seat)

    def _say_player(self, seat: Seat) -> None:
        cursor, review = self._cursor, self._cursor.review
        counts = ", ".join(wording.verdict_counts(review, seat).values())
        say(f"\n{cursor.names[seat]}: {wording.accuracy(review, seat)}. {counts}.")
        say(f"  In points of winning chance: {wording.skill_and_luck(review, seat)}.")
        costliest = review["players"][seat]["costliest"]
        say("  Costliest moves:" if costliest else f"  {wording.NO_COSTLY_MOVE}")
        for index in costliest:
            move, (played, better) = cursor.moves[index], cursor.in_words(index)
            cost = counted(wording.points(move["loss"] or 0), "point")
            say(f"    Move {index + 1}, {wording.rating(move).lower()}, {cost} of chance: {played}")
            say(f"      Better: {better}")


def _spoken(graph: ChanceGraph) -> str:
    """A few of its points in words, for someone who cannot see the graph."""
    last = len(graph.points) - 1
    indices = sorted({round(part * last / _SPOKEN_POINTS) for part in range(_SPOKEN_POINTS + 1)})
    known = [
        f"{wording.percent(chance)} {'at the end' if index == last else f'at move {index + 1}'}"
        for index in indices
        if (chance := graph.points[index]) is not None
    ]
    return ", ".join(known) or "not known"


def _drawn(graph: ChanceGraph) -> Iterator[str]:
    def row(texts: dict[int, str]) -> str:
        line = ""
        for x, text in sorted(texts.items()):
            line = line.ljust(x) + text
        return " " * LABEL_CELLS + line

    above, below = (
        row({x: wording.VERDICTS[verdict].mark for x, (_, verdict) in graph.marks(seat).items()})
        for seat in SEATS
    )
    yield above
    for y in range(graph.rows):
        yield graph.label(y) + "".join(graph.cell(x, y) for x in range(graph.width))
    yield below
    yield "Move" + row(dict(graph.ticks()))[len("Move") :]
