from collections import Counter
from copy import deepcopy
from functools import cache
from random import Random

import pytest

from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.kit import random_match
from duelhall_server.rivals import Turn
from duelhall_server.rivals.arena import Contest
from duelhall_server.rivals.splendor_duel import RIVALS
from duelhall_server.rivals.splendor_duel.deals import sample_deal, sample_deals
from duelhall_server.rivals.splendor_duel.gems import ONE, lacking, pack, size
from duelhall_server.rivals.splendor_duel.network import fitted_network
from duelhall_server.rivals.splendor_duel.plans import all_plans
from duelhall_server.rivals.splendor_duel.position import Position
from tests.games.splendor_duel.census import census, style
from tests.games.splendor_duel.table import Table
from tests.support.rivals import turn_at

EIGHT_IN_RED = ["3-red-b", "3-red-a", "1-red-e", "1-blue-a"]
careful_levels = pytest.mark.parametrize("level", ["standard", "strong"])


@cache
def moments():
    matches = (random_match(GAME, seed, style=style) for seed in (1, 5, 6, 7))
    return [moment for match in matches for moment in match if not moment.room.outcome]


def movers_turn(moment, **fields):
    return turn_at(moment, moment.state["mover"], **fields)


def turn_of(table, seed=0, seconds=0.02, **fields):
    seat = table.state["mover"]
    return Turn(
        seat=seat,
        view=deepcopy(table.view(seat)),
        actions=table.listed(),
        events=table.events(seat),
        options={},
        catalogue=GAME.catalogue,
        rng=Random(seed),
        seconds=seconds,
        **fields,
    )


def choice(level, table, seed=0, **fields):
    return RIVALS[level](turn_of(table, seed, **fields))


def play_a_turn(level, table):
    number = table.state["turn"]
    while table.state["turn"] == number and not table.outcome:
        table.play(choice(level, table))
    return table


@pytest.mark.long
def test_a_sampled_deal_shows_what_was_seen_and_holds_every_component():
    for moment in moments():
        turn = movers_turn(moment)
        deal = sample_deal(turn)
        assert GAME.view(deal, turn.seat) == turn.view
        assert GAME.actions(deal, turn.seat) == turn.actions
        assert deal["royal_due"] == moment.state["royal_due"]
        assert deal["last_purchase_turn"] == moment.state["last_purchase_turn"]
        assert census(deal) == census(moment.state)
    phases = {moment.state["phase"] for moment in moments()}
    assert phases == {"action", "colour", "match", "steal", "royal", "discard"}


def test_sampled_deals_differ_in_the_opponents_blind_reserve():
    table = Table().play("reserve e3 deck-1")
    turns = [
        Turn(seat=1, view=table.view(1), actions=[], events=[], options={}, catalogue={}, rng=Random(seed))
        for seed in range(10)
    ]
    assert len({sample_deal(turn)["players"][0]["reserve"][0]["card"] for turn in turns}) > 5


def test_deals_sampled_together_turn_up_different_cards():
    deals = sample_deals(turn_of(Table()), 10)
    assert len({deal["pyramid"][2]["deck"][0] for deal in deals}) == 10


def test_packed_gems_count_as_the_tokens_do():
    rng = Random(0)
    for _ in range(500):
        need = Counter(rng.choices(list(ONE), k=rng.randint(0, 12)))
        held = Counter({kind: rng.randint(0, 15) for kind in rng.sample(list(ONE), 4)})
        assert lacking(pack(need), pack(held)) == pack(need - held)
        assert size(pack(need)) == need.total()


def comparable(position):
    grid = position.grid
    return position._replace(grid=(grid.gem_mask, grid.gold_mask, grid.stock))


def undealt(state):
    """A copy in which no card is turned up, as none is in a plan."""
    state = deepcopy(state)
    for tier in state["pyramid"]:
        tier["deck"].clear()
    return state


def endings(state, action):
    """Each position in which the referee can end the turn that this action starts."""
    seat, after = state["mover"], undealt(state)
    GAME.apply(after, seat, action, ScriptedShuffle({}))
    if after["phase"] in ("action", "over"):
        return [comparable(Position.of(after))]
    return [ending for decision in GAME.actions(after, seat) for ending in endings(after, decision)]


def test_every_plan_is_legal_and_ends_where_the_referee_would():
    compared = Counter()
    for moment in moments()[::3]:
        state = moment.state
        if state["phase"] != "action":
            continue
        plans = all_plans(Position.of(state), fitted_network(), has_replenished=state["has_replenished"])
        assert plans
        assert {action for action, _ in plans} <= set(moment.room.actions(state["mover"]))
        one_of_each = {action.split()[0]: (action, after) for action, after in plans}
        purchases = [plan for plan in plans if plan[0].startswith("buy")]
        for action, after in [*purchases, *filter(None, map(one_of_each.get, ("take", "reserve")))]:
            assert comparable(after) in endings(state, action), action
            compared[action.split()[0]] += 1
    assert min(compared[verb] for verb in ("buy", "take", "reserve")) >= 20


@pytest.mark.parametrize("level", RIVALS)
def test_each_level_plays_a_match_to_a_win(level):
    contest = Contest(game=GAME.id, bots=(level, level), options={}, seconds=0.005)
    assert contest.match(seed=1)[-1].room.outcome["winner"] is not None


@pytest.mark.parametrize("level", RIVALS)
def test_a_choice_is_legal_and_leaves_the_turn_alone(level):
    for moment in moments()[::5]:
        turn = movers_turn(moment, seconds=0.002)
        assert RIVALS[level](turn) in turn.actions
        assert turn.view == movers_turn(moment).view


@careful_levels
def test_a_joker_is_bought_and_given_the_colour_that_wins(level):
    table = Table(owns=EIGHT_IN_RED, shows=["2-joker-a"], holds="GGGGP$$")
    assert play_a_turn(level, table).outcome["reason"] == "colour"


@careful_levels
def test_privileges_are_spent_to_afford_the_winning_card(level):
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="GR", privileges=(2, 1, 0))
    assert not table.listed("buy 2-red-c")
    assert play_a_turn(level, table).outcome["winner"] == 0


@careful_levels
def test_the_card_that_would_win_for_the_opponent_is_reserved(level):
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="GGRP").play("take a1")
    assert {choice(level, table, seed).split()[-1] for seed in range(3)} == {"2-red-c"}


@careful_levels
def test_a_discard_keeps_the_price_of_the_winning_card(level):
    board = {"a1": "K", "b1": "W", "c1": "K"}
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="WWUUUGGRKP", board=board).play("take a1 b1 c1")
    held = Counter(play_a_turn(level, table).held())
    assert (held.total(), held >= Counter("GGRP")) == (10, True)


def test_easy_overlooks_more_cards_when_it_is_ahead():
    def purchases(**fields):
        table = Table(shows=["1-white-a"], holds="UGRK", **fields)
        return sum(choice("easy", table, seed).startswith("buy") for seed in range(40))

    assert purchases() > 30 > 10 > purchases(owns=EIGHT_IN_RED) > 0


def test_strong_still_moves_when_it_is_out_of_time():
    table = Table()
    assert choice("strong", table, deadline=0) in table.listed()
