"""The strong rival. It plays its hand's part of an equilibrium, so knowing its habits is of little use."""

from duelhall_protocol.views.dream_duel import View
from duelhall_server.rivals import Turn
from duelhall_server.rivals.dream_duel.beliefs import plan_for
from duelhall_server.rivals.dream_duel.heuristic import standard
from duelhall_server.rivals.dream_duel.ranges import counts_of
from duelhall_server.rivals.dream_duel.situation import action_of


def strong(turn: Turn) -> str:
    view: View = turn.view
    plan = plan_for(turn)
    if plan.is_decided:
        return standard(turn)
    [choices] = plan.choices(turn.seat, [counts_of(view["hand"] or [])], view["called"])
    called, play = turn.rng.choices(list(choices), list(choices.values()))[0]
    return action_of(plan.model.edition, called, play) if view["called"] else f"call {called}"
