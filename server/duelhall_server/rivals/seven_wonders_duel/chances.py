"""The mover's winning chance after each action, for the review."""

import math

from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from duelhall_server.rivals.seven_wonders_duel.heuristic import _leads
from duelhall_server.rivals.seven_wonders_duel.wonders import _appeal

_DEALS = 4
_CLEAR_LEAD = 10


def chances(turn: Turn, played: str | None) -> Chances:
    if turn.view["draft"]:
        best = max(_appeal(turn, action) for action in turn.actions)
        leads = [{action: _appeal(turn, action) - best for action in turn.actions}]
    else:
        leads = [_leads(turn, sample_deal(turn)) for _ in range(_DEALS)]
    return {
        action: [(1 + math.tanh(each[action] / _CLEAR_LEAD / 2)) / 2 for each in leads]
        for action in turn.actions
    }
