"""From a step of a finished match to the start of a practice match, by what one seat knew there."""

import secrets
from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import Any

from duelhall_protocol.codecs import pack
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.events.practice import practice_cause
from duelhall_protocol.seats import VIEWERS, Seat, other
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.games.registry import find_game
from duelhall_server.review.decisions import NAMES
from duelhall_server.review.judging import Question
from duelhall_server.review.standing import Standing
from duelhall_server.rivals.evaluation import evaluation_of
from duelhall_server.rooms.entries import Entry, Started, announcements_of
from duelhall_server.rooms.hindsight import Hindsight
from duelhall_server.rooms.practice import started


class StartFinder:
    """Follows a match up to the step that practice starts from."""

    def __init__(self, game: Game[Any], options: Options, seat: Seat, hindsight: Hindsight | None) -> None:
        """Raises `Refusal` if the game has no evaluation."""
        evaluation_of(game)
        self._game, self._options, self._seat, self._hindsight = game, options, seat, hindsight
        self._standing = Standing(self._retold)
        self._position: Position | None = None

    def follow(self, entries: Iterable[Entry], position: Position | None) -> None:
        """Take the next step of the replay, with the position after it."""
        for entry in entries:
            self._standing.add(entry)
        self._position = position

    def question(self) -> Question:
        """What to `redeal`. Raises `Refusal` if the seat cannot play from the latest step."""
        position, seat, hindsight = self._position, self._seat, self._hindsight
        if position is None or seat not in self._waiting_for(position):
            raise Refusal(ErrorCode.ILLEGAL_ACTION, "That player has no move to make in that position.")
        if hindsight and hindsight.shown_as(position, seat) is None:
            raise Refusal(
                ErrorCode.NO_REVIEW, "That player held a card there that this sealed match never disclosed."
            )
        history = chain.from_iterable(self._standing.notes)
        return Question.at(position, self._options, seat, events_for(seat, history, NAMES))

    def entry(self, state: bytes) -> Started:
        """For the state that `redeal` gave."""
        assert self._position
        opponent, told = other(self._seat), self._standing.notes
        waiting_for = Position.unpack(self._game, state).waiting_for
        if self._seat not in waiting_for:
            raise ValueError("The state that was dealt anew gives the seat no move.")
        # The opponent's secret choice has been left unmade, so the history must not tell of it.
        is_unmade = opponent in waiting_for and opponent not in self._waiting_for(self._position)
        if is_unmade and self._standing.last_mover == opponent:
            told = told[:-1]
        return started(state, list(chain.from_iterable(told)), self._seat)

    def _waiting_for(self, position: Position) -> list[Seat]:
        return self._hindsight.waiting_for(position) if self._hindsight else position.waiting_for

    def _retold(self, entry: Entry) -> list[Announcement]:
        """The opponent's cards are dealt anew, so the rival is told only what a spectator was."""
        seat, hindsight = self._seat, self._hindsight
        announcements = [each for each in announcements_of(entry) if not practice_cause(each.event)]
        heard_as = hindsight.heard_as(announcements, seat) if hindsight else seat
        was_told = {seat: heard_as, other(seat): None, None: None}
        retold = (
            Announcement([viewer for viewer in VIEWERS if was_told[viewer] in audience], event)
            for audience, event in announcements
        )
        return [each for each in retold if each.audience]


def check_step(step: int, length: int) -> None:
    """`length` is that of a finished match's replay, in whose last step nobody has a move."""
    if not 0 <= step < length:
        raise Refusal(ErrorCode.BAD_MESSAGE, f"That match has steps 0 to {length - 1}, and no step {step}.")
    if step == length - 1:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over in that position. Choose an earlier one.")


def not_over() -> Refusal:
    return Refusal(ErrorCode.NOT_OVER, "That match is not over, so nobody can play from its positions yet.")


def redeal(question: Question) -> bytes:
    """A packed state. It may run in a worker process."""
    turn = question.turn(Random(secrets.randbits(256)))
    return pack(evaluation_of(find_game(question.game)).redeal(turn))
