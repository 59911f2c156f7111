"""How both players should play one clash, with whichever hand they hold."""

from collections.abc import Sequence
from functools import cached_property
from math import exp
from operator import mul
from typing import NamedTuple, Self, TypeAlias

from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.rivals.dream_duel.equilibrium import LEAST_WEIGHT, Holders, Liking, Mix, Player, solve
from duelhall_server.rivals.dream_duel.ranges import Counts, Range, dealt, normalized, spread_of, thinned
from duelhall_server.rivals.dream_duel.situation import Play, Situation, action_of, range_after
from duelhall_server.rivals.dream_duel.stakes import Stakes
from duelhall_server.rivals.dream_duel.worth import Model

Choices: TypeAlias = dict[tuple[str, Play], float]
"""A hand's chance of each call and play."""

# Any hand may have made a move that the plan does not make, since the opponent need not follow it.
_ODD_MOVE = 0.002


class Effort(NamedTuple):
    rounds: int = 32
    hands: int = 300
    """The solver is given a sample of the hands that are less likely than one in so many."""


class _Strategy(NamedTuple):
    likings: dict[str, list[Liking]]
    mixes: list[dict[str, Mix]]
    """After each round of solving."""


class Plan:
    """It is made from public facts alone, so it holds no secret and suits either seat."""

    def __init__(self, model: Model, situation: Situation, ranges: Sequence[Range], effort: Effort) -> None:
        self.model, self.situation, self.ranges, self.effort = model, situation, ranges, effort

    @classmethod
    def with_random_hands(cls, model: Model, situation: Situation, effort: Effort | None = None) -> Self:
        ranges = [dealt(side.unseen, model.edition.hand_size) for side in situation.sides]
        return cls(model, situation, ranges, effort or Effort())

    def after(self, called: str, plays: Sequence[Play], winner: Seat | None) -> "Plan":
        situation = self.situation.after(called, plays, winner)
        ranges = [
            range_after(self._having_played(seat, called, plays[seat]), plays[seat], situation.sides[seat])
            for seat in SEATS
        ]
        return Plan(self.model, situation, ranges, self.effort)

    @cached_property
    def stakes(self) -> dict[str, Stakes]:
        spreads = [spread_of(hands.items()) for hands in self.ranges]
        return {
            called: Stakes(self.model, self.situation, spreads, called) for called in self.situation.calls
        }

    @property
    def is_decided(self) -> bool:
        """Whether the match is over, or one player leads by more than the clashes that are left."""
        return self.model.race(self.situation, 0).leverage == 0

    def choices(self, seat: Seat, hands: list[Counts], called: str | None) -> list[Choices]:
        """For each of these hands. Once a call is made, only the plays under it are given."""
        log_weights: list[Choices] = [{} for _ in hands]
        for call in [called] if called else self.situation.calls:
            likings, plays = self._strategies[seat].likings[call], self.situation.sides[seat].plays
            for play, liking, holders in zip(plays, likings, self._holders(seat, hands, call), strict=True):
                for index, extra in zip(*holders, strict=True):
                    log_weights[index][call, play] = liking.log_weight(extra)
        return [_softmax(each) for each in log_weights]

    def mix(self, seat: Seat, called: str, rounds_ago: int = 0) -> Mix:
        """The caller's chances add up to the chance of the call."""
        return self._strategies[seat].mixes[-1 - rounds_ago][called]

    def locks(self, seat: Seat, hand: Counts, called: str) -> list[str]:
        plays = (play for play in self.situation.sides[seat].plays if hand[play.card] >= play.spent)
        return [action_of(self.model.edition, called, play) for play in plays]

    def best_chance(self, seat: Seat, hand: Counts) -> float:
        """This hand's winning chance before the call, if it makes the best reply to the opponent's plan."""
        mixes = [self.mix(other(seat), called) for called in self.stakes]
        best = [
            max(stakes.chance(seat, hand, lock, mix) for lock in self.locks(seat, hand, called))
            for (called, stakes), mix in zip(self.stakes.items(), mixes, strict=True)
        ]
        if seat == self.situation.caller:
            return max(best)
        calls = [sum(mix.chances) for mix in mixes]
        return sum(map(mul, calls, best)) / sum(calls)

    def _having_played(self, seat: Seat, called: str, play: Play) -> Range:
        hands = [hand for hand in self.ranges[seat] if hand[play.card] >= play.spent]
        choices = self.choices(seat, hands, None if seat == self.situation.caller else called)
        return {
            hand: self.ranges[seat][hand] * (each[called, play] + _ODD_MOVE)
            for hand, each in zip(hands, choices, strict=True)
        }

    def _holders(self, seat: Seat, hands: Sequence[Counts], called: str) -> list[Holders]:
        holders = []
        for play in self.situation.sides[seat].plays:
            card, _, spent = play
            indexes = [index for index, hand in enumerate(hands) if hand[card] >= spent]
            holders.append(
                Holders(indexes, self.stakes[called].extras(seat, play, [hands[each] for each in indexes]))
            )
        return holders

    def _player(self, seat: Seat, calls: list[str]) -> Player:
        hands, chances = zip(*thinned(self.ranges[seat], 1 / self.effort.hands), strict=True)
        holders = [self._holders(seat, hands, called) for called in calls]
        return Player(chances, holders, [self.stakes[called].table(seat) for called in calls])

    @cached_property
    def _strategies(self) -> dict[Seat, _Strategy]:
        seat, calls = self.situation.caller, self.situation.calls
        caller, answerers = (
            self._player(seat, calls),
            [self._player(other(seat), [called]) for called in calls],
        )
        rounds = solve(caller, answerers, self.effort.rounds)
        likings = caller.likings, [answerer.likings[0] for answerer in answerers]
        return {
            each: _Strategy(
                dict(zip(calls, likings[role], strict=True)),
                [dict(zip(calls, mixes[role], strict=True)) for mixes in rounds],
            )
            for role, each in enumerate((seat, other(seat)))
        }


def _softmax(log_weights: Choices) -> Choices:
    top = max(log_weights.values())
    return normalized({choice: exp(each - top) + LEAST_WEIGHT for choice, each in log_weights.items()})
