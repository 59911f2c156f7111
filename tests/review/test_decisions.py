"""A move is judged only by what its maker knew."""

import copy
import dataclasses
from random import Random

import pytest

from duelhall_protocol.errors import Refusal
from duelhall_protocol.records import parse_record
from duelhall_server import records
from duelhall_server.games import to_all
from duelhall_server.kit import Story, random_match, replay
from duelhall_server.review.decisions import MOST_MOVES, Decisions
from duelhall_server.review.judging import JUDGING_SECONDS, Judgement, judge
from duelhall_server.review.of_record import decisions_of
from duelhall_server.review.summary import summarize
from duelhall_server.rooms.entries import Hinted
from duelhall_server.rooms.practice import started
from tests.records import sealed_tables
from tests.support.games import GAMES, VARIANTS, part
from tests.support.reviews import decisions_through


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_what_was_hidden_from_a_mover_never_changes_the_judgement(game, options):
    retell, rng, compared = part(game, "hidden").retell, Random(0), 0
    moments = list(random_match(game, 11, options=options, style=part(game, "census").style))
    for step in [1, 2, *rng.sample(range(3, len(moments) - 1), 4)]:
        moment = moments[step]
        seat = moment.position.waiting_for[-1]
        twin = list(replay(game, retell(moment.story, copy.deepcopy(moment.state), seat, rng)))
        compared += twin[-1].state != moment.state
        played = rng.choice(moment.room.actions(seat))
        questions = [decisions_through(each).question_for(seat) for each in (moments[: step + 1], twin)]
        assert questions[0] == questions[1]
        first, second = (judge(each._replace(played=played, seconds=0.02)) for each in questions)
        assert first == second
        assert first.best in moment.room.actions(seat)
    assert compared >= 4


def dream_duel(moves, **fields):
    record = {"format": 4, "game": "dream-duel", "shuffles": {"first-player": [0]}, "moves": moves}
    return decisions_of(records.replay(parse_record(record | fields)))


def test_moves_that_were_taken_back_are_neither_judged_nor_remembered():
    standing = [[0, "call height"], [1, "lock palace"]]
    decisions = dream_duel([[0, "call age"], *standing], takebacks=[{"after": 1, "seat": 0}])
    assert [(each.step, each.action) for each in decisions.made] == [(2, "call height"), (3, "lock palace")]
    assert decisions.last_step == 4
    assert decisions.questions == dream_duel(standing).questions


def test_an_evaluation_is_told_where_practice_started_but_of_no_hint():
    *_, start = replay(GAMES["dream-duel"], Story({}, {"first-player": [0]}))
    hint = to_all("A hint.", kind="practice", cause="hint", seat=0)
    decisions = Decisions(start.room.game, {}, moves=0)
    decisions.follow([started(start.position.packed, [], 0), Hinted([hint])], start.position)
    assert [event["cause"] for event in decisions.question_for(0).events] == ["start"]


def test_a_sealed_hand_that_was_never_disclosed_is_judged_only_with_its_owners_secret():
    table = sealed_tables.play(until=lambda table: len(table.chosen) == 6)
    record = parse_record(sealed_tables.record_of(table, sealed_tables.timeout(table)))
    for secrets, judged in [({}, set()), ({0: sealed_tables.SECRETS[0]}, {0})]:
        decisions = decisions_of(records.replay(record, secrets))
        review = summarize(decisions, [Judgement("best", 0.5, 0, 0)] * len(decisions.questions))
        assert {move["seat"] for move in review["moves"]} == {0, 1}
        for move in review["moves"]:
            assert (move["chance"] is not None) == (move["seat"] in judged)
            assert move["seat"] in judged or "never disclosed" in move["why_unjudged"]
        assert review["players"][1] == {"accuracy": None, "total_loss": 0, "luck": None, "costliest": []}


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), sealed_tables.SETTINGS)
def test_a_sealed_match_that_was_played_out_has_every_move_judged(game, options):
    table = sealed_tables.play(game, options)
    decisions = decisions_of(records.replay(parse_record(sealed_tables.record_of(table))))
    assert len(decisions.questions) == len(table.chosen)
    for question in Random(0).sample(decisions.questions, 4):
        assert judge(question._replace(seconds=0.01)).best in question.actions


def test_a_game_with_no_evaluation_says_so():
    other = dataclasses.replace(GAMES["dream-duel"], id="other", title="Other Duel")
    with pytest.raises(Refusal, match="Other Duel has no evaluation"):
        Decisions(other, {}, moves=0)


def test_a_long_match_gets_less_time_for_each_move_and_an_endless_one_is_refused():
    game = GAMES["splendor-duel"]
    questions = decisions_through(random_match(game, 3)).questions
    assert len(questions) * JUDGING_SECONDS > 30
    assert sum(question.seconds for question in questions) == pytest.approx(30)
    with pytest.raises(Refusal, match="1,001 moves"):
        Decisions(game, {}, moves=MOST_MOVES + 1)
