"""From the referee's states and actions to the search's positions and moves."""

from duelhall_server.games.seven_wonders_duel import decisions
from duelhall_server.games.seven_wonders_duel.cities import holdings, unbuilt_wonders
from duelhall_server.games.seven_wonders_duel.military import lead
from duelhall_server.games.seven_wonders_duel.state import State
from duelhall_server.rivals.seven_wonders_duel.layout import UNDEALT, Layout
from duelhall_server.rivals.seven_wonders_duel.masks import AGE, BIT, mask_of, unbuilt
from duelhall_server.rivals.seven_wonders_duel.position import (
    DISCARD,
    PLAYS_AGAIN,
    START_ME,
    START_OPPONENT,
    Move,
    Position,
)

_WORDS = BIT | {"me": START_ME, "opponent": START_OPPONENT}


def move_of(action: str) -> Move:
    verb, *words = action.split()
    return sum(_WORDS[word] for word in words) | (DISCARD if verb == "discard" else 0)


def position_of(state: State) -> Position:
    """It holds nothing that the mover has not seen. In the draft it is the start of the first age."""
    seat = state["first_player"] if state["draft"] else state["turn"]
    pending = PLAYS_AGAIN if state["extra_turn"] else 0
    if decision := state["decision"]:
        pending |= sum(_WORDS[option] for option in decisions.options(state, decision))
    return (
        seat,
        _city(state, seat),
        _city(state, 1 - seat),
        state["cities"][seat]["coins"],
        state["cities"][1 - seat]["coins"],
        lead(state, seat),
        _layout(state),
        mask_of(state["progress_tokens"]),
        mask_of(state["discard"]),
        pending,
    )


def _city(state: State, seat: int) -> int:
    city = state["cities"][seat]
    loot = [f"loot {coins}" for coins in city["looting_tokens"]]
    return mask_of(holdings(city) + loot) | unbuilt(mask_of(unbuilt_wonders(state, seat)))


def _layout(state: State) -> Layout:
    if state["draft"]:
        return UNDEALT[1]
    faces = [
        None if card is None else 0 if slot in state["face_down"] else BIT[card]
        for slot, card in enumerate(state["layout"])
    ]
    seen = sum(filter(None, faces)) | mask_of(state["discard"])
    for city in state["cities"]:
        seen |= mask_of([*city["cards"], *city["built"].values()])
    return Layout.of(state["age"], faces, AGE[state["age"]] & ~seen)
