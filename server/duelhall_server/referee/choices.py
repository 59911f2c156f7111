"""The actions that a seat might have, worked out without knowing its hidden cards."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from duelhall_protocol.sealed.handles import is_handle, pile_of, with_faces
from duelhall_protocol.seats import Seat
from duelhall_server.games import Game
from duelhall_server.referee.duties import hand_of
from duelhall_server.referee.ledger import Ledger

_MOST_COPIES = 2


class Choices(NamedTuple):
    actions: list[str]
    needs: dict[str, list[str]]
    """The hidden cards that an action requires. One that needs none is left out."""


def find_choices(game: Game[Any], state: Any, ledger: Ledger, seat: Seat) -> Choices:
    """Tries one or two copies of each unseen card in place of the seat's handles."""
    plain = [action for action in game.actions(state, seat) if not is_handle(action)]
    needs: dict[str, list[str]] = {}
    known = set(plain)
    for pile, group in groupby(hand_of(ledger, seat), key=pile_of):
        handles = list(group)
        for card, unseen in Counter(ledger.piles[pile].unseen).items():
            for copies in range(1, min(unseen, len(handles), _MOST_COPIES) + 1):
                trial = with_faces(state, dict.fromkeys(handles[:copies], card))
                for action in game.actions(trial, seat):
                    if action not in known and card in action.split() and not is_handle(action):
                        known.add(action)
                        needs[action] = [card] * copies
    return Choices([*plain, *needs], needs)
