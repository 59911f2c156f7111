"""Follows a match's steps, and notes for each move that stands what its maker knew."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Event
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games import Game, Options
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.review.judging import JUDGING_SECONDS, Question
from duelhall_server.review.standing import Standing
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
    opponent_is_choosing: bool
    """The opponent had still to choose too."""
    reveals: bool
    """Whether the move may have turned up something hidden, and so have brought luck."""


class _Note(NamedTuple):
    """On one entry."""

    events: list[list[Event]]
    """By seat."""
    decision: Decision | None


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
        self.position: Position | None = None
        self.last_step = 0
        """The one that led to `position`."""
        self.was_dealt = True
        """False for practice that starts from a position."""
        self._options = options
        self._hindsight = hindsight
        self._seconds = min(JUDGING_SECONDS, _SECONDS_FOR_A_MATCH / max(moves, 1))
        self._standing = Standing(self._note_on)
        self._steps = 0

    @property
    def made(self) -> list[Decision]:
        return [note.decision for note in self._standing.notes if note.decision]

    @property
    def questions(self) -> list[Question]:
        return [decision.question for decision in self.made if decision.question]

    def follow(self, entries: Iterable[Entry], position: Position | None) -> None:
        """Take the next step of the replay, with the position after it."""
        for entry in entries:
            self._standing.add(entry)
            if isinstance(entry, Started):
                self.was_dealt = False
            elif isinstance(entry, Moved | TookBack):
                self.last_step = self._steps
        self.position, self._steps = position, self._steps + 1

    def question_for(self, seat: Seat) -> Question | None:
        """What the seat knows after the latest step. None if a sealed match never disclosed all of it."""
        assert self.position
        if self._hindsight and self._hindsight.shown_as(self.position, seat) is None:
            return None
        events = [event for note in self._standing.notes for event in note.events[seat]]
        return Question.at(self.position, self._options, seat, events)

    def _note_on(self, entry: Entry) -> _Note:
        events = [self._told(entry, seat) for seat in SEATS]
        return _Note(events, self._decision(entry) if isinstance(entry, Moved) else None)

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
            opponent_is_choosing=other(seat) in waiting_for,
            reveals=reveals is None or reveals(move.announcements) is not None,
        )

    def _told(self, entry: Entry, seat: Seat) -> list[Event]:
        if self._hindsight:
            return self._hindsight.events(announcements_of(entry), seat, NAMES)
        return events_for(seat, announcements_of(entry), NAMES)
