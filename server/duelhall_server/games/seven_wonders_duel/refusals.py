"""Why an action is not legal. A reason uses only what the player can see."""

from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import excerpt
from duelhall_server.games.seven_wonders_duel.actions import legal_actions
from duelhall_server.games.seven_wonders_duel.cities import wonders_are_closed
from duelhall_server.games.seven_wonders_duel.components import CARDS, FACES, WONDERS, name_of, names_of
from duelhall_server.games.seven_wonders_duel.layout import accessible_cards, face_up_cards
from duelhall_server.games.seven_wonders_duel.narration import TASKS
from duelhall_server.games.seven_wonders_duel.prices import Market
from duelhall_server.games.seven_wonders_duel.state import State
from duelhall_server.games.seven_wonders_duel.wording import listed

_USAGE = 'Take a card: "build CARD", "discard CARD" or "wonder WONDER CARD".'


def why_not(state: State, seat: Seat, action: str) -> str:
    if state["draft"] or state["decision"]:
        task = TASKS[state["decision"]["kind"]] if state["decision"] else "draft a wonder"
        return f"You must {task} now: say {_choices(legal_actions(state, seat))}."
    match action.split():
        case ["build" | "discard", card]:
            return _card_obstacle(state, card) or _too_dear(state, seat, card)
        case ["wonder", wonder, card]:
            obstacle = _wonder_obstacle(state, seat, wonder) or _card_obstacle(state, card)
            return obstacle or _too_dear(state, seat, wonder)
    return _USAGE


def _choices(actions: list[str]) -> str:
    """A name may be typed as it is printed, so no id is needed."""
    verb, items = actions[0].split()[0], [action.split()[1] for action in actions]
    if verb == "start":
        return listed([f'"{action}"' for action in actions], "or")
    return f'"{verb}" and then {names_of(items, "or")}'


def _card_obstacle(state: State, card: str) -> str | None:
    accessible = accessible_cards(state)
    if card in accessible:
        return None
    if card in WONDERS:
        fault = f'{name_of(card)} is a wonder: say "wonder {name_of(card)}" and then a card.'
    elif card in FACES and card not in CARDS:
        fault = f"{name_of(card)} is a progress token, not a card."
    elif card not in CARDS:
        fault = f'There is no card "{excerpt(card)}".'
    elif card in face_up_cards(state):
        fault = f"{name_of(card)} is still covered."
    else:
        # The card may be face down, in a later age or out of the game. Saying which would give away a secret.
        fault = f"{name_of(card)} is not face up in the layout."
    return f"{fault} You can take {names_of(accessible, 'or')}."


def _wonder_obstacle(state: State, seat: Seat, wonder: str) -> str | None:
    city = state["cities"][seat]
    if wonder not in city["wonders"]:
        asked = name_of(wonder) if wonder in FACES else f'"{excerpt(wonder)}"'
        return f"{asked} is not one of your wonders, which are {names_of(city['wonders'])}."
    if wonder in city["built"]:
        return f"You have already built {name_of(wonder)}."
    if wonders_are_closed(state):
        return f"Seven wonders have been built, so {name_of(wonder)} has left the game."
    return None


def _too_dear(state: State, seat: Seat, item: str) -> str:
    price = Market(state, seat).price(item)
    bought = listed(
        [f"{each['units']} {each['resource']} at {each['unit_price']}" for each in price["trade"]]
    )
    coins = counted(state["cities"][seat]["coins"], "coin")
    trade = f", as you must buy {bought}" if bought else ""
    return f"You have {coins} and {name_of(item)} costs {price['total']}{trade}."
