"""What the review and the hint are told of a move in Splendor Duel."""

from dataclasses import replace
from random import Random

from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.components import JEWELS
from duelhall_server.games.splendor_duel.state import add_jewel, tier_of
from duelhall_server.review.judging import compare
from duelhall_server.review.summary import verdict_of
from duelhall_server.rivals.splendor_duel import EVALUATION
from duelhall_server.rivals.splendor_duel.network import fitted_network
from tests.games.splendor_duel.table import Table
from tests.rivals.test_splendor_duel import EIGHT_IN_RED, moments, movers_turn, turn_of

EIGHT_IN_BLUE = ["3-blue-b", "3-blue-a", "1-blue-e"]
# They keep those cards in the decks.
FILLERS = ["3-white-a", "3-white-b", "3-green-a"]


def judged(table, played, seconds=0.1):
    return compare(EVALUATION.chances(turn_of(table, seconds=seconds), played), played)


def race(**fields):
    """Seat 0 wins by buying 2-red-c, and seat 1 can already pay for 2-blue-c, which wins too."""
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c", "2-blue-c", *FILLERS], rival_holds="WWUP", **fields)
    for card in EIGHT_IN_BLUE:
        tier_of(table.state, JEWELS[card]["level"])["deck"].remove(card)
        add_jewel(table.state["players"][1], card)
    return table


def kind_of(action):
    verb, *words = action.split()
    return verb, "gold" in words, any(word.startswith("deck") for word in words)


def test_every_kind_of_action_is_estimated_in_each_deal():
    examples = {
        kind_of(action): (moment, action)
        for moment in moments()
        for action in moment.room.actions(moment.state["mover"])
    }
    assert len(examples) == 13
    for moment, played in examples.values():
        turn = movers_turn(moment, seconds=0.01)
        chances = EVALUATION.chances(turn, played)
        assert played in chances
        assert set(chances) <= set(turn.actions)
        assert {len(estimates) for estimates in chances.values()} == {4}
        assert all(0 <= estimate <= 1 for estimates in chances.values() for estimate in estimates)
        assert turn.view == movers_turn(moment).view


def test_the_answer_does_not_depend_on_what_is_cached():
    turn = movers_turn(moments()[40], seconds=0.05)
    first = EVALUATION.chances(replace(turn, rng=Random(1)), None)
    fitted_network.cache_clear()
    assert EVALUATION.chances(replace(turn, rng=Random(1)), None) == first


def test_a_missed_win_is_a_blunder():
    table = race(holds="GGRP")
    judgement = judged(table, table.listed("take")[0])
    assert (judgement.best, judgement.chance, verdict_of(judgement)) == ("buy 2-red-c", 1, "blunder")


def test_a_missed_block_is_a_blunder():
    table = race(holds="GRP")
    judgement = judged(table, table.listed("take")[0])
    assert (judgement.best.split()[::2], verdict_of(judgement)) == (["reserve", "2-blue-c"], "blunder")


def test_a_joker_of_the_wrong_colour_is_a_blunder():
    table = race(holds="GGGGP$$", reserve=["2-joker-a"]).play("buy 2-joker-a")
    judgement = judged(table, "colour blue")
    assert (judgement.best, verdict_of(judgement)) == ("colour red", "blunder")


def test_any_way_of_paying_for_the_win_loses_nothing():
    assert judged(race(holds="GGRP$"), "buy 2-red-c gold pearl").loss == 0


def test_a_privilege_is_judged_by_the_best_way_to_finish_the_turn():
    table = race(holds="GRP", board={"a1": "G", "c3": "G", "e5": "K"}, privileges=(1, 1, 1))
    assert [judged(table, f"privilege {cell}").loss for cell in ("a1", "c3")] == [0, 0]
    assert verdict_of(judged(table, "privilege e5")) == "blunder"


def test_the_same_tokens_from_other_cells_get_no_verdict():
    table = Table(board={"a1": "R", "b1": "G", "c1": "P", "a5": "R", "b5": "G", "c5": "P"})
    judgements = [judged(table, take) for take in ("take a1 b1 c1", "take a5 b5 c5")]
    assert abs(judgements[0].loss - judgements[1].loss) < 0.02
    assert [verdict_of(each) for each in judgements] == [None, None]


def test_a_new_deal_after_a_replenish_allows_no_privilege():
    table = Table(board={"a1": "G", "c3": "W"}, privileges=(2, 0, 1)).play("replenish")
    turn = turn_of(table)
    turn = replace(turn, events=[*turn.events, {"kind": "of-a-later-release"}])
    assert GAME.actions(EVALUATION.redeal(turn), 0) == table.listed()
