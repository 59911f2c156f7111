"""The strong rival. It searches the actions that look best at first, and most of all those that hold up."""

from itertools import islice
from math import sqrt

from duelhall_protocol.seats import other
from duelhall_server.rivals import Turn
from duelhall_server.rivals.splendor_duel.candidates import Candidate, Deal, first_impressions
from duelhall_server.rivals.splendor_duel.network import WON, fitted_network
from duelhall_server.rivals.splendor_duel.tree import STEPS_PER_SECOND, most_promising

_CANDIDATES = 8
_DEALS = 3
# The final choice distrusts a lead that few visits have tested.
_DISTRUST = 0.2
# Between actions that end alike against the best defence, it favours one that needs such a defence.
_FIRST_IMPRESSION = 0.15


def strong(turn: Turn) -> str:
    if len(turn.actions) == 1:
        return turn.actions[0]
    network = fitted_network()
    deals = [deal.without_decks() for deal in Deal.sample(turn, _DEALS)]
    leads = first_impressions(turn, deals[0], network)
    actions = list(islice(leads, _CANDIDATES))
    if len(actions) == 1 or leads[actions[0]] == WON:
        return actions[0]
    # No deck is drawn from, so the deals differ at once only in a blind reserve and in what the bag gives.
    faces_a_secret = any(not each["card"] for each in turn.view["sides"][other(turn.seat)]["reserve"])
    candidates = [
        Candidate(action, deals if faces_a_secret or action == "replenish" else deals[:1], network)
        for action in actions
    ]
    for step in turn.budget(STEPS_PER_SECOND):
        most_promising(candidates, step + 1).grow()

    def merit(each: Candidate) -> float:
        return each.lead - _DISTRUST / sqrt(each.visits + 1) + _FIRST_IMPRESSION * leads[each.action]

    return max(candidates, key=merit).action
