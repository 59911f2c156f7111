"""The mover's winning chance after each action, for a review or a hint."""

from itertools import islice
from math import sqrt
from operator import attrgetter

from duelhall_server.rivals import Chances, Turn
from duelhall_server.rivals.splendor_duel.candidates import Candidate, Deal, first_impressions
from duelhall_server.rivals.splendor_duel.network import chance_of, fitted_network
from duelhall_server.rivals.splendor_duel.tree import STEPS_PER_SECOND, most_promising

_CANDIDATES = 8
_FINALISTS = 2
_LEAST_DEALS = 4
_DEALS_IN_A_SECOND = 12
_FORCED_SHARE = 0.15
_PICKING_SHARE = 0.5
# Players who search hold on to a lead better than the self-play that the network learnt from.
_SHARPNESS = 1.15


def chances(turn: Turn, played: str | None) -> Chances:
    """Part of the search picks finalists, and the rest searches them and the played action equally."""
    network = fitted_network()
    # More time buys both more deals and a deeper search of each.
    count = max(round(_DEALS_IN_A_SECOND * sqrt(turn.seconds)), _LEAST_DEALS)
    deals = Deal.sample(turn, count)
    actions = islice(first_impressions(turn, deals[0], network), _CANDIDATES)
    candidates = {action: Candidate(action, deals, network) for action in actions}
    rate = STEPS_PER_SECOND * (_FORCED_SHARE if len(turn.actions) == 1 else 1)

    field = list(candidates.values())
    for step in turn.budget(rate * _PICKING_SHARE):
        most_promising(field, step + 1).grow()
    finalists = sorted(field, key=attrgetter("lead"), reverse=True)[:_FINALISTS]
    if played and all(each.action != played for each in finalists):
        finalists.append(candidates.get(played) or Candidate(played, deals, network))
    for _ in turn.budget(rate * (1 - _PICKING_SHARE)):
        min(finalists, key=attrgetter("visits")).grow()
    return {each.action: [chance_of(_SHARPNESS * tree.lead) for tree in each.trees] for each in finalists}
