"""The actions that a search compares. The referee plays each one, so any legal action will do."""

from collections.abc import Iterator, Sequence
from math import log
from operator import attrgetter
from typing import NamedTuple, Self

from duelhall_protocol.seats import other
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.splendor_duel.actions import legal_actions
from duelhall_server.games.splendor_duel.components import TOKEN_LIMIT
from duelhall_server.games.splendor_duel.play import apply
from duelhall_server.games.splendor_duel.state import State
from duelhall_server.rivals import Turn
from duelhall_server.rivals.splendor_duel.deals import sample_deals
from duelhall_server.rivals.splendor_duel.gems import ONE, count, size
from duelhall_server.rivals.splendor_duel.network import WON, Network, chance_of
from duelhall_server.rivals.splendor_duel.plans import all_plans
from duelhall_server.rivals.splendor_duel.position import DrawOrder, Position, mixed_bag
from duelhall_server.rivals.splendor_duel.tree import Node


class Deal(NamedTuple):
    """One guess at all that is hidden or still to be shuffled."""

    state: State
    shuffle: SeededShuffle
    draw_order: DrawOrder

    @classmethod
    def sample(cls, turn: Turn, count: int) -> list[Self]:
        states = sample_deals(turn, count)
        return [cls(state, SeededShuffle(turn.rng.randbytes(32)), mixed_bag(turn.rng)) for state in states]

    def without_decks(self) -> Self:
        """For a judgement from few deals, in which a sampled card would only be noise."""
        state = self.state.copy()
        state["pyramid"] = [{"deck": [], "cards": tier["cards"]} for tier in state["pyramid"]]
        return self._replace(state=state)

    def after(self, action: str) -> Self:
        state = _branch(self.state)
        apply(state, state["mover"], action, self.shuffle)
        return self._replace(state=state)

    @property
    def position(self) -> Position:
        return Position.of(self.state, self.draw_order)


class Candidate:
    """An action, with a search tree for each deal."""

    def __init__(self, action: str, deals: Sequence[Deal], network: Network) -> None:
        self.action, self.visits = action, 0
        self._seat, self._network = deals[0].state["mover"], network
        self.trees = [self._tree(deal) for deal in deals]
        self.lead = self._mean_lead()

    def grow(self) -> None:
        self.visits += 1
        min(self.trees, key=attrgetter("visits")).grow(self._seat, self._network)
        self.lead = self._mean_lead()

    def _mean_lead(self) -> float:
        """The chances are averaged, so that one decided deal does not outvote the others."""
        chance = sum([chance_of(tree.lead) for tree in self.trees]) / len(self.trees)
        return log(chance / (1 - chance))

    def _tree(self, before: Deal) -> Node:
        deal = before.after(self.action)
        position, state = deal.position, deal.state
        if outcome := state["outcome"]:
            return Node(position, 0 if outcome["winner"] is None else WON, is_final=True)
        if state["turn"] != before.state["turn"]:
            return Node(position, self._network.lead(position, self._seat))
        if state["phase"] != "action":
            return Node.mid_turn(position, dict.fromkeys(_endings(deal)), self._network)
        plans = all_plans(position, self._network, has_replenished=state["has_replenished"])
        return Node.mid_turn(position, [after for _, after in plans], self._network)


def first_impressions(turn: Turn, deal: Deal, network: Network) -> dict[str, float]:
    """For each action worth weighing, the best first, the lead after the best way to finish the turn."""
    deal = deal.without_decks()
    if deal.state["phase"] == "action":
        leads: dict[str, float] = {}
        for action, after in all_plans(deal.position, network, has_replenished=deal.state["has_replenished"]):
            lead = network.lead(after, turn.seat)
            leads[action] = max(lead, leads.get(action, lead))
    else:
        leads = {action: Candidate(action, [deal], network).lead for action in turn.actions}
    return dict(sorted(leads.items(), key=lambda item: -item[1]))


def _endings(deal: Deal) -> Iterator[Position]:
    """Each position in which the decisions that the mover owes can end the turn."""
    state = deal.state
    if state["phase"] in ("action", "over"):
        yield deal.position
    elif state["phase"] == "discard":
        yield from _after_discards(deal.position, plays_again=state["extra_turn"])
    else:
        for decision in legal_actions(state, state["mover"]):
            yield from _endings(deal.after(decision))


def _after_discards(position: Position, *, plays_again: bool) -> Iterator[Position]:
    """Gold is kept. The referee is not asked, since it would go through every order of the same discards."""
    seat, mover, opponent, grid, cards, draw_order = position
    handfuls = [mover.gems]
    for _ in range(size(mover.gems) + mover.gold - TOKEN_LIMIT):
        handfuls = sorted({gems - one for gems in handfuls for one in ONE.values() if count(gems, one)})
    for gems in handfuls:
        hand = mover._replace(gems=gems)
        if plays_again or mover.estate.wins:
            yield Position(seat, hand, opponent, grid, cards, draw_order)
        else:
            yield Position(other(seat), opponent, hand, grid, cards, draw_order)


def _branch(state: State) -> State:
    """A copy of all that an action can change, which is far cheaper than a deep copy."""
    branch = state.copy()
    branch["board"], branch["bag"] = state["board"].copy(), state["bag"].copy()
    branch["royals"] = state["royals"].copy()
    branch["pyramid"] = [
        {"deck": tier["deck"].copy(), "cards": tier["cards"].copy()} for tier in state["pyramid"]
    ]
    branch["players"] = [player.copy() for player in state["players"]]
    for player in branch["players"]:
        player["cards"], player["royals"] = player["cards"].copy(), player["royals"].copy()
        player["reserve"], player["joker_colours"] = player["reserve"].copy(), player["joker_colours"].copy()
        for counts in ("tokens", "bonuses", "colour_points"):
            player[counts] = player[counts].copy()
    return branch
