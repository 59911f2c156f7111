"""The rival's plans, which restate the rules for speed, against the referee and their own rules of thumb."""

from types import SimpleNamespace

import pytest

from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.components import JEWELS, TOKENS
from duelhall_server.rivals.splendor_duel.gems import ONE, count, pack
from duelhall_server.rivals.splendor_duel.network import fitted_network
from duelhall_server.rivals.splendor_duel.plans import _takes, all_plans, likely_plans
from duelhall_server.rivals.splendor_duel.position import Position
from duelhall_server.rivals.splendor_duel.wants import Wants
from tests.games.splendor_duel.table import Table, kinds
from tests.rivals.test_splendor_duel import EIGHT_IN_RED, comparable, undealt

LETTER_OF = dict(zip(TOKENS, "WUGRKP$", strict=True))
EVERY_SHARE_OF_PRIVILEGES = [(own, theirs, 3 - own - theirs) for own in range(4) for theirs in range(4 - own)]


def plans(table, start="", make=all_plans, **options):
    made = make(Position.of(table.state), fitted_network(), **options)
    return [plan for plan in made if plan[0].startswith(start)]


def actions(table, start="", make=all_plans, **options):
    return [action for action, _ in plans(table, start, make, **options)]


def hands(after):
    """Seat 0's and seat 1's."""
    return (after.mover, after.opponent)[:: -1 if after.seat else 1]


def turn_endings(state, action, *, then=("privilege", "take", "buy", "reserve")):
    """Each position in which the referee can end the turn. After a preparation, only `then` is tried."""
    after = undealt(state)
    GAME.apply(after, state["mover"], action, ScriptedShuffle({}))
    if after["phase"] == "over" or after["turn"] != state["turn"]:
        return [comparable(Position.of(after))]
    choices = GAME.actions(after, after["mover"])
    if after["phase"] == "action":
        choices = [choice for choice in choices if choice.startswith(then)]
    return [ending for choice in choices for ending in turn_endings(after, choice, then=then)]


def assert_as_the_referee(table, start, **options):
    found = plans(table, start)
    assert found
    for action in {action for action, _ in found}:
        assert action in table.listed()
        endings = turn_endings(table.state, action, **options)
        assert all(comparable(after) in endings for each, after in found if each == action), action


def price(card):
    return "".join(LETTER_OF[kind] * number for kind, number in JEWELS[card]["cost"].items())


def card_with(ability):
    return next(
        card for card, jewel in JEWELS.items() if jewel["ability"] == ability and jewel["bonus"] in ONE
    )


@pytest.mark.parametrize("privileges", EVERY_SHARE_OF_PRIVILEGES, ids=str)
@pytest.mark.parametrize("line", ["RRR", "PPR", "RRG"])
def test_three_of_a_colour_or_two_pearls_give_the_opponent_a_privilege(line, privileges):
    table = Table(board=dict(zip(("a1", "b1", "c1"), line, strict=True)), privileges=privileges)
    assert_as_the_referee(table, "take")


@pytest.mark.parametrize("privileges", EVERY_SHARE_OF_PRIVILEGES, ids=str)
def test_replenishing_gives_the_opponent_a_privilege(privileges):
    table = Table(board={"a1": "R"}, privileges=privileges)
    afters = [hands(after) for _, after in plans(table, "replenish")]
    own, theirs, _ = table.play("replenish").privileges
    (reserving,) = {(first.privileges, second.privileges) for first, second in afters if first.reserve}
    assert reserving == (own, theirs)


@pytest.mark.parametrize("privileges", EVERY_SHARE_OF_PRIVILEGES, ids=str)
def test_a_card_can_give_its_buyer_a_privilege(privileges):
    card = card_with("take_privilege")
    assert_as_the_referee(Table(shows=[card], holds=price(card), privileges=privileges), f"buy {card}")


@pytest.mark.parametrize("has_something_to_take", [True, False])
@pytest.mark.parametrize("ability", ["take_matching", "steal", "extra_turn"])
def test_a_cards_ability_is_used_if_it_can_be(ability, has_something_to_take):
    card = card_with(ability)
    token = LETTER_OF[JEWELS[card]["bonus"]] if has_something_to_take else "$"
    table = Table(shows=[card], holds=price(card), rival_holds=token, board={"a1": token, "e5": "P"})
    assert_as_the_referee(table, f"buy {card}")


def test_a_reserved_card_is_bought_with_gold_and_leaves_the_pyramid_alone():
    assert_as_the_referee(Table(reserve=["2-red-c"], holds=price("2-red-c")[2:] + "$$$"), "buy 2-red-c")


def test_each_royal_is_weighed_when_a_card_earns_one():
    table = Table(owns=["3-white-a"], shows=["2-blue-a"], holds=price("2-blue-a"), rival_holds="P")
    assert len(plans(table, "buy 2-blue-a")) == 4
    assert_as_the_referee(table, "buy 2-blue-a")


def test_the_winner_keeps_the_move():
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="GGRP")
    assert_as_the_referee(table, "buy 2-red-c")


@pytest.mark.parametrize("verb", ["take", "reserve"])
def test_a_turn_ends_with_ten_tokens_at_most(verb):
    assert_as_the_referee(Table(holds="WWUUGGRKK$", board={"a1": "R", "b1": "W", "c1": "$"}), verb)


def test_a_free_card_that_takes_a_token_ends_with_ten_at_most():
    card = card_with("take_matching")
    table = Table(shows=[card], holds="WWUUGGRRKK", board={"a1": LETTER_OF[JEWELS[card]["bonus"]]})
    table.state["players"][0]["bonuses"].update(JEWELS[card]["cost"])
    assert_as_the_referee(table, f"buy {card}")


@pytest.mark.parametrize(
    "table",
    [Table(board={"a1": "R"}), Table(reserve=["1-red-a", "1-red-b", "1-red-c"])],
    ids=["no gold", "three reserved"],
)
def test_nothing_is_reserved_when_the_rules_forbid_it(table):
    assert actions(table, "reserve") == actions(table, "reserve", likely_plans) == []


def test_a_joker_is_not_bought_without_a_colour_to_give_it():
    assert not actions(Table(shows=["1-joker-a"], holds=price("1-joker-a")), "buy 1-joker-a")


def buyers(table, card, make=all_plans, **options):
    """The first actions of the plans that end with this card bought."""
    points = JEWELS[card]["points"]
    return [
        action
        for action, after in plans(table, "", make, **options)
        if card not in after.cards.pyramid and hands(after)[0].estate.points == points
    ]


@pytest.mark.parametrize("make", [all_plans, likely_plans])
def test_privileges_fetch_just_what_a_purchase_lacks(make):
    lacks = price("2-red-c").replace("G", "", 1).replace("P", "")
    table = Table(
        shows=["2-red-c"], holds=lacks, board={"a1": "G", "c3": "P", "e5": "W"}, privileges=(2, 0, 1)
    )
    (first_action,) = buyers(table, "2-red-c", make)
    assert first_action.startswith("privilege")
    assert_as_the_referee(table, "privilege")


def test_privileges_fetch_each_missing_token_once_however_much_it_is_wanted(monkeypatch):
    monkeypatch.setattr(Wants, "of_next", lambda self, one, held: 9 if one == ONE["pearl"] else 1)
    lacks = price("2-red-c").replace("G", "", 1).replace("P", "")
    cells = {"a1": "G", "c3": "P", "e5": "P"}
    table = Table(shows=["2-red-c"], holds=lacks, board=cells, privileges=(2, 0, 1))
    assert_as_the_referee(table, "privilege")


@pytest.mark.parametrize(
    ("board", "privileges", "gold", "can_buy"),
    [("GP", 1, "", False), ("GW", 2, "", False), ("GW", 1, "$", True), ("PW", 1, "$", True)],
)
def test_a_purchase_needs_enough_privileges_and_the_tokens_on_the_board(board, privileges, gold, can_buy):
    lacks = price("2-red-c").replace("G", "", 1).replace("P", "")
    table = Table(
        shows=["2-red-c"],
        holds=lacks + gold,
        board={"a1": board[0], "c3": board[1]},
        privileges=(privileges, 0, 3 - privileges),
    )
    assert bool(buyers(table, "2-red-c")) == can_buy
    assert_as_the_referee(table, "privilege")


def test_nothing_is_prepared_after_replenishing():
    lacks = price("2-red-c").replace("G", "", 1)
    table = Table(shows=["2-red-c"], holds=lacks, board={"a1": "G", "c3": "W"}, privileges=(2, 0, 1))
    assert {"privilege", "replenish"} <= {action.split()[0] for action in actions(table)}
    assert not {"privilege", "replenish"} & {each.split()[0] for each in actions(table, has_replenished=True)}


def test_no_privilege_is_spent_without_one_or_on_the_last_gem():
    assert not actions(Table(privileges=(0, 1, 2)), "privilege")
    for token in "R$":
        assert not actions(Table(board={"a1": token}, privileges=(1, 1, 1)), "privilege")


def test_a_privilege_is_weighed_for_each_kind_and_shortlisted_for_the_most_wanted():
    board = {"a1": "W", "c3": "G", "e5": "K", "e1": "U"}
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="RP", board=board, privileges=(1, 1, 1))
    assert set(actions(table, "privilege")) == {f"privilege {cell}" for cell in board}
    assert actions(table, "privilege", likely_plans) == ["privilege c3"] * 2


def test_replenishing_lays_out_just_the_bag():
    table = Table(holds="RR$", rival_holds="GP$", board={"a1": "W"})
    for _, after in plans(table, "replenish"):
        own, theirs = hands(after)
        assert own.gems + theirs.gems + after.grid.stock == pack({kind: TOKENS[kind] for kind in ONE})
        assert own.gold + theirs.gold + after.grid.gold_mask.bit_count() == TOKENS["gold"]
    assert not actions(Table(), "replenish")


@pytest.mark.parametrize(("token", "reserves"), [("W", True), ("$", False)])
def test_replenishing_is_for_a_reserve_only_if_no_gold_was_on_the_board(token, reserves):
    table = Table(holds="$", board={"a1": token})
    afters = [hands(after)[0] for _, after in plans(table, "replenish")]
    assert (any(own.reserve for own in afters), sum(not own.reserve for own in afters)) == (reserves, 2)


def test_every_take_of_three_and_every_face_up_reserve_is_weighed():
    table = Table()
    assert len(actions(table, "reserve")) == 12
    gains = {hands(after)[0].gems for _, after in plans(table, "take")}
    threes = [take for take in table.listed("take") if len(take.split()) == 4]
    assert gains >= {Position.of(Table().play(take).state).opponent.gems for take in threes}


@pytest.mark.parametrize(("gems", "replenishes"), [(9, True), (10, False)])
def test_the_shortlist_replenishes_only_a_thin_board(gems, replenishes):
    cells = ["a1", "b1", "c1", "d1", "e1", "a2", "b2", "c2", "d2", "e2"]
    table = Table(board=dict(zip(cells[:gems], "WUGRKWUGRK", strict=False)))
    assert bool(actions(table, "replenish", likely_plans)) == replenishes


def test_the_shortlist_has_six_takes_led_by_the_most_wanted():
    board = {"a1": "W", "b1": "U", "d1": "K", "e1": "W", "a3": "U", "b3": "K", "d3": "G", "e3": "W"}
    board |= {"a5": "R", "b5": "W", "d5": "R", "e5": "U", "c2": "K"}
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="GRP", board=board)
    takes = actions(table, "take", likely_plans)
    assert len(takes) == 6 < len(actions(table, "take"))
    assert "d3" in takes[0]


def test_the_shortlist_reserves_the_movers_two_best_prospects_and_the_opponents_best():
    table = Table(
        owns=EIGHT_IN_RED, shows=["2-red-c", "2-blue-c"], holds="GRP", rival_holds=price("2-blue-c")
    )
    own, _, theirs = (action.split()[-1] for action in actions(table, "reserve", likely_plans))
    assert (own, theirs) == ("2-red-c", "2-blue-c")


def test_the_shortlist_reserves_a_card_that_both_want_once():
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], rival_holds=price("2-red-c"))
    first, second = (action.split()[-1] for action in actions(table, "reserve", likely_plans))
    assert first == "2-red-c" != second


def test_the_shortlist_counts_a_conceded_privilege_against_a_take():
    position = Position.of(Table(board={"a1": "P", "b1": "P", "c1": "W", "a5": "K"}).state)
    for worth, take in [(10, "take a1 b1 c1"), (0.001, "take b1 c1")]:
        wants = SimpleNamespace(of_next=lambda one, held, worth=worth: worth)
        assert next(_takes(position, wants, 1))[0] == take


def test_the_shortlist_wants_a_second_token_less_once_the_first_fills_the_need():
    board = {"a1": "G", "b1": "G", "a5": "G", "b5": "R"}
    table = Table(board=board)
    wants = SimpleNamespace(
        of_next=lambda one, held: {ONE["green"]: 0 if count(held, one) else 5}.get(one, 1)
    )
    assert next(_takes(Position.of(table.state), wants, 1))[0] == "take a5 b5"


def test_a_steal_takes_the_token_most_wanted():
    card = card_with("steal")
    table = Table(shows=[card], holds=price(card), rival_holds="P" + LETTER_OF[JEWELS[card]["bonus"]])
    ((_, after),) = plans(table, f"buy {card}")
    assert count(hands(after)[0].gems, ONE["pearl"]) == 1


def test_a_take_discards_the_tokens_least_wanted():
    table = Table(owns=EIGHT_IN_RED, shows=["2-red-c"], holds="WWUUUGGRKP", board={"a1": "K", "b1": "W"})
    ((_, after),) = plans(table, "take a1 b1")
    assert all(count(hands(after)[0].gems, ONE[kind]) >= kinds("GGP").count(kind) for kind in kinds("GP"))
