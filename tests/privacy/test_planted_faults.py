"""The kit has teeth: each fault planted here must be caught."""

from dataclasses import replace
from functools import partial

import pytest

from duelhall_server.games import to_all, to_others
from duelhall_server.games.dream_duel import GAME
from duelhall_server.kit import Leak, RuleFault, WeakTest, check_histories, check_positions, check_rules
from tests.games.dream_duel.census import census
from tests.games.dream_duel.hidden import retell, scramble
from tests.support import faults

SEEDS = range(30)
in_view, in_events = partial(faults.in_view, GAME), partial(faults.in_events, GAME)


def in_sides(field, value):
    """A public figure of each player that is worked out from their secrets."""

    def change(state, viewer, shown):
        for player, side in zip(state["players"], shown["sides"], strict=True):
            side[field] = value(player, player["lock"] or {}, side[field])

    return in_view(change)


def opponent(state, viewer):
    return state["players"][0 if viewer == 1 else 1]


def telling_refusal(state, seat, action):
    is_theirs = any(card in action for card in opponent(state, seat)["hand"])
    return "That card is your opponent's." if is_theirs else GAME.why_not(state, seat, action)


def setup_that_shows_the_deal(options, shuffle):
    state, told = GAME.setup(options, shuffle)
    return state, [*told, to_all("Dealt.", hands=[player["hand"][:] for player in state["players"]])]


def keys_in_telling_order(state, viewer):
    view = GAME.view(state, viewer)
    return dict(reversed(view.items())) if "gate" in opponent(state, viewer)["hand"] else view


IN_A_POSITION = {
    "a hand in a view": in_view(lambda state, viewer, _: {"theirs": opponent(state, viewer)["hand"]}),
    "a hand shown to spectators alone": in_view(
        lambda state, viewer, _: viewer is None and {"hand": state["players"][0]["hand"]}
    ),
    "one's own next card": in_view(
        lambda state, viewer, _: viewer == 0 and {"next": state["players"][0]["deck"][0]}
    ),
    "a Spark paid early": in_sides("sparks", lambda _, lock, sparks: sparks - lock.get("spark", 0)),
    "a Twin in the hand count": in_sides(
        "hand_size", lambda _, lock, size: size - (lock.get("card") == "keeps" and lock["spark"])
    ),
    "a Lost card gone from the discard": in_sides(
        "discard", lambda _, lock, pile: pile[1:] if lock.get("from_discard") else pile
    ),
    "deck order in a sort": in_sides(
        "discard", lambda player, _, pile: sorted(pile, key=[*player["deck"], *pile].index)
    ),
    "a leak in one phase only": in_view(
        lambda state, viewer, shown: shown["phase"] == "over" and {"hand": opponent(state, viewer)["hand"]}
    ),
    "a frame's length": in_view(
        lambda state, viewer, _: {"pad": " " * len(str(opponent(state, viewer)["lock"]))}
    ),
    "the order of a map's keys": replace(GAME, view=keys_in_telling_order),
    "a telling error message": replace(GAME, why_not=telling_refusal),
    "actions ordered by the deck": replace(
        GAME,
        actions=lambda state, seat: sorted(
            GAME.actions(state, seat), key=lambda action: state["players"][seat]["deck"][0] not in action
        ),
    ),
}
IN_THE_HISTORY = {
    "a card in an event": in_events(lambda state, seat, action: [to_others(seat, f"They {action}.")]),
    "a card in an event's data": in_events(
        lambda state, seat, action: [to_all("A move.", words=action.split())]
    ),
    "an extra event for a Spark": in_events(lambda state, seat, action: [to_all("…")] * ("spark" in action)),
    "a draw told to the room": in_events(
        lambda state, seat, action: [to_all(state["players"][seat]["hand"][-1])]
    ),
    "the deal in the first snapshot": replace(GAME, setup=setup_that_shows_the_deal),
}


@pytest.mark.parametrize("leaky", IN_A_POSITION.values(), ids=IN_A_POSITION)
def test_a_leak_in_a_position_is_caught(leaky):
    with pytest.raises(Leak):
        check_positions(leaky, scramble=scramble, seeds=SEEDS)


@pytest.mark.parametrize("leaky", IN_THE_HISTORY.values(), ids=IN_THE_HISTORY)
def test_a_leak_in_the_history_is_caught_though_no_position_shows_it(leaky):
    # With takebacks, the test of positions also looks at the events of some moves.
    assert check_positions(replace(leaky, reveals=None), scramble=scramble, seeds=range(3))
    with pytest.raises(Leak, match=r"frame\.events"):
        check_histories(leaky, retell=retell, seeds=SEEDS)


def test_a_scrambler_that_changes_nothing_proves_nothing():
    with pytest.raises(WeakTest):
        check_positions(GAME, scramble=lambda state, viewer, rng: None)
    with pytest.raises(WeakTest):
        check_histories(GAME, retell=lambda story, state, viewer, rng: story)


def then(damage):
    return in_events(lambda state, seat, action: damage(state) and [])


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (then(lambda state: state["players"][0]["deck"].pop()), "conserve"),
        (then(lambda state: state.setdefault("pair", (1, 2))), "changed by storing"),
        (replace(GAME, actions=lambda state, seat: [*GAME.actions(state, seat), "pass"]), "ValueError"),
        (replace(GAME, actions=lambda state, seat: []), "nobody can move"),
        (replace(GAME, apply=lambda state, seat, action, shuffle: []), "does not end"),
        (replace(GAME, why_not=lambda state, seat, action: ""), "no reason"),
        (in_view(lambda state, viewer, _: {"undeclared": 1}), "undeclared"),
    ],
)
def test_a_broken_rule_is_caught(broken, fault):
    with pytest.raises(RuleFault, match=fault):
        check_rules(broken, census=census, most_moves=100)
