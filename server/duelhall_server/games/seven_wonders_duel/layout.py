"""The cards of the age, lying on one another."""

from duelhall_server.games import Shuffle
from duelhall_server.games.seven_wonders_duel.components import LAST_AGE, LAYOUTS
from duelhall_server.games.seven_wonders_duel.state import State


def deal_next_age(state: State, shuffle: Shuffle) -> None:
    state["age"] += 1
    cards, places = state["decks"].pop(0), LAYOUTS[state["age"]]
    # The last age is a pile of face-down cards from two piles. Showing it shows only their backs.
    state["layout"] = list(shuffle.show(cards) if state["age"] == LAST_AGE else cards)
    state["face_down"] = [slot for slot, place in enumerate(places) if not place["dealt_face_up"]]
    _turn_up(state, [slot for slot, place in enumerate(places) if place["dealt_face_up"]], shuffle)
    for move in state["last_moves"]:
        move["slot"] = None


def is_uncovered(state: State, slot: int) -> bool:
    return not any(map(state["layout"].__getitem__, LAYOUTS[state["age"]][slot]["covered_by"]))


def face_up_cards(state: State) -> list[str]:
    return [card for slot, card in enumerate(state["layout"]) if card and slot not in state["face_down"]]


def accessible_cards(state: State) -> list[str]:
    """Between turns every uncovered card is face up."""
    return [card for slot, card in enumerate(state["layout"]) if card and is_uncovered(state, slot)]


def take(state: State, card: str) -> int:
    slot = state["layout"].index(card)
    state["layout"][slot] = None
    return slot


def flip_uncovered(state: State, shuffle: Shuffle) -> list[str]:
    flipped = [slot for slot in state["face_down"] if is_uncovered(state, slot)]
    state["face_down"] = [slot for slot in state["face_down"] if slot not in flipped]
    return _turn_up(state, flipped, shuffle)


def _turn_up(state: State, slots: list[int], shuffle: Shuffle) -> list[str]:
    cards = {slot: card for slot in slots if (card := state["layout"][slot])}
    faces = shuffle.show(list(cards.values()))
    for slot, face in zip(cards, faces, strict=True):
        state["layout"][slot] = face
    return faces
