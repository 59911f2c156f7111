"""The network's inputs for a whole batch. A test holds them equal to those of the rivals' `Encoder`."""

from collections.abc import Callable
from typing import cast

import numpy as np

from duelhall_server.games.splendor_duel.board import LINES, LONGEST_LINE
from duelhall_server.games.splendor_duel.components import (
    COLOURS,
    PRIVILEGES,
    ROYAL_AT_CROWNS,
    TOKENS,
)
from duelhall_server.rivals.splendor_duel.distances import NEARNESSES, distance_table
from duelhall_server.rivals.splendor_duel.estates import LEAST_ROYAL_POINTS, NEAR_VICTORY
from duelhall_server.rivals.splendor_duel.gems import ALL_GEMS, FIELD, ONE, lacking, pack
from duelhall_server.rivals.splendor_duel.inputs import LAYOUT, SIDE_COUNTS, TRAITS
from tuning.splendor_duel.batch import (
    ANY_COLOUR,
    BONUSES,
    COLOUR,
    CROWNS,
    GOLD,
    MOVER,
    NO_CARD,
    OPPONENT,
    PEARL,
    POINTS,
    Array,
    Batch,
    card_table,
    is_victory,
)

INPUTS = [
    (part, name, step)
    for part, groups in LAYOUT.items()
    for name, size in groups.items()
    for step in range(size)
]

# Its arithmetic works on arrays as it does on integers.
_lacking = cast(Callable[[Array, Array], Array], lacking)
_ONES = np.array(list(ONE.values()), np.int32)[:, None]
_COSTS = card_table(lambda jewel: pack(jewel["cost"]), dtype=np.int32)
_EXTRA_TURN = card_table(lambda jewel: jewel["ability"] == "extra_turn")
_OTHER_ABILITY = card_table(lambda jewel: jewel["ability"] not in (None, "extra_turn"))
_PEARLS = card_table(lambda jewel: "pearl" in jewel["cost"])
_FULL_LINES = np.array([line for line in LINES if len(line) == LONGEST_LINE])
_DISTANCES = np.array(
    [[distance_table(gold, held) for held in range(PRIVILEGES + 1)] for gold in range(TOKENS["gold"] + 1)]
)
_NEARNESSES = np.array(NEARNESSES, np.int16).T.copy()


def inputs_of(batch: Batch) -> Array:
    """A row for each of `INPUTS`."""
    cards, stock, counts = batch.cards.astype(np.intp), batch.stock, _side_counts(batch)
    needs = _lacking(_COSTS.take(cards), _packed(batch.bonuses))
    traits = traits_of(batch, cards, _size(needs).astype(np.int8))
    offers = np.einsum(
        "tscn,mscn->stmn",
        np.stack([traits[name] for name in TRAITS], dtype=np.int16),
        _nearness(batch, needs, stock),
    )
    steps = [_steps(counts[name], size) for name, size in SIDE_COUNTS.items()]
    table = _table_counts(batch, stock)
    rows = [
        *(each for side in (MOVER, OPPONENT) for each in (*(group[side] for group in steps), *offers[side])),
        *(table[name] > np.arange(size, dtype=np.int8)[:, None] for name, size in LAYOUT["table"].items()),
    ]
    return np.concatenate(rows, dtype=np.int16)


def traits_of(batch: Batch, cards: Array, prices: Array) -> dict[str, Array]:
    """Those of `estates.Gain`, for each player and each of the player's cards."""
    points, crowns, bonuses = POINTS.take(cards), CROWNS.take(cards), BONUSES.take(cards)
    old_points, old_crowns, best = batch.points[:, None], batch.crowns[:, None], batch.colour_points.max(1)
    colours = COLOUR.take(cards)
    old_colour = (colours == ANY_COLOUR) * best[:, None]
    for colour in range(len(COLOURS)):
        old_colour += (colours == colour) * batch.colour_points[:, colour, None]
    new_crowns, new_colour = old_crowns + crowns, old_colour + points
    royal = np.logical_or(*(_passes(due, old_crowns, new_crowns) for due in ROYAL_AT_CROWNS))
    new_points = old_points + points + royal * np.int8(LEAST_ROYAL_POINTS)
    is_card = cards != NO_CARD
    wins = is_victory(new_points, new_crowns, new_colour) & is_card
    reserved = is_card.copy()
    reserved[:, : len(batch.pyramid)] = False
    return {
        "card": is_card,
        "points": points,
        "crowns": crowns,
        "bonuses": bonuses,
        "extra_turn": _EXTRA_TURN.take(cards),
        "other_ability": _OTHER_ABILITY.take(cards),
        "price": prices,
        "pearls": _PEARLS.take(cards),
        "wins": wins,
        "nears_victory": _passes(NEAR_VICTORY["points"], old_points, new_points)
        | _passes(NEAR_VICTORY["crowns"], old_crowns, new_crowns)
        | _passes(NEAR_VICTORY["colour"], old_colour, new_colour),
        "earns_royal": royal,
        "points_by_stage": points * (old_points // 4),
        "crowns_by_stage": crowns * (old_crowns // 2),
        "colour_points_by_stage": points * (old_colour // 2),
        "early_bonuses": bonuses * np.maximum(3 - batch.bonuses.sum(1, np.int8, keepdims=True) // 4, 0),
        "reserved": reserved,
        "reserved points and crowns": reserved * (points + crowns),
        "reserved wins": reserved & wins,
    }


def _nearness(batch: Batch, needs: Array, stock: Array) -> Array:
    gems, shape = _packed(batch.tokens[:, :GOLD]), _DISTANCES.shape
    index = (batch.tokens[:, GOLD] * shape[1] + batch.privileges).astype(np.int32)[:, None]
    for held in (gems, gems + _packed(stock[None, :GOLD]), ALL_GEMS - gems[::-1]):
        index = index * shape[-1] + _size(_lacking(needs, held))
    nearness: Array = _NEARNESSES.take(_DISTANCES.take(index), axis=1)
    return nearness


def _side_counts(batch: Batch) -> dict[str, Array]:
    ranked = np.sort(batch.colour_points.astype(np.int16) * (FIELD + 1) + batch.bonuses, axis=1)
    colour_points, bonuses = np.divmod(ranked[:, -2:], FIELD + 1)
    return {
        "points": batch.points,
        "crowns": batch.crowns,
        "best colour's points": colour_points[:, 1],
        "second colour's points": colour_points[:, 0],
        "best colour's bonuses": bonuses[:, 1],
        "bonuses": batch.bonuses.sum(1, np.int8),
        "bonuses of a colour": batch.bonuses,
        **{f"{colour} bonuses": batch.bonuses[:, place] for place, colour in enumerate(COLOURS)},
        "tokens": batch.tokens.sum(1, np.int8),
        "gems of a colour": batch.tokens[:, :PEARL],
        "pearls": batch.tokens[:, PEARL],
        "gold": batch.tokens[:, GOLD],
        "privileges": batch.privileges,
        "reserve": (batch.reserve != NO_CARD).sum(1, np.int8),
    }


def _table_counts(batch: Batch, stock: Array) -> dict[str, Array]:
    return {
        "always": np.ones_like(batch.seat),
        "gems": stock[:GOLD].sum(0, np.int8),
        "pearls": stock[PEARL],
        "gold": stock[GOLD],
        "full lines": (batch.board < GOLD)[_FULL_LINES].all(1).sum(0, np.int8),
        "unseen cards": (batch.pyramid == NO_CARD).sum(0, np.int8),
    }


def _steps(counts: Array, size: int) -> Array:
    """Where each player has a count for each colour, the colours' steps are added up."""
    steps: Array = counts[..., None, :] > np.arange(size, dtype=np.int8)[:, None]
    return steps.sum(1, np.int8) if counts.ndim == 3 else steps


def _passes(mark: int, old: Array, new: Array) -> Array:
    return (old < mark) & (new >= mark)


def _packed(counts: Array) -> Array:
    packed: Array = (counts * _ONES[: counts.shape[1]]).sum(1, np.int32, keepdims=True)
    return packed


def _size(gems: Array) -> Array:
    # numpy divides many times faster than it takes a remainder.
    sizes: Array = gems - gems // FIELD * FIELD
    return sizes
