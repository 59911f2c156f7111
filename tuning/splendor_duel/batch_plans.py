"""A shortlist of whole turns for each position of a batch, much as `plans.likely_plans` makes for one.

A test holds the positions that they lead to against the referee's.
"""

from itertools import combinations_with_replacement, permutations

import numpy as np

from duelhall_server.games.splendor_duel.board import LINES, LONGEST_LINE, concedes_privilege
from duelhall_server.games.splendor_duel.components import (
    ABILITIES,
    JEWELS,
    PRIVILEGES,
    ROYAL_AT_CROWNS,
    ROYALS,
    SPIRAL,
    TOKEN_LIMIT,
    TOKENS,
)
from duelhall_server.rivals.splendor_duel.plans import (
    LIKELY_TAKES,
    LIKELY_TAKES_AFTER_PREPARING,
    THIN_BOARD_GEMS,
)
from tuning.splendor_duel.batch import (
    ANY_COLOUR,
    BONUSES,
    COLOUR,
    CROWNS,
    EMPTY,
    GOLD,
    KINDS,
    MOVER,
    NO_CARD,
    NO_COLOUR,
    OPPONENT,
    PEARL,
    POINTS,
    Array,
    Batch,
    card_table,
)
from tuning.splendor_duel.batch_inputs import traits_of

_IDLE_REPLENISH_SHARE = 0.25

_ABILITIES = [None, *ABILITIES]
_ABILITY = card_table(lambda jewel: _ABILITIES.index(jewel["ability"]))
_ROYAL_ABILITY = np.array([_ABILITIES.index(royal["ability"]) for royal in ROYALS.values()])
_ROYAL_POINTS = np.array([royal["points"] for royal in ROYALS.values()])
_COSTS = np.array(
    [[*(jewel["cost"].get(kind, 0) for jewel in JEWELS.values()), 0] for kind in KINDS[:GOLD]], np.int8
)
_TOTALS = np.array(list(TOKENS.values()), np.int8)[:, None]
_TOKEN_KINDS = np.repeat(np.arange(EMPTY, dtype=np.int8), _TOTALS[:, 0])
_TOKEN_NUMBERS = np.concatenate([np.arange(total) for total in TOKENS.values()])[:, None]
_RIM_FIRST = np.array(SPIRAL[::-1])

# A short line repeats its last cell. A haul is a handful that some line could give.
_LINE_CELLS = np.array([(*line, line[-1], line[-1])[:LONGEST_LINE] for line in LINES])
_LINE_LENGTHS = np.array([len(line) for line in LINES])[:, None]
_HAULS = [
    each for size in range(1, LONGEST_LINE + 1) for each in combinations_with_replacement(range(GOLD), size)
]
_HAUL_COUNTS = np.array([[haul.count(kind) for haul in _HAULS] for kind in range(EMPTY)], np.int8)
_CONCEDES = np.array([concedes_privilege([KINDS[kind] for kind in haul]) for haul in _HAULS])
_HAUL_OF = np.full((LONGEST_LINE + 1, *[EMPTY + 1] * LONGEST_LINE), len(_HAULS))
for _number, _haul in enumerate(_HAULS):
    for _order in permutations(_haul):
        _HAUL_OF[len(_haul), *(*_order, _order[-1], _order[-1])[:LONGEST_LINE]] = _number


class Planner:
    """The small choices of a turn follow a rough worth for each token, and some dice for variety."""

    def __init__(self, start: Batch, rng: np.random.Generator) -> None:
        self._start, self._rng = start._replace(origin=start.places), rng
        self._cards = start.cards.astype(np.intp)
        discounts = np.pad(start.bonuses, ((0, 0), (0, 1), (0, 0))).swapaxes(0, 1)[:, :, None]
        needs = np.maximum(_COSTS[:, self._cards] - discounts, 0)
        missing = np.maximum(needs - start.tokens[:, :GOLD].swapaxes(0, 1)[:, :, None], 0)
        self._needs, self._missing = needs[:, MOVER], missing[:, MOVER]
        traits = traits_of(start, self._cards, needs.sum(0, np.int8))
        races = traits["points_by_stage"] + traits["crowns_by_stage"] + traits["colour_points_by_stage"]
        gains = traits["points"] + traits["crowns"] + traits["early_bonuses"] + races / np.float32(3)
        short = np.maximum(missing.sum(0, np.int8) - start.tokens[:, GOLD, None], 0)
        self._prospects = (gains + traits["card"] + 30 * traits["wins"]) * np.float32(0.6) ** short
        # The worth of one more token, by its kind and by how many of that kind are held.
        shares = self._prospects[MOVER] / (self._prospects[MOVER].sum(0) + 1e-6)
        rungs = [((self._needs > held) * shares).sum(1) for held in range(_TOTALS.max() + LONGEST_LINE)]
        self._worths = np.stack(rungs, axis=1) + rng.uniform(0.2, 0.3, (GOLD, 1, len(start.seat)))
        self._worths[PEARL] += 0.2

    def plans(self) -> Batch:
        """Each has its start as its `origin`, and every start has at least one."""
        start, stock = self._start, self._start.stock
        gems = stock[:GOLD].sum(0)
        richer = start.where((start.privileges[MOVER] > 0) & (gems > 1))
        self._spend_privilege(richer, richer.places, richer.stock[:GOLD] > 0)
        has_bag = (_TOTALS - stock - start.tokens.sum(0)).any(0)
        is_tried = (gems <= THIN_BOARD_GEMS) | (self._rng.random(len(gems)) < _IDLE_REPLENISH_SHARE)
        full = self._replenished(start.where(has_bag & is_tried))
        return Batch.joined(
            [
                self._purchases(stock),
                self._takes(start, LIKELY_TAKES),
                self._takes(Batch.joined([richer, full]), LIKELY_TAKES_AFTER_PREPARING),
                self._reserves(Batch.joined([start, full.where(stock[GOLD, full.origin] == 0)])),
            ]
        )

    def _takes(self, before: Batch, limit: int) -> Batch:
        lines = np.full((len(_HAULS) + 1, len(before.seat)), -1)
        hauls = _HAUL_OF[_LINE_LENGTHS, *before.board[_LINE_CELLS.T]]
        lines[hauls, before.places] = np.arange(len(LINES))[:, None]
        appeals = -0.3 * _CONCEDES[:, None] - 100 * (lines[:-1] < 0)
        for taken in range(LONGEST_LINE):
            appeals += (taken < _HAUL_COUNTS[:GOLD].T) @ self._worth(before, before.places, taken)
        best = np.argpartition(-appeals, limit, axis=0)[:limit]
        ranks, places = np.nonzero(lines[best, before.places] >= 0)
        after, haul = before.at(places), best[ranks, places]
        after.board[_LINE_CELLS[lines[haul, places]].T, after.places] = EMPTY
        after.tokens[MOVER] += _HAUL_COUNTS[:, haul]
        _gain_privilege(after, OPPONENT, _CONCEDES[haul])
        return self._ended(after)

    def _reserves(self, before: Batch) -> Batch:
        """The mover's best prospect, the opponent's, and any other card."""
        before = before.where((before.board == GOLD).any(0) & (before.reserve[MOVER] == NO_CARD).any(0))
        best = self._prospects[:, : len(before.pyramid), before.origin].argmax(1)
        chosen = np.zeros(before.pyramid.shape, bool)
        chosen[best, before.places] = True
        chosen[self._rng.integers(len(chosen), size=len(before.seat)), before.places] = True
        slots, places = np.nonzero(chosen & (before.pyramid != NO_CARD))
        after = before.at(places)
        # `NO_CARD` is the highest number, so this finds a free place in the reserve.
        free = after.reserve[MOVER].argmax(0)
        after.reserve[MOVER, free, after.places] = after.pyramid[slots, after.places]
        after.pyramid[slots, after.places] = NO_CARD
        _pick_up(after, after.places, np.full(len(places), GOLD))
        return self._ended(after)

    def _purchases(self, stock: Array) -> Batch:
        start, cards = self._start, self._cards[MOVER]
        gold = start.tokens[MOVER, GOLD]
        short = self._missing.sum(0, np.int8) - gold
        slots, places = np.nonzero(
            (cards != NO_CARD)
            & (short <= start.privileges[MOVER])
            & (np.maximum(self._missing - stock[:GOLD, None], 0).sum(0, np.int8) <= gold)
            & ((COLOUR[cards] != ANY_COLOUR) | start.bonuses[MOVER].any(0))
        )
        after, needs, card = start.at(places), self._needs[:, slots, places], cards[slots, places]
        for spent in range(PRIVILEGES):
            at = np.flatnonzero(short[slots, places] > spent)
            self._spend_privilege(
                after, at, ((needs > after.tokens[MOVER, :GOLD]) & (after.stock[:GOLD] > 0))[:, at]
            )
        paid = np.minimum(needs, after.tokens[MOVER, :GOLD])
        after.tokens[MOVER, :GOLD] -= paid
        after.tokens[MOVER, GOLD] -= (needs - paid).sum(0, np.int8)
        after.pyramid[after.pyramid == card] = after.reserve[after.reserve == card] = NO_CARD
        earns_royal = _add_card(after, card)
        plain, crowned = after.where(~earns_royal), after.where(earns_royal)
        royals, places = np.nonzero(crowned.royals)
        crowned = crowned.at(places)
        crowned.royals[royals, crowned.places] = False
        crowned.points[MOVER] += _ROYAL_POINTS[royals]
        # No card has both crowns and an ability, and no royal matches a colour.
        abilities = np.concatenate([_ABILITY[card[~earns_royal]], _ROYAL_ABILITY[royals]])
        return self._after_abilities(Batch.joined([plain, crowned]), abilities, COLOUR[card[~earns_royal]])

    def _after_abilities(self, after: Batch, abilities: Array, colours: Array) -> Batch:
        has = {name: abilities == number for number, name in enumerate(_ABILITIES)}
        _gain_privilege(after, MOVER, has["take_privilege"])
        at = np.flatnonzero(has["take_matching"])
        at = at[after.stock[colours[at], at] > 0]
        _pick_up(after, at, colours[at])
        at = np.flatnonzero(has["steal"] & after.tokens[OPPONENT, :GOLD].any(0))
        loot = (self._worth(after, at) * (after.tokens[OPPONENT, :GOLD][:, at] > 0)).argmax(0)
        after.tokens[MOVER, loot, at] += 1
        after.tokens[OPPONENT, loot, at] -= 1
        return self._ended(after, keeps_turn=has["extra_turn"] | after.mover_wins)

    def _replenished(self, after: Batch) -> Batch:
        in_bag = (_TOTALS - after.stock - after.tokens.sum(0))[_TOKEN_KINDS] > _TOKEN_NUMBERS
        drawn = _TOKEN_KINDS[np.argsort(self._rng.random(in_bag.shape) - in_bag, axis=0)]
        spiral = after.board[SPIRAL]
        gaps = (spiral == EMPTY).cumsum(0)
        is_filled = (spiral == EMPTY) & (gaps <= in_bag.sum(0))
        after.board[SPIRAL] = np.where(is_filled, drawn[gaps - 1, after.places], spiral)
        _gain_privilege(after, OPPONENT, np.ones(len(after.seat), bool))
        return after

    def _spend_privilege(self, batch: Batch, at: Array, among: Array) -> None:
        _pick_up(batch, at, (self._worth(batch, at) * among).argmax(0))
        batch.privileges[MOVER, at] -= 1

    def _ended(self, after: Batch, keeps_turn: Array | None = None) -> Batch:
        while len(at := np.flatnonzero(after.tokens[MOVER].sum(0, np.int8) > TOKEN_LIMIT)):
            worths = np.where(after.tokens[MOVER, :GOLD][:, at], self._worth(after, at, -1), np.inf)
            after.tokens[MOVER, worths.argmin(0), at] -= 1
        after.pass_turn(np.ones(len(after.seat), bool) if keeps_turn is None else ~keeps_turn)
        return after

    def _worth(self, batch: Batch, at: Array, extra: int = 0) -> Array:
        """Of one more token of each kind, if the mover held `extra` more of that kind."""
        held = batch.tokens[MOVER, :GOLD][:, at] + extra
        worths: Array = self._worths[np.arange(GOLD)[:, None], held, batch.origin[at]]
        return worths


def _add_card(batch: Batch, card: Array) -> Array:
    """Return whether it earns a royal."""
    best = np.where(batch.bonuses[MOVER], batch.colour_points[MOVER], -1).argmax(0)
    colour = np.where(COLOUR[card] == ANY_COLOUR, best, COLOUR[card])
    at = np.flatnonzero(colour != NO_COLOUR)
    batch.bonuses[MOVER, colour[at], at] += BONUSES[card[at]]
    batch.colour_points[MOVER, colour[at], at] += POINTS[card[at]]
    batch.points[MOVER] += POINTS[card]
    royals = np.digitize(batch.crowns[MOVER], ROYAL_AT_CROWNS)
    batch.crowns[MOVER] += CROWNS[card]
    earns_royal: Array = np.digitize(batch.crowns[MOVER], ROYAL_AT_CROWNS) > royals
    return earns_royal


def _pick_up(batch: Batch, at: Array, kinds: Array) -> None:
    batch.board[_RIM_FIRST[(batch.board[_RIM_FIRST][:, at] == kinds).argmax(0)], at] = EMPTY
    batch.tokens[MOVER, kinds, at] += 1


def _gain_privilege(batch: Batch, side: int, condition: Array) -> None:
    gains = condition & (batch.privileges[side] < PRIVILEGES)
    batch.privileges[1 - side] -= gains & (batch.privileges.sum(0) == PRIVILEGES)
    batch.privileges[side] += gains
