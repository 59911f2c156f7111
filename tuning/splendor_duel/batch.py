"""Many positions as arrays. Self-play on these is several times faster than on the rivals' own positions."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_protocol.views.splendor_duel import Jewel
from duelhall_server.games.splendor_duel.components import (
    COLOURS,
    JEWELS,
    JOKER,
    RESERVE_LIMIT,
    ROYALS,
    TOKENS,
    VICTORY,
)
from duelhall_server.games.splendor_duel.state import State, mover, opponent
from duelhall_server.rivals.splendor_duel.distances import PLACES

Array: TypeAlias = NDArray[Any]
"""Its last axis always has an entry for each position."""

MOVER, OPPONENT = 0, 1
KINDS = list(TOKENS)
PEARL, GOLD, EMPTY = range(len(COLOURS), len(KINDS) + 1)
NO_COLOUR, ANY_COLOUR = len(COLOURS), len(COLOURS) + 1
NO_CARD = len(JEWELS)


def card_table(fact: Callable[[Jewel], object], missing: int = 0, dtype: type = np.int8) -> Array:
    return np.array([*map(fact, JEWELS.values()), missing], dtype)


POINTS = card_table(lambda jewel: jewel["points"])
CROWNS = card_table(lambda jewel: jewel["crowns"])
BONUSES = card_table(lambda jewel: jewel["bonus_count"])
COLOUR = card_table(lambda jewel: [*COLOURS, None, JOKER].index(jewel["bonus"]), NO_COLOUR)


class Batch(NamedTuple):
    """What a player holds has a first axis of two: `MOVER` and `OPPONENT`."""

    tokens: Array
    privileges: Array
    reserve: Array
    bonuses: Array
    colour_points: Array
    points: Array
    crowns: Array
    board: Array
    pyramid: Array
    royals: Array
    seat: Array
    origin: Array
    """Which position of an earlier batch each one came from."""

    @classmethod
    def of(cls, states: Sequence[State]) -> Self:
        fields = zip(*map(_fields_of, states), strict=True)
        arrays = [np.moveaxis(np.array(field, np.int8), 0, -1).copy() for field in fields]
        return cls._make([*arrays, np.arange(len(states))])

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(field, axis=-1) for field in zip(*batches, strict=True)))

    def at(self, places: Array) -> Self:
        """A copy, which may be changed."""
        return type(self)(*(field.take(places, axis=-1) for field in self))

    def where(self, condition: Array) -> Self:
        return self.at(np.flatnonzero(condition))

    @property
    def places(self) -> Array:
        return np.arange(len(self.seat))

    @property
    def stock(self) -> Array:
        """How many tokens of each kind are on the board."""
        return np.stack([(self.board == kind).sum(0, dtype=np.int8) for kind in range(EMPTY)])

    @property
    def cards(self) -> Array:
        """For each player, the pyramid and then the reserve."""
        return np.concatenate([np.stack([self.pyramid] * 2), self.reserve], axis=1)

    @property
    def mover_wins(self) -> Array:
        return is_victory(self.points[MOVER], self.crowns[MOVER], self.colour_points[MOVER].max(0))

    def pass_turn(self, condition: Array) -> None:
        for field in self[: self._fields.index("board")]:
            field[:] = np.where(condition, field[::-1], field)
        self.seat[:] ^= condition


def is_victory(points: Array, crowns: Array, colour: Array) -> Array:
    return (points >= VICTORY["points"]) | (crowns >= VICTORY["crowns"]) | (colour >= VICTORY["colour"])


def _fields_of(state: State) -> list[object]:
    players = mover(state), opponent(state)
    reserves = [[PLACES[each["card"]] for each in player["reserve"]] for player in players]
    return [
        [[player["tokens"][kind] for kind in KINDS] for player in players],
        [player["privileges"] for player in players],
        [reserve + [NO_CARD] * (RESERVE_LIMIT - len(reserve)) for reserve in reserves],
        [[player["bonuses"][colour] for colour in COLOURS] for player in players],
        [[player["colour_points"][colour] for colour in COLOURS] for player in players],
        [player["points"] for player in players],
        [player["crowns"] for player in players],
        [KINDS.index(token) if token else EMPTY for token in state["board"]],
        [PLACES[card] if card else NO_CARD for tier in state["pyramid"] for card in tier["cards"]],
        [royal in state["royals"] for royal in ROYALS],
        state["mover"],
    ]
