"""Follows a match's steps, and notes for each move that stands what its maker knew."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.frames import Event
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games import Game, Options
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.review.judging import JUDGING_SECONDS, Question
from duelhall_server.rivals.evaluation import evaluation_of
from duelhall_server.rooms.entries import Entry, Moved, Started, TookBack, announcements_of
from duelhall_server.rooms.hindsight import Hindsight

MOST_MOVES = 1000
_SECONDS_FOR_A_MATCH = 30
# The players' names are no part of a position, so they must not reach the evaluation.
NAMES = ("First", "Second")


class Decision(NamedTuple):
    step: int
    seat: Seat
    action: str
    question: Question | None
    """None if the mover held a card that a sealed match never disclosed."""
    is_shared: bool
    """Whether the opponent had still to choose too."""
    reveals: bool


class Decisions:
    def __init__(
        self, game: Game[Any], options: Options, *, moves: int, hindsight: Hindsight | None = None
    ) -> None:
        """Raises `Refusal` if the match cannot be reviewed."""
        evaluation_of(game)
        if moves > MOST_MOVES:
            raise Refusal(
                ErrorCode.NO_REVIEW,
                f"This match has {moves:,} moves, and a review takes up to {MOST_MOVES:,}.",
            )
        self.game = game
        self.made: list[Decision] = []
        self.position: Position | None = None
        self.last_step = 0
        """The one that led to `position`."""
        self.was_dealt = True
        """False for practice that starts from a position."""
        self._options = options
        self._hindsight = hindsight
        self._seconds = min(JUDGING_SECONDS, _SECONDS_FOR_A_MATCH / max(moves, 1))
        self._events: list[list[Event]] = [[], []]
        self._steps = 0

    @property
    def questions(self) -> list[Question]:
        return [decision.question for decision in self.made if decision.question]

    def follow(self, entries: Iterable[Entry], position: Position | None) -> None:
        """Take the next step of the replay, with the position after it."""
        for entry in entries:
            if isinstance(entry, Started):
                self.was_dealt = False
            if isinstance(entry, Moved):
                self.made.append(self._decision(entry))
                self.last_step = self._steps
            for seat in SEATS:
                self._events[seat] += self._told(entry, seat)
            if isinstance(entry, TookBack):
                self._undo(entry.seat)
                self.last_step = self._steps
        self.position, self._steps = position, self._steps + 1

    def question_for(self, seat: Seat) -> Question | None:
        """What the seat knows after the latest step. None if a sealed match never disclosed all of it."""
        assert self.position
        if self._hindsight and self._hindsight.eyes(self.position, seat) is None:
            return None
        return Question.at(self.position, self._options, seat, self._events[seat])

    def _decision(self, move: Moved) -> Decision:
        position, seat, reveals = self.position, move.seat, self.game.reveals
        assert position
        question = self.question_for(seat)
        waiting_for = self._hindsight.waiting_for(position) if self._hindsight else position.waiting_for
        return Decision(
            step=self._steps - 1,
            seat=seat,
            action=move.action,
            question=question and question._replace(played=move.action, seconds=self._seconds),
            is_shared=other(seat) in waiting_for,
            reveals=reveals is None or reveals(move.announcements) is not None,
        )

    def _told(self, entry: Entry, seat: Seat) -> list[Event]:
        if self._hindsight:
            return self._hindsight.events(announcements_of(entry), seat, NAMES)
        return events_for(seat, announcements_of(entry), NAMES)

    def _undo(self, seat: Seat) -> None:
        """A takeback undoes the seat's last move and all after it."""
        while self.made.pop().seat != seat:
            pass
        self._events = [standing_events(events) for events in self._events]
