"""Judges one move. It runs in a worker process, which is sent what the mover knew and nothing else."""

import math
import statistics
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from duelhall_protocol.codecs import MSGPACK
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.events.practice import without_hints
from duelhall_protocol.seats import Seat
from duelhall_server.games import Game, Options
from duelhall_server.games.position import Position
from duelhall_server.games.registry import find_game
from duelhall_server.rivals import Turn
from duelhall_server.rivals.evaluation import Chances, evaluation_of

JUDGING_SECONDS = 0.25
_STANDARD_ERRORS = 2


class Question(NamedTuple):
    """A seat's turn to choose. With no `played` it asks only for the best action."""

    game: str
    options: Options
    seat: Seat
    packed_view: bytes
    actions: Sequence[str]
    events: Sequence[Mapping[str, Any]]
    played: str | None = None
    seconds: float = JUDGING_SECONDS

    @classmethod
    def at(
        cls, position: Position, options: Options, seat: Seat, events: Sequence[Mapping[str, Any]]
    ) -> Self:
        view, events = MSGPACK.encode(position.view(seat)), without_hints(events)
        return cls(position.game.id, dict(options), seat, view, position.actions[seat], tuple(events))

    def turn(self, rng: Random) -> Turn:
        """It has no deadline, so a slow machine takes longer and gives the same answer."""
        return Turn(
            seat=self.seat,
            view=MSGPACK.decode(self.packed_view),
            actions=self.actions,
            events=self.events,
            options=self.options,
            catalogue=find_game(self.game).catalogue_for(self.options),
            rng=rng,
            seconds=self.seconds,
        )


class Judgement(NamedTuple):
    best: str
    chance: float
    loss: float
    noise: float


def judge(question: Question) -> Judgement:
    # The dice are seeded from what the mover knew, so the same position always gets the same answer.
    return judge_with(question, Random(f"review {question.seat} {len(question.events)}"))


def judge_with(question: Question, rng: Random) -> Judgement:
    chances = evaluation_of(find_game(question.game)).chances(question.turn(rng), question.played)
    return compare(chances, question.played)


def compare(chances: Chances, played: str | None) -> Judgement:
    means = {action: statistics.fmean(estimates) for action, estimates in chances.items()}
    best = max(means, key=lambda action: (means[action], action == played))
    losses = [better - made for better, made in zip(chances[best], chances[played or best], strict=True)]
    error = statistics.stdev(losses) / math.sqrt(len(losses)) if len(losses) > 1 else 0.0
    loss = means[best] - means[played or best]
    return Judgement(best, as_chance(means[best]), as_chance(loss), as_chance(_STANDARD_ERRORS * error))


def failed(game: Game[Any], error: BaseException) -> Refusal:
    """It names only the fault's type, since the message may name a player's cards."""
    return Refusal(ErrorCode.NO_REVIEW, f"The evaluation of {game.title} failed ({type(error).__name__}).")


def as_chance(estimate: float) -> float:
    """Rounding keeps the last bits of a machine's arithmetic out of the answer."""
    return round(min(max(estimate, 0.0), 1.0), 4)
