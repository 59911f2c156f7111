"""The mover's winning chance after each action, for a review or a hint."""

from copy import deepcopy
from math import exp

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.splendor_duel.play import apply
from duelhall_server.games.splendor_duel.state import State
from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.splendor_duel.deals import sample_deal
from duelhall_server.rivals.splendor_duel.judgement import judge
from duelhall_server.rivals.splendor_duel.plans import all_plans
from duelhall_server.rivals.splendor_duel.position import Position

_DEALS = 4
_CANDIDATES = 4
_LEAD_PER_LOGIT = 12


def chances(turn: Turn, played: str | None) -> Chances:
    deals = [(sample_deal(turn), turn.rng.randbytes(32)) for _ in range(_DEALS)]
    actions = list(turn.actions)
    if turn.view["phase"] == "action":
        plans = all_plans(Position.of(deals[0][0]), has_replenished=deals[0][0]["has_replenished"])
        plans.sort(key=lambda plan: judge(plan[1], turn.seat), reverse=True)
        actions = [action for action, _ in plans[:_CANDIDATES]]
    return {
        action: [_chance(state, action, seed) for state, seed in deals]
        for action in dict.fromkeys([*actions, played or actions[0]])
    }


def _chance(before: State, action: str, seed: bytes) -> float:
    state, seat = deepcopy(before), before["mover"]
    apply(state, seat, action, SeededShuffle(seed))
    endings = [Position.of(state)]
    if state["phase"] == "action" and state["turn"] == before["turn"]:
        endings = [after for _, after in all_plans(endings[0], has_replenished=state["has_replenished"])]
    elif state["phase"] not in ("action", "over") and not endings[0].mover.estate.wins:
        endings = [Position.of({**state, "mover": 1 - seat})]
    return 1 / (1 + exp(-max(judge(ending, seat) for ending in endings) / _LEAD_PER_LOGIT))
