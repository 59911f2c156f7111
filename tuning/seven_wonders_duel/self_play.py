"""Matches of the network against itself, looking one move ahead, as rows of features to learn from."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.games.seven_wonders_duel.components import BATCH_SIZE, WONDERS
from duelhall_server.rivals.seven_wonders_duel.encoder import Encoder
from duelhall_server.rivals.seven_wonders_duel.masks import BIT, TOKENS, bits_in, mask_of
from duelhall_server.rivals.seven_wonders_duel.network import Network, chance_of, result
from duelhall_server.rivals.seven_wonders_duel.notation import position_of
from duelhall_server.rivals.seven_wonders_duel.position import (
    LAYOUT,
    MID_MOVE,
    OVER,
    PENDING,
    SEAT,
    Deal,
    Position,
    moves,
    play,
    reveal,
)
from duelhall_server.rivals.seven_wonders_duel.rotation import TOKENS_DRAWN

MOST_FEATURES = 368
"""For one seat. Each takes a byte."""

# A search also asks about the positions after bad moves, so some must be played.
_RANDOM_SHARE = 0.04
_NOISE = 0.06


class Playout(NamedTuple):
    """One match, with a row for each position between turns. Chances are those of seat 0."""

    features: NDArray[np.uint8]
    """By position, seat and feature."""
    left: list[int]
    regrets: list[float]
    """How much more the best move from each position was worth than the one played."""
    result: float


class _Column(dict[str, int]):
    """Gives each feature a byte of its own, so that the encoder's sum spells out the amounts."""

    def __init__(self, columns: dict[str, int], seat: int) -> None:
        self._columns, self._offset = columns, seat * MOST_FEATURES

    def __missing__(self, name: str) -> int:
        column = self._columns.setdefault(name, len(self._columns))
        if column >= MOST_FEATURES:
            raise SystemExit(f"There are over {MOST_FEATURES} features. Raise MOST_FEATURES.")
        self[name] = 1 << 8 * (self._offset + column)
        return self[name]


class SelfPlay:
    def __init__(self) -> None:
        self.columns = {"points": 0}
        """Each feature is given the next column when it first comes up."""
        self._encoder = Encoder([_Column(self.columns, seat) for seat in (0, 1)])

    def row(self, position: Position) -> bytes:
        return self._encoder.encode(position).to_bytes(2 * MOST_FEATURES, "little")

    def match(self, network: Network, seed: int) -> Playout:
        rng = Random(seed)
        position, deal = _opening(rng)
        rows, left, regrets = [], [], list[float]()
        while not position[PENDING] & OVER:
            if not position[PENDING] & MID_MOVE:
                rows.append(self.row(position))
                left.append(position[LAYOUT].left_in_match)
                regrets.append(0)
            position = reveal(position, deal)
            seat, children = position[SEAT], [play(position, move) for move in moves(position)]
            values = [_value(network, child, seat, rng) for child in children]
            chosen = _choose(values, rng)
            regrets[-1] += (chance_of(max(values)) - chance_of(values[chosen])) * (-1 if seat else 1)
            position = children[chosen]
        won = round(chance_of(result(position)), 1)
        features = np.frombuffer(b"".join(rows), np.uint8).reshape(-1, 2, MOST_FEATURES)
        return Playout(features, left, regrets, 1 - won if position[SEAT] else won)


def _opening(rng: Random) -> tuple[Position, Deal]:
    """The wonders are shared out at random, so that the worth of every hand is learnt."""
    state, _ = GAME.setup({"draft": "rulebook"}, SeededShuffle(rng.randbytes(32)))
    wonders = rng.sample(list(WONDERS), 2 * BATCH_SIZE)
    for seat, city in enumerate(state["cities"]):
        city["wonders"] = wonders[seat::2]
    cards = {age: [BIT[card] for card in deck] for age, deck in enumerate(state["decks"], 1)}
    return position_of(state), Deal(cards, mask_of(state["box"][:TOKENS_DRAWN]))


def _value(network: Network, position: Position, seat: int, rng: Random) -> float:
    if position[PENDING] & MID_MOVE:
        # The real draw would tell the builder of the Great Library what it is going to get.
        position = reveal(position, Deal({}, _guessed_draw(position, rng)))
        return max(_value(network, play(position, move), seat, rng) for move in moves(position))
    value = network.log_odds(position)
    return value if position[SEAT] == seat else -value


def _guessed_draw(position: Position, rng: Random) -> int:
    _, own, other, _, _, _, _, tokens, _, _ = position
    return sum(rng.sample(list(bits_in(TOKENS & ~(own | other | tokens))), TOKENS_DRAWN))


def _choose(values: list[float], rng: Random) -> int:
    if rng.random() < _RANDOM_SHARE:
        return rng.randrange(len(values))
    noisy = [value + _NOISE * rng.expovariate(1) for value in values]
    return noisy.index(max(noisy))
