"""What a player's hand, Sparks and call are worth as a clash begins, counted in clashes won.

The worth is a sum over holdings, such as a second Sister Keeps. Each holding's own worth is a sum over
conditions, such as having a Spark late in the match. `scripts/tune dream-duel.fit` fits the weights.
"""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from duelhall_protocol.seats import Seat, other
from duelhall_server.games.dream_duel.cards import RATINGS, SPARKS
from duelhall_server.games.dream_duel.editions import EDITIONS, Edition
from duelhall_server.rivals.dream_duel.race import Race, race
from duelhall_server.rivals.dream_duel.ranges import CARDS, MOST_COPIES, Spread
from duelhall_server.rivals.dream_duel.situation import Situation

# The clashes still expected at each stage. In between, the two nearest stages share the weight.
_LAST, _LATE, _EARLY = 1, 3, 8
CONDITIONS = [
    *(
        f"{stage}{fact}"
        for stage in ("last", "late", "early")
        for fact in ("", ", a Spark", ", two Sparks", ", they have a Spark")
    ),
    "calling",
    *(f"{rating} barred" for rating in RATINGS),
]
HOLDINGS = [
    *(f"{copy} {card}" for card in CARDS for copy in ("first", "second", "further")),
    "anything",
    "three Sparks",
    "a Lost card to replay",
    "the lead",
]


@dataclass(frozen=True, eq=False)
class Model:
    edition: Edition
    draw_chance: float
    weights: list[list[float]]
    """For each of `HOLDINGS`, one for each of `CONDITIONS`."""

    def race(self, situation: Situation, seat: Seat) -> Race:
        mine, theirs = situation.sides[seat], situation.sides[other(seat)]
        return race(mine.claims, theirs.claims, situation.left, self.draw_chance)


@cache
def model_of(edition: str) -> Model:
    fitted = json.loads(files(__package__).joinpath(f"weights-{edition}.json").read_text(encoding="utf-8"))
    return Model(EDITIONS[edition], fitted["draw_chance"], [fitted["weights"][name] for name in HOLDINGS])


class Context(NamedTuple):
    """All that the conditions depend on."""

    clashes: float
    sparks: int
    they_have_a_spark: bool
    is_calling: bool
    barred: str | None

    @classmethod
    def of(cls, model: Model, situation: Situation, seat: Seat) -> "Context":
        mine, theirs = situation.sides[seat], situation.sides[other(seat)]
        clashes = model.race(situation, seat).clashes
        return cls(
            clashes, min(mine.sparks, 2), theirs.sparks > 0, situation.caller == seat, situation.barred
        )

    def conditions(self) -> list[float]:
        last = max(_LATE - self.clashes, 0) / (_LATE - _LAST)
        early = min(max(self.clashes - _LATE, 0) / (_EARLY - _LATE), 1)
        facts = (True, self.sparks >= 1, self.sparks >= 2, self.they_have_a_spark)
        return [
            *(stage * fact for stage in (last, 1 - last - early, early) for fact in facts),
            self.is_calling,
            *(rating == self.barred for rating in RATINGS),
        ]


def card_holdings(spread: Spread) -> list[float]:
    """The first of `HOLDINGS`, on average."""
    return [
        amount
        for chances in spread
        for amount in (sum(chances[1:]), sum(chances[2:]), sum(map(mul, chances[3:], range(1, MOST_COPIES))))
    ]


def other_holdings(sparks: int, lost: int, lead: int) -> list[float]:
    """The last of `HOLDINGS`."""
    return [1, sparks == SPARKS, lost > 0, lead / 2]


class Prices(NamedTuple):
    cards: list[list[float]]
    """For each card, the worth of holding each number of copies."""
    others: list[float]

    def before_drawing(self, unseen: tuple[int, ...], draws: float) -> list[list[float]]:
        """Like `cards`, for a hand that has yet to draw. `draws` is the chance of each card in the deck."""
        return [
            [
                worth + draws * (copies - held) * (worths[held + 1] - worth) if held < copies else worth
                for held, worth in enumerate(worths)
            ]
            for worths, copies in zip(self.cards, unseen, strict=True)
        ]


@lru_cache(maxsize=2000)
def prices_in(model: Model, context: Context) -> Prices:
    conditions = context.conditions()
    prices = [sum(map(mul, row, conditions)) for row in model.weights]
    cards = []
    for card in range(len(CARDS)):
        first, second, further = prices[3 * card : 3 * card + 3]
        cards.append([0, first, *(first + second + further * more for more in range(MOST_COPIES - 1))])
    return Prices(cards, prices[3 * len(CARDS) :])
