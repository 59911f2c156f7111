"""The easy rival: it looks at one card at a time, hates to trade and often forgets its wonders."""

from duelhall_protocol.views.seven_wonders_duel import View
from duelhall_server.games.seven_wonders_duel.prices import trade_cost
from duelhall_server.rivals import Turn

# How often it buys resources for the card that caught its eye, and how often it thinks of a wonder instead.
_TRADES = 0.1
_REMEMBERS_WONDERS = 0.15


def easy(turn: Turn) -> str:
    view: View = turn.view
    if view["draft"] or view["decision"]:
        return "start me" if "start me" in turn.actions else turn.rng.choice(turn.actions)
    card = turn.rng.choice([action.split()[1] for action in turn.actions if action.startswith("discard ")])
    if f"build {card}" in turn.actions:
        needs_trade = trade_cost(view["cities"][turn.seat]["prices"][card]) > 0
        if not needs_trade or turn.rng.random() < _TRADES:
            return f"build {card}"
    wonders = [
        action for action in turn.actions if action.startswith("wonder ") and action.split()[2] == card
    ]
    if wonders and turn.rng.random() < _REMEMBERS_WONDERS:
        return turn.rng.choice(wonders)
    return f"discard {card}"
