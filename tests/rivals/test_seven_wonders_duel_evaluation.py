import json
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

from duelhall_server.review.judging import compare
from duelhall_server.review.summary import verdict_of
from duelhall_server.rivals.seven_wonders_duel import EVALUATION
from duelhall_server.rivals.seven_wonders_duel.masks import BIT, bits_in
from duelhall_server.rivals.seven_wonders_duel.network import KNOTS, UNIT, Network, fitted_network
from duelhall_server.rivals.seven_wonders_duel.notation import position_of
from duelhall_server.rivals.seven_wonders_duel.position import LAYOUT, MID_MOVE, OVER, PENDING, SEAT
from duelhall_server.rivals.seven_wonders_duel.rotation import Rotation
from tests.games.seven_wonders_duel.tables import Table, table
from tests.rivals.test_seven_wonders_duel import DRAFTS, FIVE_SYMBOLS, moments, turn_at
from tuning.seven_wonders_duel import weights_file
from tuning.seven_wonders_duel.learner import Learner
from tuning.seven_wonders_duel.self_play import MOST_FEATURES, SelfPlay

WEIGHTS = json.loads(weights_file.PATH.read_text(encoding="utf-8"))


def judged(made, played):
    return compare(EVALUATION.chances(turn_at(made.position, seconds=0.1), played), played)


def test_the_packed_network_agrees_with_plain_arithmetic():
    self_play, compared = SelfPlay(), 0
    for real, _ in moments("preset", 2):
        position = position_of(real.state)
        if position[PENDING] & (MID_MOVE | OVER):
            continue
        amounts = np.frombuffer(self_play.row(position), np.uint8).reshape(2, MOST_FEATURES)
        rows = np.array([WEIGHTS["features"][name] for name in self_play.columns]) / UNIT
        worths, units = np.split(amounts[:, : len(rows)] @ rows, [len(KNOTS)], axis=1)
        own, other = np.split(units, 2, axis=1)
        left, hidden = position[LAYOUT].left_in_match, np.maximum(own + other[::-1], 0).sum(axis=1)
        sides = [np.interp(left, KNOTS, worths[seat]) + hidden[seat] for seat in (0, 1)]
        expected = WEIGHTS["scales"][left] * (sides[position[SEAT]] - sides[1 - position[SEAT]])
        assert fitted_network().log_odds(position) == pytest.approx(expected)
        compared += 1
    assert compared > 30


def test_the_weights_were_fitted_for_todays_features():
    self_play = SelfPlay()
    for seed in range(10):
        self_play.match(fitted_network(), seed)
    assert len(self_play.columns) > 300
    assert set(self_play.columns) <= set(WEIGHTS["features"])


def test_a_little_fitting_learns_that_points_win():
    self_play, learner = SelfPlay(), Learner(seed=0)
    records = [self_play.match(Network(learner.export(self_play.columns)), seed) for seed in range(12)]
    learner.measure_features(records)
    scores = [learner.learn(records, rate=0.002) for _ in range(40)]
    assert scores[-1] < scores[0] / 2
    assert min(learner.export(self_play.columns)["features"]["points"][: len(KNOTS)]) > 0


def test_a_round_of_deals_puts_each_unseen_card_in_each_face_down_slot_once():
    state = Table().state
    position = position_of(state)
    rotation = Rotation(state, position)
    deals = [deal.cards[1] for deal in rotation.deals(rotation.length, Random(0))]
    for slot in state["face_down"]:
        assert Counter(deal[slot] for deal in deals) == Counter(bits_in(position[LAYOUT].unseen))
    assert all(len(set(filter(None, deal))) == len(state["face_down"]) for deal in deals)
    assert BIT[state["layout"][state["face_down"][0]]] & position[LAYOUT].unseen


@pytest.mark.parametrize("draft", DRAFTS)
def test_every_choice_gets_equally_many_chances_for_each_action_and_for_the_one_played(draft):
    for _, turn in moments(draft, 3):
        played = turn.actions[-1]
        chances = EVALUATION.chances(replace(turn, seconds=0.005, events=()), played)
        assert played in chances
        assert set(chances) <= set(turn.actions)
        assert len({len(estimates) for estimates in chances.values()}) == 1
        assert all(0 <= each <= 1 for estimates in chances.values() for each in estimates)


def test_a_missed_win_is_a_blunder():
    made = table(FIVE_SYMBOLS, "palace town_hall pyramids", cards="senate university", age=3, is_last=True)
    judgement = judged(made, "discard university")
    assert (judgement.best, judgement.chance) == ("build university", 1)
    assert verdict_of(judgement) == "blunder"


def test_a_missed_block_is_a_blunder():
    made = table("pyramids sphinx town_hall", cards="palace arsenal", age=3, is_last=True, pawn=-6)
    judgement = judged(made, "build palace")
    assert judgement.best.endswith("arsenal")
    assert verdict_of(judgement) == "blunder"


def test_a_needless_risk_of_turning_up_the_losing_card_is_not_excused_as_noise():
    """Taking the Palace turns up a card, and two of those unseen would give the opponent six symbols."""
    layout = [None] * 20
    layout[15], layout[18], layout[1] = "university", "palace", "obelisk"
    seen = (
        "town_hall gardens pantheon senate study chamber_of_commerce arsenal pretorium fortifications circus"
    )
    made = table(
        "pyramids sphinx", FIVE_SYMBOLS, cards="", age=3, layout=layout, face_down=[15], discard=seen.split()
    )
    judgement = judged(made, "build palace")
    assert judgement.best.endswith("obelisk")
    assert judgement.noise < 0.1
    assert verdict_of(judgement) == "blunder"


def test_moves_that_win_alike_lose_nothing():
    made = table("pyramids sphinx town_hall", cards="palace senate", age=3)
    assert judged(made, "discard senate").loss == 0


@pytest.mark.parametrize("draft", ["rulebook", "pass"])
def test_a_wonder_with_an_extra_turn_is_the_better_pick(draft):
    hand = ["colossus", "temple_of_artemis", "great_lighthouse", "circus_maximus"]
    chances = EVALUATION.chances(turn_at(Table(draft, {"wonders": hand}).position), None)
    assert max(chances, key=lambda action: fmean(chances[action])) == "draft temple_of_artemis"
