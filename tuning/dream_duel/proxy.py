"""A fast estimate of how a design of Dream Duel plays, for many designs at once.

It solves one typical clash of an endless match. A card costs what holding it is worth, a Spark costs
whatever makes three of them last a match, and cards that are seldom played pile up in hands.
It flatters some designs by as much as five points of drawn clashes, so real rivals must confirm its figures.
"""

import itertools
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_protocol.views.dream_duel import Lock, Place
from duelhall_server.games.dream_duel.cards import BEATS, DECK, PLACES, RATINGS
from duelhall_server.games.dream_duel.clash import resolve_clash
from duelhall_server.rivals.dream_duel.ranges import CARDS
from duelhall_server.rivals.dream_duel.situation import LOST, PLAYS, Side

Array: TypeAlias = NDArray[Any]
_Kind: TypeAlias = tuple[str, bool, int, int]
TERRAINS = list(BEATS)
SUPPLY = np.array([place["copies"] for place in PLACES.values()]) / len(DECK)

# An option is a play, with how many copies of its card the hand holds. More than these count as these.
_MOST_HELD = [3 if PLACES[card]["power"] == "twin" else 2 for card in CARDS]
_OPTIONS = [
    (play, held)
    for play in PLAYS
    for held in (range(play.spent, _MOST_HELD[play.card] + 1) if play.spent else [0])
]
_CARD, _SPARK, _SPENT = np.array([play for play, _ in _OPTIONS]).T
_HELD = np.array([held for _, held in _OPTIONS])
_OF_CARD = np.eye(len(CARDS), dtype=np.float32)[_CARD]
_PLAY = np.array([PLAYS.index(play) for play, _ in _OPTIONS])
_LOST_FROM_HAND = np.flatnonzero((CARDS.index(LOST) == _CARD) & (_SPENT == 1))
_VEILED = np.array([play.spark and PLACES[CARDS[play.card]]["power"] == "veiled" for play, _ in _OPTIONS])
_HANDS, _ROUNDS = 256, 45
# The numbers from here on were set to match real self-play of the first edition and two other designs.
_TEMPERATURE, _STEP = 0.08, 0.12
# How much of a hand's worth is left after one clash, given that the match may end.
_DISCOUNT = 0.8
_SPARKS_A_CLASH = 0.31
# A hand has no Spark, is saving its Sparks, or has no reason to save them. Each pays this share of the price.
_SPARK_PRICES, _SPARK_SHARES = (np.inf, 1, 0.5), (0.2, 0.55, 0.25)
# The share of the sampled hands with a Lost card to replay, and how many clashes one waits in the discard.
_CAN_REPLAY, _WAITING = 0.25, 1.1
# A real player often needs only a draw, which an endless match does not show.
_VEILED_BONUS = 0.025
_PILING_UP = 1.6


class Balance(NamedTuple):
    """Each has a row for each design."""

    draws: Array
    callers_edge: Array
    """The caller's wins less their losses, for each clash."""
    sparks: Array
    """Each card's share of the Sparks."""
    plays: Array
    wins: Array
    """The share of each card's clashes that it wins."""
    calls: Array


def estimate(ratings: Array, terrains: Array, hand_size: int) -> Balance:
    """`ratings` is by design, card and rating, and `terrains` by design and card."""
    results = _results(ratings, terrains)
    hands, replays, has, fit = _sample_hands(hand_size)
    designs = len(ratings)
    payoffs = np.zeros((2, designs, len(RATINGS), len(_OPTIONS)), np.float32)
    worths = np.zeros((designs, len(CARDS), 5), np.float32)
    lingering = np.zeros((designs, len(CARDS)), np.float32)
    can_replay = np.full((designs, 1), _CAN_REPLAY, np.float32)
    price = np.full((designs, 1, 1), 0.4, np.float32)
    barred = np.full((designs, len(RATINGS), 1), 1 / len(RATINGS), np.float32)
    allowed = 1 - np.eye(len(RATINGS), dtype=np.float32)
    mixes, latest = np.zeros_like(payoffs), np.zeros_like(payoffs)
    for number in range(_ROUNDS):
        odds = can_replay / (1 - can_replay) * (1 - _CAN_REPLAY) / _CAN_REPLAY
        chances = np.exp(lingering @ hands.T + np.log(odds) * replays)[:, None]
        chances /= chances.sum(-1, keepdims=True)
        weights = np.exp((payoffs + _STEP * (latest - payoffs) - _costs(worths)[:, None]) / _TEMPERATURE)
        weights = np.concatenate(
            [
                weights * np.exp(-_SPARK * price * share / _TEMPERATURE, dtype=np.float32)
                for share in _SPARK_PRICES[1:]
            ],
            -1,
        )
        totals = (weights.reshape(-1, len(has)) @ has).reshape(2, designs, len(RATINGS), -1)
        calling = allowed @ totals[0]
        shares = np.stack([allowed @ (barred * chances / calling), chances / totals[1]])
        played = weights * (shares.reshape(-1, _HANDS) @ has.T).reshape(weights.shape)
        played = played.reshape(*payoffs.shape[:-1], len(_SPARK_PRICES) - 1, -1).sum(-2)
        calls = played[0].sum(-1, keepdims=True)
        played[0] /= calls + 1e-9
        mixes += (played - mixes) * max(1 / (number + 1), 0.15)
        latest = (results @ played[::-1, ..., None])[..., 0]
        payoffs += _STEP * (latest - payoffs)

        barred += 0.3 * (calls - barred)
        usage = (played * calls).sum((0, 2)) / 2
        price += 0.25 * (usage @ _SPARK - _SPARKS_A_CLASH)[:, None, None]
        losing = 1 - ((results[:, :, _LOST_FROM_HAND[0]] > 0) * played[::-1]).sum(-1, keepdims=True)
        discarded = (played[..., _LOST_FROM_HAND] * losing * calls).sum((0, 2, 3)) / 2
        waiting = _WAITING * (discarded - usage @ (_SPENT == 0))
        can_replay += 0.2 * (waiting.clip(0.02, 0.6)[:, None] - can_replay)
        spent = (usage * _SPENT) @ _OF_CARD
        lingering += 0.2 * (_PILING_UP * np.log(SUPPLY / (spent + 0.02)) - lingering)
        values = _TEMPERATURE / 2 * (barred * np.log(calling) + calls * np.log(totals[1])).sum(1)
        gains = (values @ fit).reshape(designs, len(CARDS), -1)
        worths += 0.3 * (_by_copies(gains) - (1 - _DISCOUNT) * worths)

    usage = (mixes * barred).sum((0, 2)) / 2
    won = (mixes * barred * ((results > 0) @ mixes[::-1, ..., None])[..., 0]).sum((0, 2)) / 2
    meetings = (barred * mixes[0])[..., None] * mixes[1][..., None, :]
    sparks, plays = (usage * _SPARK) @ _OF_CARD, usage @ _OF_CARD
    return Balance(
        draws=(meetings * (results == 0)).sum((1, 2, 3)),
        callers_edge=(meetings * results).sum((1, 2, 3)),
        sparks=sparks / sparks.sum(1, keepdims=True),
        plays=plays,
        wins=won @ _OF_CARD / (plays + 1e-9),
        calls=barred[..., 0],
    )


def _by_copies(gains: Array) -> Array:
    """From the worth of a first and a second copy, to that of holding none to four."""
    first, both = gains[..., 0], gains.sum(-1)
    return np.stack([0 * first, first, both, both, both], -1)


def _costs(worths: Array) -> Array:
    """What each option takes from the worth of the next clash's hand, once it has drawn."""
    drawing = np.diff(worths, axis=-1, append=worths[..., -1:]) * (SUPPLY[:, None] * (1 - np.arange(5) / 4))
    with_a_draw = worths + drawing
    fresh = (drawing[..., 0] + drawing[..., 1]).sum(1, keepdims=True) / 2
    lost = with_a_draw[:, _CARD, _HELD] - with_a_draw[:, _CARD, _HELD - _SPENT]
    costs: Array = (_DISCOUNT * (lost - (_SPENT - 1) * fresh) - _VEILED_BONUS * _VEILED).astype(np.float32)
    return costs


@cache
def _sample_hands(size: int) -> tuple[Array, Array, Array, Array]:
    """The hands, which can replay, their options at each price of a Spark, and a least-squares fit."""
    rng = np.random.default_rng(0)
    deck = [CARDS.index(card) for card in DECK]
    hands = np.array(
        [np.bincount(rng.choice(deck, size, replace=False), minlength=len(CARDS)) for _ in range(_HANDS)]
    )
    kinds = rng.choice(len(_SPARK_PRICES), _HANDS, p=_SPARK_SHARES)
    sides = [Side(sparks=int(kind > 0), lost=int(rng.random() < _CAN_REPLAY)) for kind in kinds]
    held_options = [
        {(play, min(hand[play.card], _MOST_HELD[play.card]) if play.spent else 0) for play in side.plays}
        for hand, side in zip(hands, sides, strict=True)
    ]
    has = [
        [max(kind, 1) == priced and option in held for held, kind in zip(held_options, kinds, strict=True)]
        for priced in (1, 2)
        for option in _OPTIONS
    ]
    held = np.stack([hands >= 1, hands >= 2], -1).reshape(_HANDS, -1)
    features = np.column_stack([held, np.eye(len(_SPARK_PRICES))[kinds]])
    fit = np.linalg.solve(features.T @ features + np.eye(features.shape[1]), features.T)[: held.shape[1]].T
    replays = np.array([side.lost for side in sides], np.float32)
    return hands.astype(np.float32), replays, np.array(has, np.float32), fit.astype(np.float32)


def _results(ratings: Array, terrains: Array) -> Array:
    """By design, rating, option and opposing option."""
    printed = ratings.transpose(0, 2, 1) - 1
    others = np.stack([np.delete(printed, each, 1).max(1) for each in range(len(RATINGS))], 1)
    cards = np.array([play.card for play in PLAYS])
    kinds = (np.arange(len(PLAYS)) * 5 + printed[..., cards]) * 5 + others[..., cards]
    apart = (terrains[:, cards, None] - terrains[:, None, cards]) % len(TERRAINS)
    results = _rules()[kinds[..., :, None], kinds[..., None, :], apart[:, None]]
    by_option: Array = results[..., _PLAY, :][..., _PLAY].astype(np.float32)
    return by_option


@cache
def _rules() -> Array:
    """The real rules' result for any two plays, by their rating, best other rating and terrains."""
    called, spare = RATINGS[:2]
    # Only Distorted looks at another rating, so the other kinds share their results.
    kinds = [
        (CARDS[card], spark, rating, other if spark and PLACES[CARDS[card]]["power"] == "distorted" else 1)
        for (card, spark, _), rating, other in itertools.product(PLAYS, range(1, 6), range(1, 6))
    ]

    @cache
    def results(mine: _Kind, theirs: _Kind) -> list[int]:
        locks: list[Lock] = [
            {"card": card, "spark": spark, "rating": spare, "from_discard": False}
            for card, spark, _, _ in (mine, theirs)
        ]
        winners = []
        for terrain in TERRAINS:
            places: dict[str, Place] = {
                card: {**PLACES[card], "terrain": where, "ratings": {called: rating, spare: other}}
                for (card, _, rating, other), where in ((mine, terrain), (theirs, TERRAINS[0]))
            }
            winners.append(resolve_clash(places, 0, called, locks)["winner"])
        return [0 if winner is None else 1 - 2 * winner for winner in winners]

    return np.array([[results(mine, theirs) for theirs in kinds] for mine in kinds], np.int8)
