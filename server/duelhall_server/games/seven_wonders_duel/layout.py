"""The cards of the age, lying on one another."""

from itertools import compress

from duelhall_server.games import Shuffle
from duelhall_server.games.seven_wonders_duel.components import LAST_AGE, LAYOUTS
from duelhall_server.games.seven_wonders_duel.state import State

_LIES_ON = {
    age: [
        {under for under, place in enumerate(places) if slot in place["covered_by"]}
        for slot in range(len(places))
    ]
    for age, places in LAYOUTS.items()
}
"""For each age and slot, the slots that a card there covers."""


def deal_next_age(state: State, shuffle: Shuffle) -> None:
    state["age"] += 1
    cards, places = state["decks"].pop(0), LAYOUTS[state["age"]]
    # The last age is a pile of face-down cards from two piles. Showing it shows only their backs.
    state["layout"] = list(shuffle.show(cards) if state["age"] == LAST_AGE else cards)
    state["face_down"] = [slot for slot, place in enumerate(places) if not place["dealt_face_up"]]
    _turn_up(state, [slot for slot, place in enumerate(places) if place["dealt_face_up"]], shuffle)
    for move in state["last_moves"]:
        move["slot"] = None


def covered_slots(state: State) -> set[int]:
    covered: set[int] = set()
    return covered.union(*compress(_LIES_ON.get(state["age"], ()), state["layout"]))


def face_up_cards(state: State) -> list[str]:
    return [card for slot, card in enumerate(state["layout"]) if card and slot not in state["face_down"]]


def accessible_cards(state: State) -> list[str]:
    """Between turns every uncovered card is face up."""
    covered = covered_slots(state)
    return [card for slot, card in enumerate(state["layout"]) if card and slot not in covered]


def take(state: State, card: str) -> int:
    slot = state["layout"].index(card)
    state["layout"][slot] = None
    return slot


def flip_uncovered(state: State, shuffle: Shuffle) -> list[str]:
    covered = covered_slots(state)
    flipped = [slot for slot in state["face_down"] if slot not in covered]
    if not flipped:
        return []
    state["face_down"] = [slot for slot in state["face_down"] if slot in covered]
    return _turn_up(state, flipped, shuffle)


def _turn_up(state: State, slots: list[int], shuffle: Shuffle) -> list[str]:
    cards = {slot: card for slot in slots if (card := state["layout"][slot])}
    faces = shuffle.show(list(cards.values()))
    for slot, face in zip(cards, faces, strict=True):
        state["layout"][slot] = face
    return faces
