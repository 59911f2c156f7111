"""What a player may do."""

import re

from duelhall_protocol.seats import Seat
from duelhall_server.games.seven_wonders_duel import decisions, draft
from duelhall_server.games.seven_wonders_duel.cities import unbuilt_wonders
from duelhall_server.games.seven_wonders_duel.components import FACES
from duelhall_server.games.seven_wonders_duel.layout import accessible_cards
from duelhall_server.games.seven_wonders_duel.prices import Market
from duelhall_server.games.seven_wonders_duel.state import State

_SPACED_IDS = re.compile("|".join(rf"\b{item.replace('_', ' ')}\b" for item in FACES if "_" in item))


def legal_actions(state: State, seat: Seat) -> list[str]:
    if drafting := state["draft"]:
        wonders = draft.offer(drafting, seat) if draft.may_pick(state, drafting, seat) else []
        return [f"draft {wonder}" for wonder in wonders]
    if seat != state["turn"] or state["victory"]:
        return []
    if decision := state["decision"]:
        return [f"{decisions.VERBS[decision['kind']]} {each}" for each in decisions.options(state, decision)]

    market, coins, cards = Market(state, seat), state["cities"][seat]["coins"], accessible_cards(state)
    wonders = [each for each in unbuilt_wonders(state, seat) if market.price(each)["total"] <= coins]
    return [
        *[f"build {card}" for card in cards if market.price(card)["total"] <= coins],
        *[f"discard {card}" for card in cards],
        *[f"wonder {wonder} {card}" for wonder in wonders for card in cards],
    ]


def canonical(action: str) -> str:
    """Accept names as they are printed: `wonder the great library lumber yard`."""
    return _SPACED_IDS.sub(lambda name: name[0].replace(" ", "_"), action.replace(" the ", " "))
