"""Sets out positions by hand. Seat 0 is "you", and a city holds only what is listed."""

import pytest

from duelhall_protocol.errors import Refusal
from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.games.seven_wonders_duel.components import CARDS, PROGRESS_TOKENS, WONDERS
from duelhall_server.games.seven_wonders_duel.layout import deal_next_age
from duelhall_server.games.seven_wonders_duel.prices import Market

YOU, OPPONENT = 0, 1


class Table:
    def __init__(self, draft="preset", shuffles=None):
        self.shuffle = ScriptedShuffle(shuffles or {})
        self.position, self.news = Position.deal(GAME, {"draft": draft}, self.shuffle)

    @property
    def state(self):
        return self.position.state

    @property
    def outcome(self):
        return self.position.outcome

    @property
    def coins(self):
        return [city["coins"] for city in self.view()["cities"]]

    @property
    def lead(self):
        return self.city()["lead"]

    def view(self, viewer=YOU):
        return self.position.view(viewer)

    def city(self, seat=YOU):
        return self.view()["cities"][seat]

    def actions(self, seat=YOU):
        return self.position.actions[seat]

    def price(self, item, seat=YOU):
        return Market(self.state, seat).price(item)["total"]

    def told(self, viewer):
        return [event["text"] for event in events_for(viewer, self.news, ("Ana", "Ben"))]

    def play(self, *actions, seat=None):
        for action in actions:
            mover = self.state["turn"] if seat is None else seat
            self.position, self.news = self.position.play(mover, action, self.shuffle)
        return self

    def refusal(self, action, seat=YOU):
        with pytest.raises(Refusal) as refused:
            self.position.play(seat, action, self.shuffle)
        return str(refused.value)


def table(you="", opponent="", *, cards="altar", unbuilt="", coins=(30, 30), age=1, is_last=False, **fields):
    """The `cards` can be taken. With `is_last` they are all that is left of the age."""
    made = Table()
    state = made.state
    for _ in range(age - 1):
        deal_next_age(state, made.shuffle)
    for city, listed, purse in zip(state["cities"], (you.split(), opponent.split()), coins, strict=True):
        city["coins"] = purse
        city["cards"] = [item for item in listed if item in CARDS]
        city["wonders"] = [item for item in listed if item in WONDERS]
        city["built"] = dict.fromkeys(city["wonders"], "guard_tower")
        city["progress_tokens"] = [item for item in listed if item in PROGRESS_TOKENS]
    state["cities"][YOU]["wonders"] += unbuilt.split()
    if cards:
        front_row = [*cards.split(), *([] if is_last else ["obelisk"])]
        state["layout"], state["face_down"] = [None] * (20 - len(front_row)) + front_row, []
    state.update(fields)
    made.position = Position(GAME, state)
    return made
