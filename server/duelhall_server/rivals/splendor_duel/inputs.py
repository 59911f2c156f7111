"""What the network is told of a position.

Each input has a vector of weights, packed into one integer. An `Encoder` adds up each input's value times its
vector, so the inputs themselves are never listed, and whatever two positions share is added up only once.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import TypeAlias

from duelhall_server.games.splendor_duel.components import (
    COLOURS,
    FACE_UP,
    GOLD,
    PEARL,
    PRIVILEGES,
    RESERVE_LIMIT,
    TOKEN_LIMIT,
    TOKENS,
    VICTORY,
)
from duelhall_server.rivals.splendor_duel.distances import (
    NEARNESSES,
    PLACES,
    Nearness,
    distance_table,
    shortfalls,
)
from duelhall_server.rivals.splendor_duel.estates import Gain, offers_to
from duelhall_server.rivals.splendor_duel.gems import ALL_GEMS, FIELD, ONE, Gems, count
from duelhall_server.rivals.splendor_duel.grid import Grid, full_lines
from duelhall_server.rivals.splendor_duel.position import Estate, Hand, Position

Vector: TypeAlias = int
Vectors: TypeAlias = Mapping[str, Sequence[Vector]]
"""By the name of a group of inputs."""

# A count has an input for each step: "at least 1", "at least 2", and so on up to the number given here.
SIDE_COUNTS = {
    "points": VICTORY["points"] - 1,
    "crowns": VICTORY["crowns"] - 1,
    "best colour's points": VICTORY["colour"] - 1,
    "second colour's points": 6,
    "best colour's bonuses": 5,
    "bonuses": 16,
    "bonuses of a colour": 6,
    **{f"{colour} bonuses": 3 for colour in COLOURS},
    "tokens": TOKEN_LIMIT,
    "gems of a colour": 4,
    "pearls": TOKENS[PEARL],
    "gold": TOKENS[GOLD],
    "privileges": PRIVILEGES,
    "reserve": RESERVE_LIMIT,
}
TRAITS = (*Gain._fields, "reserved", "reserved points and crowns", "reserved wins")
_TABLE_COUNTS = {
    "gems": 16,
    "pearls": TOKENS[PEARL],
    "gold": TOKENS[GOLD],
    "full lines": 6,
    "unseen cards": 3,
}
# A trait has an input for each measure of nearness: the sum over the cards of the trait times that measure.
_SIDE = SIDE_COUNTS | {f"offer: {trait}": len(Nearness._fields) for trait in TRAITS}
LAYOUT = {"mover": _SIDE, "opponent": _SIDE, "table": {"always": 1, **_TABLE_COUNTS}}
"""How many inputs each group has."""

_MOST_COUNTED = 64
_FULL_PYRAMID = sum(FACE_UP.values())
_PEARL = ONE[PEARL]


class Encoder:
    def __init__(self, vectors: Mapping[str, Vectors]) -> None:
        self.mover, self.opponent = SideEncoder(vectors["mover"]), SideEncoder(vectors["opponent"])
        self._always = vectors["table"]["always"][0]
        self._counts = _running_totals(vectors["table"], _TABLE_COUNTS)

    def encode(self, position: Position) -> Vector:
        _, mover, opponent, grid, (pyramid, _), _ = position
        return (
            self.mover.encode(mover, pyramid, grid.stock, opponent.gems)
            + self.opponent.encode(opponent, pyramid, grid.stock, mover.gems)
            + self.encode_table(grid, pyramid)
        )

    def encode_table(self, grid: Grid, pyramid: tuple[str, ...]) -> Vector:
        _, gem_mask, gold_mask, stock = grid
        counts = self._counts
        return (
            self._always
            + counts["gems"][stock % FIELD]
            + counts["pearls"][stock // _PEARL]
            + counts["gold"][gold_mask.bit_count()]
            + counts["full lines"][full_lines(gem_mask)]
            + counts["unseen cards"][_FULL_PYRAMID - len(pyramid)]
        )


class _CardVectors(dict[int, Vector]):
    """One card's vector at each distance, worked out when first asked for."""

    def __init__(self, traits: Sequence[int], trait_vectors: Sequence[Sequence[Vector]]) -> None:
        self._traits, self._trait_vectors = traits, trait_vectors

    def __missing__(self, distance: int) -> Vector:
        self[distance] = vector = _weighted(self._traits, self._trait_vectors[distance])
        return vector


class SideEncoder:
    def __init__(self, vectors: Vectors) -> None:
        self._counts = _running_totals(vectors, SIDE_COUNTS)
        self._trait_vectors = [
            [_weighted(nearness, vectors[f"offer: {trait}"]) for trait in TRAITS] for nearness in NEARNESSES
        ]
        self._cards = lru_cache(maxsize=2_000)(self._encode_cards)
        self._estate = lru_cache(maxsize=2_000)(self._encode_estate)
        self._card = lru_cache(maxsize=5_000)(self._encode_card)
        self._tokens = lru_cache(maxsize=20_000)(self._encode_tokens)
        self._gems = cache(self._encode_gems)

    def encode(self, hand: Hand, pyramid: tuple[str, ...], stock: Gems, opponents_gems: Gems) -> Vector:
        gems, gold, privileges, reserve, estate = hand
        owned, discount, cards = self._cards(estate, reserve, pyramid)
        short, with_board = shortfalls(discount + gems), shortfalls(discount + gems + stock)
        with_bag = shortfalls(discount + ALL_GEMS - opponents_gems)
        distances = distance_table(gold, privileges)
        return sum(
            [vectors[distances[short[at]][with_board[at]][with_bag[at]]] for at, vectors in cards],
            owned + self._tokens(gems, gold, privileges),
        )

    def _encode_cards(
        self, estate: Estate, reserve: tuple[str, ...], pyramid: tuple[str, ...]
    ) -> tuple[Vector, Gems, list[tuple[int, _CardVectors]]]:
        offers, (owned, known) = offers_to(estate), self._estate(estate)
        cards = [
            known.get(card) or known.setdefault(card, (PLACES[card], self._card(offers[card], False)))
            for card in pyramid
        ]
        cards += [(PLACES[card], self._card(offers[card], True)) for card in reserve]
        return owned + self._counts["reserve"][len(reserve)], offers.discount, cards

    def _encode_card(self, gain: Gain, is_reserved: bool) -> _CardVectors:
        reserved = (1, gain.points + gain.crowns, gain.wins) if is_reserved else (0, 0, 0)
        return _CardVectors((*gain, *reserved), self._trait_vectors)

    def _encode_estate(self, estate: Estate) -> tuple[Vector, dict[str, tuple[int, _CardVectors]]]:
        """It comes with a place to keep the vectors of the cards that this estate is offered."""
        counts = self._counts
        *_, (second, _), (best, its_bonuses) = sorted(zip(estate.colour_points, estate.bonuses, strict=True))
        vector = (
            counts["points"][estate.points]
            + counts["crowns"][estate.crowns]
            + counts["best colour's points"][best]
            + counts["second colour's points"][second]
            + counts["best colour's bonuses"][its_bonuses]
            + counts["bonuses"][sum(estate.bonuses)]
        )
        for colour, bonuses in zip(COLOURS, estate.bonuses, strict=True):
            vector += counts["bonuses of a colour"][bonuses] + counts[f"{colour} bonuses"][bonuses]
        return vector, {}

    def _encode_tokens(self, gems: Gems, gold: int, privileges: int) -> Vector:
        counts = self._counts
        return (
            self._gems(gems)
            + counts["tokens"][gems % FIELD + gold]
            + counts["gold"][gold]
            + counts["privileges"][privileges]
        )

    def _encode_gems(self, gems: Gems) -> Vector:
        of_a_colour = self._counts["gems of a colour"]
        pearls = self._counts["pearls"][count(gems, _PEARL)]
        return sum((of_a_colour[count(gems, ONE[colour])] for colour in COLOURS), pearls)


def _weighted(values: Sequence[int], vectors: Sequence[Vector]) -> Vector:
    return sum(map(mul, values, vectors))


def _running_totals(vectors: Vectors, counts: Mapping[str, int]) -> dict[str, list[Vector]]:
    """For each count, the vector of each number. Numbers beyond its last step share that step's."""
    return {
        name: list(accumulate([0, *vectors[name], *[0] * (_MOST_COUNTED - steps)]))
        for name, steps in counts.items()
    }
