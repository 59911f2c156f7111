"""What happens once, as a card, wonder or token enters a city. Lasting effects are read where they matter."""

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.seven_wonders_duel import Effect
from duelhall_server.games import Announcement
from duelhall_server.games.seven_wonders_duel import military, narration
from duelhall_server.games.seven_wonders_duel.cities import amount_of, lose_coins, reward, science_symbols
from duelhall_server.games.seven_wonders_duel.components import CAPITAL_LEAD, COLOUR_OF, FACES, SYMBOLS_TO_WIN
from duelhall_server.games.seven_wonders_duel.decisions import ask
from duelhall_server.games.seven_wonders_duel.state import State


def resolve(state: State, seat: Seat, item: str) -> list[Announcement]:
    """Apply the effects of something that is already in the city, and see whether it wins."""
    told = [each for effect in FACES[item]["effects"] for each in _apply(state, seat, item, effect)]
    if military.lead(state, seat) == CAPITAL_LEAD:
        state["victory"] = "military"
    elif len(set(science_symbols(state["cities"][seat]))) >= SYMBOLS_TO_WIN:
        state["victory"] = "science"
    if state["victory"]:
        state["decision"], state["extra_turn"] = None, False
    return told


def gain_coins(state: State, seat: Seat, amount: int, source: str) -> list[Announcement]:
    state["cities"][seat]["coins"] += amount
    return [narration.gained(seat, amount, source)] if amount else []


def _apply(state: State, seat: Seat, item: str, effect: Effect) -> list[Announcement]:
    city = state["cities"][seat]
    match effect["kind"]:
        case "coins":
            return gain_coins(state, seat, effect["amount"], item)
        case "coins_per":
            return gain_coins(state, seat, reward(state, seat, effect), item)
        case "opponent_loses_coins":
            return [narration.lost(other(seat), lose_coins(state["cities"][other(seat)], effect["amount"]))]
        case "shields":
            bonus = amount_of(city, "red_card_bonus_shields") if COLOUR_OF.get(item) == "red" else 0
            return military.advance(state, seat, effect["amount"] + bonus)
        case "extra_turn":
            state["extra_turn"] = True
        case "science" if science_symbols(city).count(effect["symbol"]) > 1:
            ask(state, {"kind": "progress", "cause": item})
        case "boxed_progress":
            ask(state, {"kind": "library", "cause": item})
        case "destroy":
            ask(state, {"kind": "destroy", "cause": item})
        case "build_from_discard":
            ask(state, {"kind": "revive", "cause": item})
    return []
