"""Rivals that look no further than the end of their own turn."""

from collections.abc import Sequence

from duelhall_protocol.seats import other
from duelhall_protocol.views.splendor_duel import Side
from duelhall_server.games.splendor_duel.components import DECK_LEVELS, GOLD, VICTORY
from duelhall_server.rivals import Turn
from duelhall_server.rivals.splendor_duel.candidates import Deal, first_impressions
from duelhall_server.rivals.splendor_duel.network import fitted_network

# The spread of standard's error in each action's lead. In a small decision an error would look absurd.
_MISJUDGEMENT = 0.25
# Easy's chance of seeing that it can buy, while it is not ahead. Each tenth of a victory by which it is
# ahead multiplies that by the second number.
_ALERTNESS, _COMPLACENCY = 0.9, 0.6
_LEAST_ALERTNESS = 0.1
_BONUS_PROGRESS = 0.03
_WHIMS = {"privilege": 0.25, "reserve": 0.08}


def standard(turn: Turn) -> str:
    leads = first_impressions(turn, Deal.sample(turn, 1)[0], fitted_network())
    spread = _MISJUDGEMENT if turn.view["phase"] == "action" else 0
    return max(leads, key=lambda action: turn.rng.gauss(leads[action], spread))


def easy(turn: Turn) -> str:
    """It takes any long line and buys any card, but the further ahead it is, the more cards it overlooks.

    Anything that always bought would leave a newcomer far behind, and anything that seldom did would be slow.
    """
    plain = [action for action in turn.actions if not _is_advanced(action)] or turn.actions
    if turn.view["phase"] != "action":
        return turn.rng.choice(plain)
    for verb, chance in {"buy": _alertness(turn), **_WHIMS}.items():
        if (actions := _starting(verb, plain)) and turn.rng.random() < chance:
            return turn.rng.choice(actions)
    takes = _starting("take", plain)
    longest = max(map(len, takes), default=0)
    if longest <= len("take a1") and "replenish" in plain:
        return "replenish"
    return turn.rng.choice([take for take in takes if len(take) == longest] or plain)


def _is_advanced(action: str) -> bool:
    """A beginner neither gives up gold by choice nor reserves a card unseen."""
    return any(word == GOLD or word in DECK_LEVELS for word in action.split())


def _starting(verb: str, actions: Sequence[str]) -> list[str]:
    return [action for action in actions if action.startswith(verb)]


def _alertness(turn: Turn) -> float:
    sides = turn.view["sides"]
    tenths = 10 * max(_progress(sides[turn.seat]) - _progress(sides[other(turn.seat)]), 0)
    return max(_ALERTNESS * float(_COMPLACENCY**tenths), _LEAST_ALERTNESS)


def _progress(side: Side) -> float:
    """About the share of a victory that a player has."""
    nearest = max(side["progress"][race] / VICTORY[race] for race in ("points", "crowns", "colour"))
    return nearest + _BONUS_PROGRESS * sum(side["bonuses"].values())
