"""Verdicts, the graph, luck and accuracy, from judgements that the test supplies."""

import pytest
from pydantic import TypeAdapter

from duelhall_protocol.reviews import Review
from duelhall_server.kit import Story, random_match, replay
from duelhall_server.review.decisions import Decisions
from duelhall_server.review.judging import Judgement, compare
from duelhall_server.review.summary import summarize, verdict_of
from duelhall_server.rooms.practice import started
from tests.support.games import GAMES
from tests.support.reviews import decisions_through

DREAM = GAMES["dream-duel"]
CLASH = [(0, "call age"), (1, "lock palace"), (0, "lock palace")]
NEXT_CALL = (1, "call height")


def review_of(moves, *judgements):
    decisions = decisions_through(replay(DREAM, Story({}, {"first-player": [0]}, moves)))
    review = summarize(decisions, [Judgement("best", *each) for each in judgements])
    assert TypeAdapter(Review).validate_python(review, strict=True) == review
    return review


@pytest.mark.parametrize(
    ("loss", "noise", "verdict"),
    [
        (0.0499, 0, None),
        (0.05, 0, "inaccuracy"),
        (0.0999, 0.09, "inaccuracy"),
        (0.1, 0, "mistake"),
        (0.15, 0.149, "blunder"),
        (0.3, 0.3, None),
    ],
)
def test_a_drop_has_its_verdict_unless_it_is_within_the_noise(loss, noise, verdict):
    assert verdict_of(Judgement("best", 0.6, loss, noise)) == verdict


def test_luck_that_two_moves_share_is_no_noise_in_their_difference():
    steady = compare({"good": [0.2, 0.9, 0.4, 0.7], "bad": [0.1, 0.8, 0.3, 0.6]}, "bad")
    assert steady == Judgement("good", chance=0.55, loss=0.1, noise=0)
    erratic = compare({"good": [0.2, 0.9, 0.4, 0.7], "bad": [0.6, 0.3, 0.8, 0.1]}, "bad")
    assert erratic == Judgement("good", chance=0.55, loss=0.1, noise=0.5774)


def test_a_move_as_good_as_any_is_the_best():
    assert compare({"one": [0.5], "other": [0.5]}, "other") == Judgement("other", 0.5, 0, 0)
    assert compare({"worse": [0.4], "better": [0.5]}, None) == Judgement("better", 0.5, 0, 0)


def test_skill_and_luck_together_explain_the_graph():
    review = review_of([*CLASH, NEXT_CALL], (0.6, 0, 0), (0.5, 0.2, 0), (0.7, 0.05, 0), (0.15, 0.1, 0))
    # The two locks were chosen at once, by players who put seat 0's chance at 0.5 and at 0.7.
    assert [(point["step"], point["chance"]) for point in review["graph"]] == [
        (0, 0.6),
        (1, 0.6),
        (2, 0.8),
        (3, 0.85),
        (4, 0.95),
    ]
    assert [move["is_simultaneous"] for move in review["moves"]] == [False, True, True, False]
    assert [move["luck"] for move in review["moves"]] == [None, 0, 0.1, None]
    first, second = review["players"]
    assert (first["luck"], second["luck"]) == (0.2, -0.2)
    assert (first["total_loss"], second["total_loss"]) == (0.05, 0.3)
    assert (first["costliest"], second["costliest"]) == ([2], [1, 3])
    assert second["accuracy"] == (0.25 + 0.5) / 2


def test_the_position_that_practice_starts_from_is_no_luck():
    *_, start, called = replay(DREAM, Story({}, {"first-player": [0]}, CLASH[:1]))
    decisions = Decisions(DREAM, {}, moves=1)
    decisions.follow([started(start.position.packed, [], 0)], start.position)
    decisions.follow(called.log[-1:], called.position)
    assert summarize(decisions, [Judgement("best", 0.9, 0, 0)])["players"][0]["luck"] == 0
    assert review_of(CLASH[:1], (0.9, 0, 0))["players"][0]["luck"] == 0.4


def test_a_loss_within_the_noise_costs_no_accuracy():
    player = review_of(CLASH[:1], (0.6, 0.2, 0.25))["players"][0]
    assert (player["accuracy"], player["total_loss"], player["costliest"]) == (1, 0, [])


@pytest.mark.parametrize(
    ("later", "accuracy"),
    [((0.01, 0, 0), 0.25), ((0.99, 0.02, 0), 0.25), ((0.05, 0, 0), 0.625), ((0.99, 0.1, 0), 0.375)],
    ids=["lost", "won", "still open", "thrown open"],
)
def test_a_move_in_a_decided_match_is_left_out_of_the_accuracy(later, accuracy):
    review = review_of(CLASH, (0.6, 0.2, 0), (0.01, 0, 0), later)
    # The second player made no other move, so that one counts.
    assert [player["accuracy"] for player in review["players"]] == [accuracy, 1]


def test_a_match_with_no_move_has_an_empty_review():
    review = review_of([])
    assert (review["moves"], review["graph"]) == ([], [])
    assert review["players"] == [{"accuracy": None, "total_loss": 0, "luck": None, "costliest": []}] * 2


def test_a_whole_match_ends_at_its_result_and_names_three_moves_of_each_player():
    decisions = decisions_through(random_match(GAMES["splendor-duel"], 3))
    judgements = [Judgement("best", 0.5, 0.02 + number / 2000, 0) for number in range(len(decisions.made))]
    review = summarize(decisions, judgements)
    won = decisions.position.outcome["winner"] == 0
    assert review["graph"][-1] == {"step": len(decisions.made), "chance": float(won)}
    assert any(move["is_forced"] for move in review["moves"])
    for seat, player in enumerate(review["players"]):
        own = [i for i, move in enumerate(review["moves"]) if move["seat"] == seat and not move["is_forced"]]
        assert player["costliest"] == own[:-4:-1]
