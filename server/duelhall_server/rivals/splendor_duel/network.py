"""How good a position is, without looking ahead: a neural network with one small hidden layer.

Its output is a lead: the log-odds that a player wins. The even units count for the mover, and the odd ones
against.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import copysign, exp
from typing import TypeAlias

from duelhall_server.rivals.packed_layer import PackedLayer
from duelhall_server.rivals.splendor_duel.distances import PLACES, shortfalls
from duelhall_server.rivals.splendor_duel.estates import offers_to
from duelhall_server.rivals.splendor_duel.inputs import Encoder, Vector
from duelhall_server.rivals.splendor_duel.position import Hand, Position

Weights: TypeAlias = Mapping[str, Mapping[str, Sequence[Sequence[int]]]]
"""Laid out as `inputs.LAYOUT`, with a weight for each unit at each input."""

UNITS = 24
SCALE = 1 << 18
"""The weight that adds 1 to a lead."""
WON = 12.0
"""The lead that stands for certainty."""
DECISIVE = 6.0
"""Beyond this lead a match is all but decided, and the fit learns little of what is better."""
WEIGHTS_FILE = "weights.json"

_SHARE_BEYOND_DECISIVE = 0.1
_LAYER = PackedLayer(units=UNITS, bits=29)


class Network(Encoder):
    def __init__(self, weights: Weights) -> None:
        super().__init__(
            {
                part: {name: [_LAYER.pack(each) for each in group] for name, group in groups.items()}
                for part, groups in weights.items()
            }
        )

    def lead(self, position: Position, seat: int) -> float:
        if position.mover.estate.wins:
            lead = WON
        elif abs(lead := movers_lead(self.encode(position))) > DECISIVE:
            leader = position.mover if lead > 0 else position.opponent
            beyond = _SHARE_BEYOND_DECISIVE * (abs(lead) - DECISIVE)
            beyond += readiness_to_win(leader, position.cards.pyramid)
            lead = copysign(min(DECISIVE + beyond, WON - 1), lead)
        return lead if seat == position.seat else -lead


def movers_lead(vector: Vector) -> float:
    return _LAYER.output(vector) / SCALE


def readiness_to_win(hand: Hand, pyramid: tuple[str, ...]) -> float:
    """It is added to a decisive lead, so that the leader finishes the match and the other player resists."""
    offers = offers_to(hand.estate)
    shorts = shortfalls(offers.discount + hand.gems)
    missing = [shorts[PLACES[card]] - hand.gold for card in pyramid + hand.reserve if offers[card].wins]
    return 1 / (1 + max(min(missing), 0)) if missing else 0


def chance_of(lead: float) -> float:
    return 1 / (1 + exp(-lead))


@cache
def fitted_network() -> Network:
    """`scripts/tune splendor-duel` writes its weights."""
    return Network(json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8")))
