"""Matches between bots, saved one to a line so that several measurements can share them."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from duelhall_server.review.decisions import Decisions
from duelhall_server.rivals import Rival, Turn
from duelhall_server.rivals.arena import Contest
from duelhall_server.rivals.evaluation import points_for
from duelhall_server.rivals.turn import THINKING_SECONDS
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.entries import Moved


class Match(NamedTuple):
    game: str
    options: dict[str, str]
    seed: int
    actions: list[str]

    @classmethod
    def of(cls, seed: int, steps: list[Change]) -> Self:
        room = steps[0].room
        actions = [entry.action for step in steps for entry in step.entries if isinstance(entry, Moved)]
        return cls(room.game.id, dict(room.options), seed, actions)

    def play(self, *, then: Rival | None = None, seconds: float = THINKING_SECONDS) -> list[Change]:
        """Its steps. If the actions stop before the end, `then` plays the rest from both seats."""
        actions = iter(self.actions)

        def scripted(turn: Turn) -> str:
            if action := next(actions, None):
                return action
            assert then
            return then(turn)

        contest = Contest(game=self.game, bots=("saved", "saved"), options=self.options, seconds=seconds)
        return contest.match(self.seed, seated=[scripted, scripted])


def decisions_in(steps: list[Change]) -> Decisions:
    room = steps[0].room
    decisions = Decisions(room.game, room.options, moves=len(steps) - 1)
    for step in steps:
        decisions.follow(step.entries, step.room.position)
    return decisions


def points_of_first_seat(steps: list[Change]) -> float:
    outcome = steps[-1].room.outcome
    assert outcome
    return points_for(0, outcome)


def save(path: Path, matches: Iterable[Match]) -> None:
    path.write_text("".join(json.dumps(match._asdict()) + "\n" for match in matches), encoding="utf-8")


def load(path: Path) -> Iterator[Match]:
    return (Match(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines())
