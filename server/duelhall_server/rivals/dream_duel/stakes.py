"""The winning chance after any pair of locks in one clash."""

from operator import getitem, mul
from typing import NamedTuple

from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.rivals.dream_duel.equilibrium import Mix, Table
from duelhall_server.rivals.dream_duel.ranges import Counts, Spread, changed
from duelhall_server.rivals.dream_duel.situation import (
    PLAYS,
    Play,
    Situation,
    action_of,
    results_of,
    winner_of,
)
from duelhall_server.rivals.dream_duel.worth import Context, Model, other_holdings, prices_in

# In this order, a list can be indexed by a result.
_RESULTS = (0, 1, -1)
_DRAW = 0


class _Kept(NamedTuple):
    """The worth of what a kind of play leaves."""

    cards: list[list[float]]
    """For each card, by the number of copies that stay in the hand."""
    means: list[float]
    """For each card, over the seat's range."""
    others: list[float]


class Stakes:
    """For one rating that may be called."""

    def __init__(self, model: Model, situation: Situation, spreads: list[Spread], called: str) -> None:
        self._model, self._situation, self._spreads, self._called = model, situation, spreads, called
        self._kept: dict[tuple[Seat, bool, int, int], _Kept] = {}
        # As if neither player spent a Spark. `_kept_by` takes a player's own off.
        self._after = [
            [situation.after(called, [PLAYS[0]] * 2, winner_of(seat, each)) for each in _RESULTS]
            for seat in SEATS
        ]
        self._races = [[model.race(after, seat) for after in self._after[seat]] for seat in SEATS]
        self._typical = [
            {play: [self._typical_worth(seat, play, each) for each in _RESULTS] for play in side.plays}
            for seat, side in enumerate(situation.sides)
        ]

    def chance(self, seat: Seat, hand: Counts, action: str, opposing: Mix) -> float:
        """The seat's winning chance once it makes this lock."""
        play, results = Play.of_action(action), results_of(self._model.edition, self._called, action)
        rest = changed(hand, play.card, -play.spent)
        worths = [
            sum(map(getitem, self._kept_by(seat, play, each).cards, rest)) + self._others(seat, play, each)
            for each in _RESULTS
        ]
        total = 0.0
        for (theirs, typical), chance, extra in zip(
            self._typical[other(seat)].items(), *opposing, strict=True
        ):
            if chance:
                result = results[theirs]
                advantage = worths[result] - typical[-result] - extra / chance
                total += chance * self._races[seat][result].with_advantage(advantage)
        return total / sum(opposing.chances)

    def extras(self, seat: Seat, play: Play, hands: list[Counts]) -> list[float]:
        """How much more than a typical hand each of these keeps, if the clash is drawn."""
        cards, (card, _, spent) = list(self._kept_by(seat, play, _DRAW).cards), play
        cards[card] = [0.0] * spent + cards[card]
        typical = self._typical[seat][play][_DRAW] - self._others(seat, play, _DRAW)
        return [sum(map(getitem, cards, hand)) - typical for hand in hands]

    def table(self, seat: Seat) -> Table:
        """In units of about one clash, so that a solver can take the same steps in every position."""
        races = self._races[seat]
        unit = (
            max((races[1].chance - races[-1].chance) / 2, *(race.slope(race.chance) for race in races)) or 1
        )
        table = Table([], [])
        for play, worths in self._typical[seat].items():
            results = results_of(
                self._model.edition, self._called, action_of(self._model.edition, self._called, play)
            )
            payoffs, slopes = [], []
            for theirs, typical in self._typical[other(seat)].items():
                race = races[result := results[theirs]]
                chance = race.with_advantage(worths[result] - typical[-result])
                payoffs.append((chance - races[_DRAW].chance) / unit)
                slopes.append(race.slope(chance) / unit)
            table.payoffs.append(payoffs)
            table.slopes.append(slopes)
        return table

    def _typical_worth(self, seat: Seat, play: Play, result: int) -> float:
        """For an average hand of those that can make the play."""
        kept, able = self._kept_by(seat, play, result), self._spreads[seat][play.card][play.spent :]
        own = sum(map(mul, kept.cards[play.card], able)) / (sum(able) or 1)
        return sum(kept.means) - kept.means[play.card] + own + self._others(seat, play, result)

    def _others(self, seat: Seat, play: Play, result: int) -> float:
        mine, theirs = self._situation.sides[seat], self._situation.sides[other(seat)]
        holdings = other_holdings(
            mine.sparks - play.spark,
            mine.lost_after(play, won=result > 0),
            mine.claims + result - theirs.claims,
        )
        worth: float = sum(map(mul, self._kept_by(seat, play, result).others, holdings))
        return worth

    def _kept_by(self, seat: Seat, play: Play, result: int) -> _Kept:
        key = seat, play.spark, play.spent, result
        if key not in self._kept:
            side = self._situation.sides[seat]
            context = Context.of(self._model, self._after[seat][result], seat)
            prices = prices_in(self._model, context._replace(sparks=min(side.sparks - play.spark, 2)))
            deck = sum(side.unseen) - self._model.edition.hand_size
            cards = prices.before_drawing(side.unseen, play.spent / deck)
            means = [sum(map(mul, *each)) for each in zip(cards, self._spreads[seat], strict=True)]
            self._kept[key] = _Kept(cards, means, prices.others)
        return self._kept[key]
