"""Follows a match's clashes, to work out the ranges that its public moves leave."""

from functools import lru_cache
from typing import NamedTuple

from duelhall_protocol.events.practice import practice_cause
from duelhall_protocol.seats import Seat
from duelhall_server.games.dream_duel.editions import edition_name
from duelhall_server.rivals import Turn
from duelhall_server.rivals.dream_duel.plan import Plan
from duelhall_server.rivals.dream_duel.situation import Play, Situation
from duelhall_server.rivals.dream_duel.worth import Model, model_of


class PastClash(NamedTuple):
    called: str
    plays: tuple[Play, ...]
    winner: Seat | None


class History(NamedTuple):
    start: Situation
    """When the hands were last as good as random."""
    clashes: tuple[PastClash, ...] = ()

    @classmethod
    def of(cls, turn: Turn) -> "History":
        """It has no clashes unless the events lead to the view."""
        now = Situation.of(turn.view)
        start = reached = Situation(0)
        clashes: list[PastClash] = []
        for event in turn.events:
            if event.get("kind") == "deal":
                start = reached = Situation(event["seat"])
            elif practice_cause(event) == "start":
                start, clashes = reached, []
            elif event.get("kind") == "clash":
                clash = event["clash"]
                plays = tuple(Play.of(shown["card"], spark=shown["spark"]) for shown in clash["cards"])
                clashes.append(PastClash(clash["called"], plays, clash["winner"]))
                reached = reached.after(*clashes[-1])
        return cls(start, tuple(clashes)) if reached == now else cls(now)

    def up_to(self, count: int) -> "History":
        return History(self.start, self.clashes[:count])


def plan_for(turn: Turn) -> Plan:
    model, history = model_of(edition_name(turn.options)), History.of(turn)
    for count in range(len(history.clashes)):
        plan_after(model, history.up_to(count))
        if turn.is_out_of_time:
            return plan_after(model, History(Situation.of(turn.view)))
    return plan_after(model, history)


# A rival keeps nothing between its moves, and would otherwise solve each earlier clash again for every one.
@lru_cache(maxsize=64)
def plan_after(model: Model, history: History) -> Plan:
    if not history.clashes:
        return Plan.with_random_hands(model, history.start)
    return plan_after(model, history.up_to(-1)).after(*history.clashes[-1])
