"""Searches for Dream Duel's ratings and terrains, by evolving the designs that the proxy rates best."""

import argparse
import itertools
import json
import math
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

from duelhall_server.games.dream_duel.cards import CLAIMS_TO_WIN, MAX_CLASHES, RATINGS
from duelhall_server.rivals.dream_duel.ranges import CARDS
from tuning.dream_duel.proxy import SUPPLY, TERRAINS, Array, Balance, estimate


class Face(NamedTuple):
    terrain: str
    ratings: tuple[int, ...]


Design: TypeAlias = tuple[Face, ...]

# What suits each name: its terrains, the most natural first, and the least and most of each rating.
_SUITS = {
    "palace": (("castle", "city"), ((1, 4), (2, 5), (4, 5), (1, 5))),
    "lighthouse": (("coast",), ((1, 4), (4, 5), (1, 3), (1, 5))),
    "quarter": (("city", "market"), ((1, 5), (3, 5), (1, 4), (1, 4))),
    "bazaar": (("market", "city"), ((1, 5), (1, 2), (1, 5), (3, 5))),
    "keeps": (("castle",), ((2, 5), (3, 5), (1, 5), (1, 5))),
    "forum": (("city", "market"), ((4, 5), (1, 3), (2, 5), (1, 5))),
    "harbour": (("coast", "market"), ((2, 5), (1, 2), (1, 4), (3, 5))),
    "gate": (("market", "city", "castle", "coast"), ((1, 5), (1, 5), (1, 5), (1, 5))),
}
# The floors are above the aims, since a search finds the designs that the proxy flatters.
_LEAST_SPARKS = 0.065
_MOST_SPARKS, _LEAST_CALLS, _LEAST_USE, _LEAST_WINS = 0.33, 0.17, 0.55, 0.14
_PARENTS, _CHILDREN = 24, 64
_NEXT_CALLERS: dict[str, Callable[[bool, bool | None], bool]] = {
    "alternate": lambda caller, winner: not caller,
    "loser": lambda caller, winner: not (caller if winner is None else winner),
    "winner": lambda caller, winner: not caller if winner is None else winner,
}


@cache
def _faces(total: int) -> list[tuple[int, ...]]:
    return [each for each in itertools.product(range(1, 6), repeat=len(RATINGS)) if sum(each) == total]


@cache
def _misfit(card: str, face: Face) -> float:
    terrains, bounds = _SUITS[card]
    outside = sum(
        max(least - each, each - most, 0) for each, (least, most) in zip(face.ratings, bounds, strict=True)
    )
    return outside + (0.3 * (face.terrain != terrains[0]) if face.terrain in terrains else 3)


def _named_best(design: Design) -> Design:
    """The same game, with the ratings reordered and the terrains rotated to suit the names."""

    def misfit(each: Design) -> float:
        return sum(map(_misfit, CARDS, each))

    orders = (itemgetter(*order) for order in itertools.permutations(range(len(RATINGS))))
    design = min(
        (tuple(Face(where, order(ratings)) for where, ratings in design) for order in orders), key=misfit
    )
    turns = (dict(zip(TERRAINS, TERRAINS[by:] + TERRAINS[:by], strict=True)) for by in range(len(TERRAINS)))
    return min((tuple(Face(turn[where], ratings) for where, ratings in design) for turn in turns), key=misfit)


def _flaws(design: Design, theme: float) -> float:
    missing = len(TERRAINS) - len({face.terrain for face in design})
    twins = len(design) - len({face.ratings for face in design})
    return 0.05 * (missing + twins) + theme * sum(map(_misfit, CARDS, design))


def _balance(designs: list[Design], hand_size: int) -> Balance:
    ratings = np.array([[face.ratings for face in design] for design in designs])
    terrains = np.array([[TERRAINS.index(face.terrain) for face in design] for design in designs])
    return estimate(ratings, terrains, hand_size)


def _costs(balance: Balance) -> Array:
    """The share of drawn clashes, plus a penalty for each power, card or rating that is of little use."""

    def short(figures: Array, least: float) -> Array:
        total: Array = np.maximum(least - figures, 0).sum(1)
        return total

    costs: Array = (
        balance.draws
        + 1.2 * short(balance.sparks[:, :-1], _LEAST_SPARKS)
        + 0.2 * short(-balance.sparks, -_MOST_SPARKS)
        + 0.1 * short(balance.plays / SUPPLY, _LEAST_USE)
        + 0.2 * short(balance.wins, _LEAST_WINS)
        + 0.3 * short(balance.calls, _LEAST_CALLS)
    )
    return np.nan_to_num(costs, nan=np.inf)


def _mutated(design: Design, faces: list[tuple[int, ...]], rng: Random) -> Design:
    cards = list(design)
    for card in rng.sample(range(len(cards)), rng.choice((1, 1, 1, 2, 2, 3))):
        terrain, ratings = cards[card]
        if (kind := rng.random()) < 0.2:
            terrain = rng.choice([*_SUITS[CARDS[card]][0], rng.choice(TERRAINS)])
        elif kind < 0.7:
            ratings = rng.choice([each for each in faces if sum(map(int.__ne__, each, ratings)) == 2])
        else:
            ratings = min(rng.sample(faces, 4), key=lambda each: _misfit(CARDS[card], Face(terrain, each)))
        cards[card] = Face(terrain, ratings)
    return tuple(cards)


def evolve(
    hand_size: int, total: int, generations: int, theme: float, rng: Random, starts: list[Design]
) -> tuple[float, Design]:
    faces = _faces(total)
    parents = starts or [
        tuple(Face(_SUITS[card][0][0], rng.choice(faces)) for card in CARDS) for _ in range(_CHILDREN)
    ]
    costs: dict[Design, float] = {}
    for _ in range(generations):
        children = []
        for _ in range(_CHILDREN):
            first, second = (parents[int(len(parents) * rng.random() ** 2)] for _ in range(2))
            crossed = tuple(map(rng.choice, zip(first, second, strict=True))) if rng.random() < 0.3 else first
            while (crossed := _named_best(_mutated(crossed, faces, rng))) in costs:
                pass
            children.append(crossed)
        for child, cost in zip(children, _costs(_balance(children, hand_size)), strict=True):
            costs[child] = float(cost) + _flaws(child, theme)
        parents = sorted(costs, key=costs.__getitem__)[:_PARENTS]
    return costs[parents[0]], parents[0]


def under_calling(calling: str, draws: float, callers_edge: float) -> tuple[float, float]:
    """The first caller's score and the share of drawn matches, if every clash had these chances."""

    @cache
    def outcome(first: int, second: int, left: int, is_caller: bool) -> Array:
        if max(first, second) == CLAIMS_TO_WIN or not left:
            return np.array([(np.sign(first - second) + 1) / 2, first == second])
        edge = callers_edge if is_caller else -callers_edge
        results = {True: (1 - draws + edge) / 2, None: draws, False: (1 - draws - edge) / 2}
        expected: Array = np.sum(
            [
                chance
                * outcome(
                    first + (won is True),
                    second + (won is False),
                    left - 1,
                    _NEXT_CALLERS[calling](is_caller, won),
                )
                for won, chance in results.items()
            ],
            axis=0,
        )
        return expected

    score, drawn = outcome(0, 0, MAX_CLASHES, True)
    return score, drawn


def describe(design: Design, hand_size: int) -> None:
    draws, edge, sparks, plays, wins, calls = (each[0] for each in _balance([design], hand_size))
    print(f"  {draws:.1%} of clashes drawn. The caller's edge is {edge:.2f}. Calls: {calls.round(2)}")
    for calling in _NEXT_CALLERS:
        print(
            "  {}: the first caller scores {:.1%}, {:.1%} of matches drawn".format(
                calling, *under_calling(calling, draws, edge)
            )
        )
    for card, (terrain, ratings), *shares in zip(CARDS, design, sparks, plays, wins, strict=True):
        print(
            "  {:10} {:6} {}  {:4.0%} of Sparks {:4.0%} of plays, wins {:.0%}".format(
                card, terrain, ratings, *shares
            ),
            flush=True,
        )


def _with_sum(design: Design, total: int, rng: Random) -> Design:
    """The nearest design whose ratings have this sum."""

    def nearest(ratings: tuple[int, ...]) -> tuple[int, ...]:
        return min(_faces(total), key=lambda each: (math.dist(each, ratings), rng.random()))

    return tuple(Face(terrain, nearest(ratings)) for terrain, ratings in design)


def read(path: Path) -> Design:
    places = json.loads(path.read_text(encoding="utf-8"))["places"]
    return tuple(
        Face(places[card]["terrain"], tuple(places[card][each] for each in RATINGS)) for card in CARDS
    )


def write(design: Design, hand_size: int, path: Path) -> None:
    """In the form of the game's `second_edition.json`."""
    places = {
        card: {"terrain": terrain, **dict(zip(RATINGS, ratings, strict=True))}
        for card, (terrain, ratings) in zip(CARDS, design, strict=True)
    }
    path.write_text(json.dumps({"hand_size": hand_size, "places": places}), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune dream-duel.design", description=__doc__)
    parser.add_argument("--hands", type=int, nargs="+", default=[4, 5, 6], help="the hand sizes to try")
    parser.add_argument("--sums", type=int, nargs="+", default=[11, 12, 13], help="of each card's ratings")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument(
        "--theme", type=float, default=0.004, help="the cost of a point that does not suit a name"
    )
    parser.add_argument("--save", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--start", type=Path, nargs="+", default=[], metavar="FILE", help="designs to go on from"
    )
    asked = parser.parse_args()

    for hand_size, total, seed in itertools.product(asked.hands, asked.sums, asked.seeds):
        starts = [_with_sum(read(path), total, Random(seed)) for path in asked.start]
        cost, design = evolve(hand_size, total, asked.generations, asked.theme, Random(seed), starts)
        print(f"A hand of {hand_size}, ratings that sum to {total}, seed {seed}: cost {cost:.3f}")
        describe(design, hand_size)
        if asked.save:
            write(design, hand_size, asked.save / f"{hand_size}-{total}-{seed}.json")


if __name__ == "__main__":
    main()
