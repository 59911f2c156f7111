"""Points, and who has won."""

from typing import cast

from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import SEATS, Seat
from duelhall_protocol.views.seven_wonders_duel import Score
from duelhall_server.games.seven_wonders_duel.cities import holdings, reward
from duelhall_server.games.seven_wonders_duel.components import (
    COINS_PER_POINT,
    COLOUR_OF,
    EFFECTS,
    PROGRESS_TOKENS,
    WONDERS,
)
from duelhall_server.games.seven_wonders_duel.military import military_points
from duelhall_server.games.seven_wonders_duel.state import State

_FIXED, _COUNTED = EFFECTS["points"], EFFECTS["points_per"]
_ROW_OF = COLOUR_OF | dict.fromkeys(WONDERS, "wonders") | dict.fromkeys(PROGRESS_TOKENS, "progress")
_BLANK_SHEET = dict.fromkeys(("blue", "green", "yellow", "purple", "wonders", "progress"), 0)


def score(state: State, seat: Seat) -> Score:
    """The points that the player would have if the match ended now."""
    city, sheet = state["cities"][seat], _BLANK_SHEET.copy()
    for item in holdings(city):
        if item in _FIXED:
            sheet[_ROW_OF[item]] += _FIXED[item]["amount"]
        if item in _COUNTED:
            sheet[_ROW_OF[item]] += reward(state, seat, _COUNTED[item])
    sheet["coins"] = city["coins"] // COINS_PER_POINT
    sheet["military"] = military_points(state, seat)
    sheet["total"] = sum(sheet.values())
    return cast(Score, sheet)


def scores(state: State) -> list[int]:
    return [score(state, seat)["total"] for seat in SEATS]


def outcome(state: State) -> Outcome | None:
    victory = state["victory"]
    if victory is None:
        return None
    winner = _ahead_on_points(state) if victory == "civilian" else state["turn"]
    return {"winner": winner, "reason": victory, "scores": scores(state)}


def _ahead_on_points(state: State) -> Seat | None:
    ranks = [(sheet["total"], sheet["blue"]) for sheet in (score(state, seat) for seat in SEATS)]
    return None if ranks[0] == ranks[1] else ranks.index(max(ranks))
