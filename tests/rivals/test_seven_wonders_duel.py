from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from duelhall_protocol.seats import SEATS
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.rivals import Turn
from duelhall_server.rivals.arena import Contest
from duelhall_server.rivals.seven_wonders_duel import RIVALS
from duelhall_server.rivals.seven_wonders_duel.deals import sample_deal
from tests.games.seven_wonders_duel.census import DECISIONS, census, style
from tests.games.seven_wonders_duel.tables import YOU, Table, table

DRAFTS = GAME.options["draft"]
FIVE_SYMBOLS = "scriptorium pharmacist workshop apothecary academy"
careful_levels = pytest.mark.parametrize("level", ["standard", "strong"])


def turn_at(position, seat=YOU, *, events=(), seed=0, seconds=0.02, **fields):
    return Turn(
        seat=seat,
        view=deepcopy(position.view(seat)),
        actions=position.actions[seat],
        events=events,
        options={},
        catalogue=GAME.catalogue,
        rng=Random(seed),
        seconds=seconds,
        **fields,
    )


def choices(level, made):
    return {RIVALS[level](turn_at(made.position, seed=seed)) for seed in range(3)}


def moments(draft, seed):
    """Each position of a match in which a seat may move, with that seat's turn."""
    rng, shuffle = Random(seed), SeededShuffle(bytes([seed]))
    choose = style(rng)
    position, news = Position.deal(GAME, {"draft": draft}, shuffle)
    history = list(news)
    while not position.outcome:
        movers = [seat for seat in SEATS if position.actions[seat]]
        for seat in movers:
            events = events_for(seat, history, ("Ana", "Ben"))
            yield position, turn_at(position, seat, events=events, seed=rng.random())
        seat = rng.choice(movers)
        position, news = position.play(seat, choose(seat, position.actions[seat]), shuffle)
        history += news


@pytest.mark.parametrize("draft", DRAFTS)
def test_a_sampled_deal_shows_what_was_seen_and_holds_every_component(draft):
    ages = set()
    for seed in range(3):
        for position, turn in moments(draft, seed):
            deal = sample_deal(turn)
            assert GAME.view(deal, turn.seat) == turn.view
            assert GAME.actions(deal, turn.seat) == list(turn.actions)
            assert deal["decision"] == position.state["decision"]
            assert [len(deck) for deck in deal["decks"]] == [len(deck) for deck in position.state["decks"]]
            census(deal)
            ages.add(deal["age"])
    assert ages == ({1, 2, 3} if draft == "preset" else {0, 1, 2, 3})


@pytest.mark.parametrize("kind", DECISIONS)
def test_a_sampled_deal_keeps_a_pending_decision(kind):
    position, turn = next(
        (position, turn)
        for seed in range(20)
        for position, turn in moments("rulebook", seed)
        if turn.view["decision"] and turn.view["decision"]["kind"] == kind
    )
    deal = sample_deal(turn)
    assert deal["decision"] == position.state["decision"]
    assert GAME.view(deal, turn.seat) == turn.view
    assert GAME.actions(deal, turn.seat) == list(turn.actions)
    census(deal)


def test_a_sampled_deal_remembers_the_hand_that_was_passed():
    position, turn = next(each for each in moments("pass", 0) if each[1].view["draft"]["round"] == 2)
    passed = [
        sorted(state["draft"]["batches"][1 - turn.seat]) for state in (sample_deal(turn), position.state)
    ]
    assert passed[0] == passed[1]


def test_sampled_deals_differ_in_what_is_face_down():
    position = Table().position
    assert len({tuple(sample_deal(turn_at(position, seed=seed))["layout"]) for seed in range(5)}) == 5


def test_a_sampled_deal_makes_up_the_passed_hand_if_the_seat_was_never_told_it():
    _, turn = next(each for each in moments("pass", 0) if each[1].view["draft"]["round"] == 2)
    for events in ([{"kind": "unheard-of"}], [{"kind": "offer", "wonders": turn.view["draft"]["offer"]}]):
        deal = sample_deal(replace(turn, events=events))
        assert GAME.view(deal, turn.seat) == turn.view
        assert len(deal["draft"]["batches"][1 - turn.seat]) == 3
        census(deal)


@pytest.mark.parametrize("draft", DRAFTS)
@pytest.mark.parametrize("level", RIVALS)
def test_each_level_plays_a_whole_legal_match(level, draft):
    contest = Contest(game=GAME.id, bots=(level, level), options={"draft": draft}, seconds=0.005)
    assert contest.match(seed=1)[-1].room.outcome


@pytest.mark.parametrize("level", RIVALS)
def test_a_choice_is_repeatable_and_leaves_the_turn_alone(level):
    position = Table().position
    turns = [turn_at(position, seed=7) for _ in range(2)]
    assert RIVALS[level](turns[0]) == RIVALS[level](turns[1])
    assert turns[0].view == position.view(YOU)


@careful_levels
def test_a_win_by_arms_is_taken(level):
    assert choices(level, table(cards="palace arsenal", age=3, pawn=6)) == {"build arsenal"}


@careful_levels
def test_a_win_by_science_is_taken(level):
    assert choices(level, table(FIVE_SYMBOLS, cards="palace university", age=3)) == {"build university"}


@careful_levels
def test_a_pair_is_built_to_win_with_law(level):
    made = table(FIVE_SYMBOLS, cards="palace study", age=3, progress_tokens=["philosophy", "law"])
    assert choices(level, made) == {"build study"}
    assert choices(level, made.play("build study")) == {"progress law"}


@careful_levels
def test_a_sure_win_is_preferred_to_the_luck_of_the_great_library(level):
    made = table(FIVE_SYMBOLS, cards="university", unbuilt="great_library", age=3, progress_tokens=[])
    assert choices(level, made) == {"build university"}


@careful_levels
@pytest.mark.parametrize(
    ("card", "danger"), [("university", {"opponent": FIVE_SYMBOLS}), ("arsenal", {"pawn": -6})]
)
def test_the_card_that_would_win_for_the_opponent_is_taken_away(level, card, danger):
    made = table(cards=f"palace {card}", coins=(0, 30), you="quarry", age=3, **danger)
    assert choices(level, made) == {f"discard {card}"}


@careful_levels
def test_the_card_that_would_win_for_the_opponent_is_left_covered(level):
    layout = [None] * 20
    layout[15], layout[18], layout[17], layout[19] = "university", "palace", "obelisk", "port"
    made = table(opponent=FIVE_SYMBOLS, cards="", age=3, layout=layout, face_down=[])
    assert "build palace" in made.actions()
    assert {action.split()[-1] for action in choices(level, made)} == {"port"}


def test_strong_mixes_its_picks_in_the_pass_draft_and_favours_the_better_wonders():
    hand = ["sphinx", "appian_way", "statue_of_zeus", "colossus"]
    position = Table("pass", {"wonders": hand}).position
    picks = Counter(RIVALS["strong"](turn_at(position, seed=seed)) for seed in range(100))
    assert max(picks.values()) < 80
    assert picks["draft colossus"] < 10


def test_strong_still_moves_when_it_is_out_of_time():
    turn = turn_at(Table().position, seconds=1, deadline=0)
    assert RIVALS["strong"](turn) in turn.actions


def test_easy_builds_the_card_it_looks_at_unless_it_must_trade():
    made = table(cards="altar baths", is_last=True)
    picks = Counter(RIVALS["easy"](turn_at(made.position, seed=seed)) for seed in range(100))
    assert "discard altar" not in picks
    assert 0 < picks["build baths"] < picks["discard baths"]
