"""The conflict pawn and the looting tokens."""

from duelhall_protocol.seats import Seat, other
from duelhall_server.games import Announcement
from duelhall_server.games.seven_wonders_duel import narration
from duelhall_server.games.seven_wonders_duel.cities import lose_coins
from duelhall_server.games.seven_wonders_duel.components import CAPITAL_LEAD, ZONES
from duelhall_server.games.seven_wonders_duel.state import State

_DIRECTIONS = (1, -1)
_POINTS_AT_LEAD = {
    spaces: max((zone["points"] for zone in ZONES if spaces >= zone["min_lead"]), default=0)
    for spaces in range(-CAPITAL_LEAD, CAPITAL_LEAD + 1)
}


def lead(state: State, seat: Seat) -> int:
    return state["pawn"] * _DIRECTIONS[seat]


def military_points(state: State, seat: Seat) -> int:
    return _POINTS_AT_LEAD[lead(state, seat)]


def advance(state: State, seat: Seat, shields: int) -> list[Announcement]:
    reached = min(lead(state, seat) + shields, CAPITAL_LEAD)
    state["pawn"] = reached * _DIRECTIONS[seat]
    told = [narration.advanced(seat, shields, reached)]
    victim = state["cities"][other(seat)]
    for zone in ZONES:
        if reached >= zone["min_lead"] and zone["loot_coins"] in victim["looting_tokens"]:
            victim["looting_tokens"].remove(zone["loot_coins"])
            told.append(narration.looted(other(seat), lose_coins(victim, zone["loot_coins"])))
    return told
