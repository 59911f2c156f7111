"""The winning chance after each call or lock, and a new deal of what a seat has not seen."""

from collections import Counter
from copy import deepcopy

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.dream_duel import View
from duelhall_server.games.dream_duel.actions import parse_lock
from duelhall_server.games.dream_duel.cards import DECK, MAX_CLASHES
from duelhall_server.games.dream_duel.clash import resolve_clash
from duelhall_server.games.dream_duel.editions import FIRST, edition_name
from duelhall_server.games.dream_duel.state import Player, State
from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.dream_duel.heuristic import SPARK_PRICE, best_lock
from duelhall_server.rivals.dream_duel.odds import Holding, locks, race

_ESTIMATES, _HANDS = 6, 12


def chances(turn: Turn, played: str | None) -> Chances:
    view: View = turn.view
    own = Holding.of(view["sides"][turn.seat], view["hand"] or [])
    mine, theirs = (len(view["sides"][seat]["claims"]) for seat in (turn.seat, other(turn.seat)))

    def against(holdings: list[Holding], called: str, lock: str) -> float:
        total = 0.0
        for holding in holdings:
            both = [parse_lock(lock), parse_lock(best_lock(holding, called, SPARK_PRICE)[1])]
            winner = resolve_clash(turn.catalogue["places"], 0, called, both)["winner"]
            total += race(mine + (winner == 0), theirs + (winner == 1), MAX_CLASHES - view["clash"])
        return total / len(holdings)

    def after(action: str, holdings: list[Holding]) -> float:
        if view["called"]:
            return against(holdings, view["called"], action)
        called = action.split()[1]
        return max(against(holdings, called, lock) for lock in locks(own, called))

    side = view["sides"][other(turn.seat)]
    samples = [
        [Holding.of(side, _redealt(turn, other(turn.seat))["hand"]) for _ in range(_HANDS)]
        for _ in range(_ESTIMATES)
    ]
    return {action: [after(action, holdings) for holdings in samples] for action in turn.actions}


def redeal(turn: Turn) -> State:
    """The opponent's lock, if there is one, is left unmade."""
    view: View = turn.view
    state: State = {
        "players": [_redealt(turn, seat) for seat in range(len(view["sides"]))],
        "caller": view["caller"],
        "called": view["called"],
        "last_clash": view["last_clash"],
    }
    if (edition := edition_name(turn.options)) != FIRST:
        state["edition"] = edition
    return deepcopy(state)


def _redealt(turn: Turn, seat: Seat) -> Player:
    view: View = turn.view
    side = view["sides"][seat]
    known = (view["hand"] or []) if seat == turn.seat else []
    unseen = list(
        (Counter(DECK) - Counter(known + side["claims"] + side["discard"] + side["retired"])).elements()
    )
    turn.rng.shuffle(unseen)
    cards = known + unseen
    return {
        "deck": cards[side["hand_size"] :],
        "hand": cards[: side["hand_size"]],
        "sparks": side["sparks"],
        "claims": side["claims"],
        "discard": side["discard"],
        "retired": side["retired"],
        "lock": view["lock"] if seat == turn.seat else None,
    }
