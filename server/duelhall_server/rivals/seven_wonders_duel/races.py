"""The features of a city's place in the races for science and arms."""

import math
from functools import cache, lru_cache

from duelhall_server.games.seven_wonders_duel.components import CAPITAL_LEAD, LAST_AGE, SYMBOLS_TO_WIN
from duelhall_server.rivals.seven_wonders_duel.features import Features
from duelhall_server.rivals.seven_wonders_duel.masks import (
    AGE,
    CARDS,
    COLOUR,
    LIBRARY,
    MAUSOLEUM,
    NAME,
    SCIENCE,
    STRATEGY,
    SYMBOLS,
    TOKENS,
    UNBUILT,
    UNBUILT_SHIFT,
    bearers,
    bits_in,
    unbuilt,
)
from duelhall_server.rivals.seven_wonders_duel.position import BONUS_SHIELDS, SHIELDS, count_symbols
from duelhall_server.rivals.seven_wonders_duel.scoring import military_points

GREEN, RED, LAW = COLOUR["green"], COLOUR["red"], SCIENCE & TOKENS
UNBUILT_MAUSOLEUM, _UNBUILT_LIBRARY = unbuilt(MAUSOLEUM), unbuilt(LIBRARY)
BEARS_ON_SCIENCE = SCIENCE | _UNBUILT_LIBRARY | UNBUILT_MAUSOLEUM
BEARS_ON_ARMS = STRATEGY | unbuilt(bearers("shields"))

# Chances are told to the evaluation in this many parts.
_PARTS = 16
# Rough chances of getting a card, in tenths. The fitted weights decide how much they matter.
_FACE_UP_CHANCE, _UNSEEN_CHANCE, _REVIVED_CHANCE, _LAW_CHANCE = 5, 3, 8, 5
_NEAR_SYMBOLS, _NEAR_SPACES = 3, 7


def of_science(
    own: int, face_up: int, hidden: int, tokens: int, revivable: int, is_law_boxed: bool
) -> Features:
    """`face_up` and `hidden` hold the green cards that may still be taken."""
    chances, pairs = [], pairing_cards(own & SCIENCE) if tokens else 0
    for symbol in SYMBOLS:
        if not own & symbol and symbol != LAW:
            chances.append(
                _chance_of_any(
                    (face_up & symbol).bit_count(),
                    (hidden & symbol).bit_count(),
                    _REVIVED_CHANCE if revivable & symbol else 0,
                )
            )
    pairs_face_up, pairs_hidden = (pairs & face_up).bit_count(), (pairs & hidden).bit_count()
    pair = _chance_of_any(pairs_face_up, pairs_hidden, _REVIVED_CHANCE if pairs & revivable else 0)
    if tokens & LAW:
        chances.append(pair or (_UNSEEN_CHANCE if hidden & AGE[LAST_AGE] else 0))
    elif is_law_boxed and own & _UNBUILT_LIBRARY:
        chances.append(_LAW_CHANCE)

    yield "pairs face up", pairs_face_up
    yield "pairs hidden", pairs_hidden
    if pairs & revivable:
        yield "pair to revive", 1
    if pair:
        for token in bits_in(tokens):
            yield f"hope of {NAME[token]}", pair

    needed = SYMBOLS_TO_WIN - count_symbols(own & SCIENCE)
    yield f"needs {needed} symbols", 1
    possible = tuple(sorted(filter(None, chances)))
    if len(possible) >= needed:
        chance = _at_least(needed, possible)
        yield "chance of six symbols", round(_PARTS * chance)
        yield "faint chance of six symbols", round(_PARTS * math.sqrt(chance))
        if needed <= _NEAR_SYMBOLS:
            yield f"needs {needed} symbols with {min(len(possible) - needed, 2)} to spare", 1


@cache
def pairing_cards(science: int) -> int:
    return sum(symbol & ~science for symbol in SYMBOLS if science & symbol) & CARDS


def wins_by_science(own: int, tokens: int, revivable: int) -> int:
    """The cards and the wonder whose building would win."""
    if count_symbols(own & SCIENCE) < SYMBOLS_TO_WIN - 1:
        return 0
    cards = GREEN & ~own if tokens & LAW else GREEN & ~own & ~pairing_cards(own & SCIENCE)
    return cards | MAUSOLEUM if cards & revivable else cards


@cache
def _chance_of_any(face_up: int, hidden: int, otherwise: int) -> int:
    missed = (
        (1 - _FACE_UP_CHANCE / 10) ** face_up * (1 - _UNSEEN_CHANCE / 10) ** hidden * (1 - otherwise / 10)
    )
    return round(10 * (1 - missed))


@cache
def _at_least(needed: int, tenths: tuple[int, ...]) -> float:
    if needed <= 0 or not tenths:
        return float(needed <= 0)
    chance, rest = tenths[0] / 10, tenths[1:]
    return chance * _at_least(needed - 1, rest) + (1 - chance) * _at_least(needed, rest)


def of_arms(own: int, lead: int, face_up: int, hidden: int, age: int) -> Features:
    yield "points", military_points(lead)
    if lead > 0:
        yield f"leads by {lead}", 1
        yield "lead", lead
    bonus = BONUS_SHIELDS if own & STRATEGY else 0
    wonders = _shields((own & UNBUILT) << UNBUILT_SHIFT, 0)
    in_sight = wonders + _shields(face_up, bonus)
    in_this_age = in_sight + _shields(hidden & AGE[age], bonus)
    in_all = in_sight + _shields(hidden, bonus)
    if bonus:
        yield "red cards for strategy", (face_up | hidden).bit_count()

    needed = CAPITAL_LEAD - lead
    for name, shields in (("in sight", in_sight), ("in this age", in_this_age), ("in all", in_all)):
        if shields >= needed:
            yield f"shields to spare {name}", round(_PARTS * (1 - needed / (shields + 1)) ** 2)
            if needed <= _NEAR_SPACES:
                yield f"needs {needed} shields {name}", 1


def wins_by_arms(own: int, lead: int) -> int:
    """The cards and the unbuilt wonders whose building would win."""
    needed, bonus = CAPITAL_LEAD - lead, BONUS_SHIELDS if own & STRATEGY else 0
    return _with_shields(RED, needed - bonus) | _with_shields((own & UNBUILT) << UNBUILT_SHIFT, needed)


@lru_cache(maxsize=4096)
def _shields(items: int, bonus: int) -> int:
    return sum(SHIELDS[item] + bonus for item in bits_in(items))


@cache
def _with_shields(items: int, least: int) -> int:
    return sum(item for item in bits_in(items) if SHIELDS[item] >= least)
