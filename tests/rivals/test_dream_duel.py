from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.dream_duel import GAME
from duelhall_server.games.dream_duel.cards import DECK
from duelhall_server.games.position import Position
from duelhall_server.kit import random_match
from duelhall_server.review.judging import Question, compare, judge
from duelhall_server.review.summary import verdict_of
from duelhall_server.rivals.dream_duel import EVALUATION, RIVALS
from duelhall_server.rivals.dream_duel.beliefs import History, plan_after, plan_for
from duelhall_server.rivals.dream_duel.equilibrium import Holders, Player, Table, solve
from duelhall_server.rivals.dream_duel.plan import Effort, Plan
from duelhall_server.rivals.dream_duel.ranges import CARDS, counts_of, spread_of
from duelhall_server.rivals.dream_duel.situation import Play, Situation
from duelhall_server.rivals.dream_duel.worth import model_of
from tests.games.dream_duel.census import census
from tests.support.rivals import turn_at
from tuning.dream_duel.exploitability import gain_of_best_reply

SECOND = {"edition": "2"}
each_edition = pytest.mark.parametrize("options", [{}, SECOND], ids=["first", "second"])


def turns_of(options, seed):
    for moment in random_match(GAME, seed, options=options):
        yield from ((moment, turn_at(moment, seat)) for seat in moment.position.waiting_for)


def opening(edition="2"):
    return plan_after(model_of(edition), History(Situation(caller=0)))


@pytest.mark.long
@each_edition
def test_a_range_holds_the_true_hand_and_only_possible_ones(options):
    for moment, turn in turns_of(options, 3):
        assert len(History.of(turn).clashes) == turn.view["clash"] - 1
        for player, hands in zip(moment.state["players"], plan_for(turn).ranges, strict=True):
            unseen = counts_of(player["hand"] + player["deck"])
            assert hands[counts_of(player["hand"])] > 0
            assert sum(hands.values()) == pytest.approx(1)
            assert {sum(hand) for hand in hands} == {len(player["hand"])}
            assert all(held <= copies for hand in hands for held, copies in zip(hand, unseen, strict=True))


def test_a_poor_lock_shows_that_the_best_card_was_not_in_the_hand():
    plays = [Play.of(card, spark=False) for card in ("lighthouse", "forum")]
    following = opening().after("height", plays, winner=0)
    lighthouse = CARDS.index("lighthouse")
    before, after = (1 - spread_of(plan.ranges[1].items())[lighthouse][0] for plan in (opening(), following))
    assert after < before - 0.05


def test_the_ranges_start_again_when_the_hands_are_dealt_anew_or_the_events_are_missing():
    turn = next(turn for _, turn in turns_of(SECOND, 3) if turn.view["clash"] == 4)
    hint, start = ({"kind": "practice", "cause": cause, "seat": 0} for cause in ("hint", "start"))
    assert len(History.of(replace(turn, events=[*turn.events, hint, {"kind": "new"}])).clashes) == 3
    for events in ([*turn.events, start], []):
        assert History.of(replace(turn, events=events)) == History(Situation.of(turn.view))
    assert RIVALS["strong"](replace(turn, deadline=0)) in turn.actions


@pytest.mark.parametrize("edition", ["1", "2"])
@pytest.mark.parametrize("seat", [0, 1], ids=["caller", "other"])
def test_knowing_the_strategy_gains_almost_nothing_in_a_clash(edition, seat):
    plan = opening(edition)
    assert gain_of_best_reply(plan, seat) < 0.001
    hands, calls = plan.ranges[seat], [None] if seat == 0 else plan.situation.calls
    mixing = sum(
        chance * (max(choices.values()) < 0.9)
        for called in calls
        for chance, choices in zip(hands.values(), plan.choices(seat, list(hands), called), strict=True)
    )
    assert mixing / len(calls) > 0.05


@pytest.mark.long
def test_a_long_solution_stays_settled():
    plan = Plan.with_random_hands(model_of("2"), Situation(caller=0), Effort(rounds=150))
    assert gain_of_best_reply(plan, seat=0) < 0.001


def last_clash(hand, called):
    """Four claims each, in the twelfth clash. Only seat 0 has a Spark."""
    state = Position.deal(GAME, SECOND, SeededShuffle(bytes(32)))[0].state
    for player, held, sparks in zip(state["players"], (hand, ["bazaar"] * 4), (1, 0), strict=True):
        claims = ["quarter"] * 4
        deck = list((Counter(DECK) - Counter(held + claims)).elements())
        player.update(hand=held, claims=claims, deck=deck, sparks=sparks)
    shown = {"number": 11, "called": "legend", "cards": [], "winner": None, "veiled": False}
    state.update(caller=0, called=called, last_clash=shown)
    return Question.at(Position(GAME, state), SECOND, 0, [])


def test_missing_a_certain_win_is_a_blunder():
    question = last_clash(["keeps", "keeps", "bazaar", "gate"], "age")
    assert judge(question._replace(played="lock keeps spark")) == ("lock keeps spark", 1, 0, 0)
    assert verdict_of(judge(question._replace(played="lock bazaar"))) == "blunder"


def test_a_longer_search_agrees_with_a_short_one_but_is_not_the_same():
    _, turn = next(each for each in turns_of(SECOND, 3) if each[1].view["called"])
    short = EVALUATION.chances(turn, None)
    worst = min(short, key=lambda action: fmean(short[action]))
    brief, long = compare(short, worst), compare(EVALUATION.chances(replace(turn, seconds=1), worst), worst)
    assert long.best == brief.best
    assert 0 < abs(long.chance - brief.chance) < 0.05


def test_the_chances_do_not_depend_on_what_was_solved_before():
    turn = next(turn for _, turn in turns_of(SECOND, 3) if turn.view["clash"] == 3)
    first = EVALUATION.chances(turn, None)
    plan_after.cache_clear()
    assert EVALUATION.chances(turn, None) == first
    assert list(first) == turn.actions


@each_edition
def test_a_redeal_keeps_the_view_and_the_cards_but_not_the_secrets(options):
    changed = 0
    for moment, turn in turns_of(options, 5):
        position = Position(GAME, EVALUATION.redeal(turn))
        turn.view["sides"][1 - turn.seat]["locked"] = False
        assert position.view(turn.seat) == turn.view
        assert position.actions[turn.seat] == turn.actions
        assert census(position.state) == census(moment.state)
        assert position.state.keys() == moment.state.keys()
        changed += (
            position.state["players"][1 - turn.seat]["hand"] != moment.state["players"][1 - turn.seat]["hand"]
        )
    assert changed > 20


def test_the_solver_survives_hands_of_very_different_worth():
    holders = [Holders([0, 1], [50, -50]), Holders([0], [0])]
    table = Table(payoffs=[[0, 1], [-1, 0]], slopes=[[1, 1], [1, 1]])
    caller, answerer = (Player([0.5, 0.5], [holders], [table]) for _ in range(2))
    [calls], [answers] = solve(caller, [answerer], rounds=20)[-1]
    assert calls.chances == answers.chances == pytest.approx([1, 0])
