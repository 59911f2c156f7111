"""How far a player is from buying each card."""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from duelhall_server.games.splendor_duel.components import JEWELS, PRIVILEGES
from duelhall_server.rivals.splendor_duel.gems import FIELD, ONE, Gems

PLACES = {card: place for place, card in enumerate(JEWELS)}
MOST_MISSING = max(sum(jewel["cost"].values()) for jewel in JEWELS.values())
NEAREST = 32
"""The nearness of a card that can be paid for. It is the unit of every measure in `Nearness`."""

# For each kind and each number held, what every card still lacks of that kind, in a byte for each card.
_LACKS = [
    [
        int.from_bytes(bytes(max(jewel["cost"].get(kind, 0) - held, 0) for jewel in JEWELS.values()))
        for held in range(FIELD + 1)
    ]
    for kind in ONE
]
_FARTHEST = 9
_ON_BOARD, _IN_BAG, _ONE_OUT_OF_REACH, _OUT_OF_REACH = _SOURCES = range(4)


@lru_cache(maxsize=20_000)
def shortfalls(held: Gems) -> bytes:
    """At each card's place, how many tokens it costs beyond these. Bonuses count as tokens held."""
    total = 0
    for lacks in _LACKS:
        held, number = divmod(held, FIELD + 1)
        total += lacks[number]
    return total.to_bytes(len(JEWELS))


class Nearness(NamedTuple):
    """Several measures of one distance. The fit decides how much each one counts."""

    is_affordable: int
    is_buyable: int
    """In this turn, with the help of privileges."""
    is_a_take_away: int
    on_board: int
    steep: int
    gentle: int
    by_count_alone: int

    @classmethod
    def of(cls, short: int, source: int, privileges: int) -> "Nearness":
        is_on_board = source == _ON_BOARD
        measures = (
            not short,
            is_on_board and short <= privileges,
            is_on_board and short <= privileges + 2,
            is_on_board * 0.75**short,
            (1, 0.7, 0.35, 0.15)[source] * 0.6**short,
            (1, 0.9, 0.6, 0.35)[source] * 0.8**short,
            0.88**short,
        )
        return cls(*(round(NEAREST * measure) for measure in measures))


NEARNESSES = sorted(
    {Nearness.of(*each) for each in product(range(_FARTHEST + 1), _SOURCES, range(PRIVILEGES + 1))}
)


@cache
def distance_table(gold: int, privileges: int) -> list[list[list[int]]]:
    """Places in `NEARNESSES`, by three shortfalls: of a hand, with the board too, and with the bag too."""
    beyond_gold = [min(max(short - gold, 0), _FARTHEST) for short in range(MOST_MISSING + 1)]
    sources = [
        [min(_IN_BAG + with_bag, _OUT_OF_REACH) if with_board else _ON_BOARD for with_bag in beyond_gold]
        for with_board in beyond_gold
    ]
    table = []
    for short in beyond_gold:
        places = [NEARNESSES.index(Nearness.of(short, source, privileges)) for source in _SOURCES]
        table.append([[places[source] for source in row] for row in sources])
    return table
