"""The fit restates the inputs and the rules on arrays, so it is held against the rivals and the referee."""

import json
from itertools import count

import numpy as np
import pytest

from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.board import CELL_NAMES
from duelhall_server.games.splendor_duel.components import TOKENS
from duelhall_server.rivals.splendor_duel.distances import PLACES
from duelhall_server.rivals.splendor_duel.inputs import LAYOUT, Encoder
from duelhall_server.rivals.splendor_duel.network import WON, Network
from duelhall_server.rivals.splendor_duel.position import Position
from tests.rivals.test_splendor_duel import moments, undealt
from tuning.splendor_duel.batch import EMPTY, Batch
from tuning.splendor_duel.batch_inputs import INPUTS, inputs_of
from tuning.splendor_duel.batch_plans import Planner
from tuning.splendor_duel.guess import GUESS
from tuning.splendor_duel.learner import returns_of
from tuning.splendor_duel.self_play import CAN_WIN, Samples, leads_of
from tuning.splendor_duel.weights_file import write


def states():
    return [
        each.state
        for each in moments()
        if each.state["phase"] == "action" and not each.state["has_replenished"]
    ]


def test_the_fit_sees_the_inputs_that_the_rivals_see():
    # Each input's vector has a 1 in a field of its own, so the sum lists the inputs.
    shifts = count(0, 16)
    reader = Encoder(
        {
            part: {name: [1 << next(shifts) for _ in range(size)] for name, size in groups.items()}
            for part, groups in LAYOUT.items()
        }
    )
    for state, inputs in zip(states(), inputs_of(Batch.of(states())).T, strict=True):
        listed = np.frombuffer(reader.encode(Position.of(state)).to_bytes(2 * len(INPUTS), "little"), "<u2")
        assert [INPUTS[place] for place in np.flatnonzero(listed != inputs)] == []


def test_written_weights_give_the_rivals_the_leads_that_were_fitted(tmp_path):
    weights = GUESS + np.random.default_rng(0).normal(0, 0.0001, GUESS.shape)
    write(weights, path := tmp_path / "weights.json")
    network, inputs = Network(json.loads(path.read_text())), inputs_of(Batch.of(states())).T
    leads = np.array([network.lead(Position.of(state), state["mover"]) for state in states()])
    can_win = inputs[:, CAN_WIN] > 0
    assert WON > leads[can_win].min() > 7
    assert leads.clip(-6, 6) == pytest.approx(leads_of(inputs, weights).clip(-6, 6), abs=0.06)


def outline(batch):
    """Its one position, but for the order of the reserves."""
    return [field.tolist() for field in batch._replace(reserve=np.sort(batch.reserve, axis=1))[:-1]]


def referee_reaches(state, plan):
    """Only the cells and cards that the plan emptied are tried, since a turn can be played in many ways."""
    kept = {CELL_NAMES[cell] for cell in np.flatnonzero(plan.board != EMPTY)}
    kept |= {card for card, place in PLACES.items() if place in plan.pyramid} | {"replenish", "gold"}
    for action in GAME.actions(state, state["mover"]):
        if kept.isdisjoint(action.split()):
            after = undealt(state)
            GAME.apply(after, state["mover"], action, ScriptedShuffle({}))
            is_over = after["phase"] == "over" or after["turn"] != state["turn"]
            if outline(Batch.of([after])) == outline(plan) if is_over else referee_reaches(after, plan):
                return True
    return False


def test_self_play_ends_each_turn_where_the_referee_could():
    starts = [undealt(state) for state in states()]
    batch, rng = Batch.of(starts), np.random.default_rng(0)
    plans = Planner(batch, rng).plans()
    assert set(plans.origin) == set(batch.places)
    assert (plans.stock + plans.tokens.sum(0) <= np.array([*TOKENS.values()])[:, None]).all()
    before = batch.at(plans.origin)
    # A replenish is left out, since the referee would mix the bag differently.
    is_comparable = ((plans.board == before.board) | (plans.board == EMPTY)).all(0)
    is_comparable &= (before.stock + before.tokens.sum(0) >= plans.stock + plans.tokens.sum(0)).all(0)
    buys = plans.bonuses.sum((0, 1)) > before.bonuses.sum((0, 1))
    for chosen in (is_comparable & buys, is_comparable & ~buys):
        for place in rng.choice(np.flatnonzero(chosen), 100, replace=False):
            assert referee_reaches(starts[plans.origin[place]], plans.at([place]))


def test_a_return_blames_no_position_for_the_move_that_explored_from_it():
    # Seat 0 gives up 30 points of chance, and seat 1 then wins.
    samples = Samples(None, np.array([1, -1]), np.array([0.3, 0]), np.array([2]), np.array([0.0]))
    chances = np.array([0.5, 0.8])
    assert returns_of(samples, chances, trace=1) == pytest.approx([0.3, 1])
    assert returns_of(samples, chances, trace=0) == pytest.approx([0.5, 1])
