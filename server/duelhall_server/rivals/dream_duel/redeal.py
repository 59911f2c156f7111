"""A new deal of what a seat has not seen."""

from collections import Counter
from copy import deepcopy

from duelhall_protocol.seats import SEATS, Seat
from duelhall_protocol.views.dream_duel import View
from duelhall_server.games.dream_duel.cards import DECK
from duelhall_server.games.dream_duel.editions import FIRST, edition_name
from duelhall_server.games.dream_duel.state import Player, State
from duelhall_server.rivals import Turn


def redeal(turn: Turn) -> State:
    """The opponent's lock, if there is one, is left unmade."""
    view: View = turn.view
    state: State = {
        "players": [_redealt(turn, seat) for seat in SEATS],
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
