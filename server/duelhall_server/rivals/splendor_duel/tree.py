"""A search tree that grows one position at a time, along the lines that look best to whoever moves."""

from collections.abc import Iterable, Sequence
from math import log, sqrt
from operator import itemgetter
from typing import Protocol, Self, TypeVar

from duelhall_server.rivals.splendor_duel.network import WON, Network
from duelhall_server.rivals.splendor_duel.plans import likely_plans
from duelhall_server.rivals.splendor_duel.position import Position

STEPS_PER_SECOND = 720
"""How many times an ordinary machine grows a tree in a second."""

_CHILDREN = 8
_EXPLORATION = 0.35
# A position's own estimate is averaged with its best child's, since their errors partly cancel.
_OWN_SHARE = 0.6


class Searched(Protocol):
    lead: float
    visits: int


_Searched = TypeVar("_Searched", bound=Searched)


def most_promising(choices: Sequence[_Searched], visits: int, sign: int = 1) -> _Searched:
    """The best for the player of this sign, with an allowance for those that have had few of the visits."""
    allowance = _EXPLORATION * sqrt(log(visits + 1))
    return max(choices, key=lambda each: sign * each.lead + allowance / sqrt(each.visits + 1))


class Node:
    """Every lead in a tree is that of one seat, the searcher's."""

    __slots__ = ("_children", "_estimate", "_is_final", "_position", "lead", "visits")

    def __init__(self, position: Position, lead: float, *, is_final: bool = False) -> None:
        self._position, self.lead, self.visits = position, lead, 0
        self._is_final = is_final or abs(lead) == WON
        self._estimate: float | None = lead
        self._children: list[Node] = []

    @classmethod
    def mid_turn(cls, position: Position, endings: Iterable[Position], network: Network) -> Self:
        """The searcher has still to finish the turn. The network knows only whole turns."""
        node = cls(position, 0)
        node._estimate = None
        node._expand(endings, position.seat, network)
        node.lead = node._children[0].lead
        return node

    def grow(self, seat: int, network: Network) -> None:
        self.visits += 1
        if self._is_final:
            return
        sign = 1 if self._position.seat == seat else -1
        if self._children:
            most_promising(self._children, self.visits, sign).grow(seat, network)
        else:
            self._expand([after for _, after in likely_plans(self._position, network)], seat, network)
        self.lead = sign * max([sign * child.lead for child in self._children])
        if self._estimate is not None:
            self.lead += (self._estimate - self.lead) * _OWN_SHARE / (self.visits + 1)

    def _expand(self, endings: Iterable[Position], seat: int, network: Network) -> None:
        judged = [(ending, network.lead(ending, seat)) for ending in endings]
        judged.sort(key=itemgetter(1), reverse=self._position.seat == seat)
        self._children = [Node(ending, lead) for ending, lead in judged[:_CHILDREN]]
