"""How release 0.1's strong rival plays each hand, worked out with that release's own code."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, TypeAlias

from duelhall_protocol.seats import Seat, other
from duelhall_server.games.dream_duel.cards import MAX_CLASHES
from duelhall_server.games.dream_duel.editions import EDITIONS, FIRST
from duelhall_server.rivals import Turn
from duelhall_server.rivals.dream_duel.beliefs import History
from duelhall_server.rivals.dream_duel.plan import Choices
from duelhall_server.rivals.dream_duel.ranges import CARDS, Counts, changed, normalized
from duelhall_server.rivals.dream_duel.situation import LOST, Play, Situation, action_of
from tuning.release import released_rival

Policy: TypeAlias = Callable[[list[Counts], str | None], list[Choices]]
"""Like `Plan.choices`, for one seat."""

# Its guesses at our hand are random, and it mixes a little, so a lock that is nearly its best is likely too.
_DOUBT = 0.008
_GUESSES = 100


def released_policy(history: History, situation: Situation, seat: Seat) -> Policy:
    """It makes the best reply to what standard would lock with the hands that it guesses we hold."""
    released_rival("dream-duel", "strong")
    search: Any = import_module("released_server.rivals.dream_duel.search")
    turn, side = _turn(history, situation, seat), situation.sides[seat]
    guesses = Counter(search.likely_holdings(turn, _GUESSES))

    @cache
    def outlook(called: str) -> tuple[Any, Counter[str], Counter[str]]:
        """Its stakes, how often it expects each lock of ours, and the total worth that we keep with each."""
        stakes, locks, kept = search._Stakes(turn, called), Counter[str](), Counter[str]()
        for holding, count in guesses.items():
            lock = search.best_lock(holding, called, stakes.spark_price)[1]
            locks[lock] += count
            kept[lock] += count * search.worth_kept(
                holding, lock, called, stakes._they_call_next, stakes._is_late
            )
        return stakes, locks, kept

    @cache
    def line(called: str, play: Play) -> tuple[float, float]:
        """The play's payoff is the first number, plus the second times the worth that it keeps."""
        stakes, locks, kept = outlook(called)
        mine, base, rate = action_of(EDITIONS[FIRST], called, play), 0.0, 0.0
        for lock, count in locks.items():
            now, slope = stakes._after[search.result(called, mine, lock)]
            base, rate = base + now * count - slope * kept[lock], rate + slope * count
        return base / _GUESSES, rate / _GUESSES

    @cache
    def worth(called: str, rest: Counts, sparks: int, can_replay: bool) -> float:
        # It knows the worth of a hand only after a lock, so a Gate is added and locked.
        cards = [card for card, held in zip(CARDS, rest, strict=True) for _ in range(held)]
        holding, stakes = search.Holding((*cards, "gate"), sparks, can_replay), outlook(called)[0]
        return float(
            search.worth_kept(holding, "lock gate", called, not stakes._they_call_next, stakes._is_late)
        )

    @cache
    def policy(hand: Counts, called: str | None) -> Choices:
        weights = {}
        for call in [called] if called else situation.calls:
            for play in (play for play in side.plays if hand[play.card] >= play.spent):
                base, rate = line(call, play)
                rest = changed(hand, play.card, -play.spent)
                kept = worth(call, rest, side.sparks - play.spark, side.lost > 0 and play.spent > 0)
                weights[call, play] = math.exp((base + rate * kept - 0.5) / _DOUBT)
        return normalized(weights)

    return lambda hands, called: [policy(hand, called) for hand in hands]


def _turn(history: History, situation: Situation, seat: Seat) -> Turn:
    """As much of the rival's own turn as it reads. Any hand will do, if a lock cannot empty it."""
    events: list[dict[str, Any]] = []
    caller = history.start.caller
    for called, plays, winner in history.clashes:
        cards = [{"card": CARDS[play.card], "spark": play.spark} for play in plays]
        events.append({"kind": "call", "seat": caller, "rating": called})
        events.append({"kind": "clash", "clash": {"called": called, "cards": cards, "winner": winner}})
        caller = other(caller)
    sides = [
        {"sparks": side.sparks, "discard": [LOST] * side.lost, "claims": ["gate"] * side.claims}
        for side in situation.sides
    ]
    view = {"sides": sides, "hand": ["gate"] * 2, "clash": MAX_CLASHES + 1 - situation.left, "caller": caller}
    return Turn(seat=seat, view=view, actions=[], events=events, options={}, catalogue={}, rng=Random(0))
