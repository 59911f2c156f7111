"""The tools in tuning/ are seldom run, so these keep them in step with the rivals."""

from random import Random

import numpy as np
import pytest

from duelhall_server.games.dream_duel import GAME
from duelhall_server.games.dream_duel.editions import EDITIONS
from duelhall_server.kit import random_match
from duelhall_server.rivals.dream_duel import EVALUATION
from duelhall_server.rivals.dream_duel.worth import CONDITIONS, HOLDINGS
from tests.support.rivals import turn_at
from tuning.dream_duel.exploiter import against_strong
from tuning.dream_duel.fit import fit
from tuning.dream_duel.proxy import TERRAINS, estimate


@pytest.mark.parametrize(("name", "drawn"), [("1", 0.46), ("2", 0.27)])
def test_the_proxy_is_near_the_share_of_clashes_that_strong_rivals_draw(name, drawn):
    edition = EDITIONS[name]
    ratings = np.array([[list(place["ratings"].values()) for place in edition.places.values()]])
    terrains = np.array([[TERRAINS.index(place["terrain"]) for place in edition.places.values()]])
    assert estimate(ratings, terrains, edition.hand_size).draws[0] == pytest.approx(drawn, abs=0.03)


def test_the_fit_learns_that_a_strong_card_is_worth_more_than_a_weak_one():
    [model] = fit(EDITIONS["2"], rounds=1, matches=2, rng=Random(0))
    strong, weak = (model.weights[HOLDINGS.index(f"first {card}")] for card in ("lighthouse", "palace"))
    assert strong[CONDITIONS.index("early")] > weak[CONDITIONS.index("early")]


def test_the_exploiter_makes_a_best_reply():
    for moment in list(random_match(GAME, 3, options={"edition": "2"}))[:9]:
        turn = turn_at(moment, moment.position.waiting_for[0])
        chances = {action: estimates[0] for action, estimates in EVALUATION.chances(turn, None).items()}
        assert chances[against_strong(turn)] > max(chances.values()) - 0.005
