import pytest

from duelhall_server.games.splendor_duel.narration import title_of
from tests.games.splendor_duel.table import Table

SIX_CARDS = ["2-white-d", "1-white-a", "2-blue-d", "1-blue-a", "1-blue-d", "1-red-a"]


def test_a_blind_reserve_shows_others_only_its_level():
    table = Table()
    pyramid, top = table.view()["pyramid"][2]["cards"], table.state["pyramid"][2]["deck"][0]
    table.play("reserve e4 deck-3")
    assert (table.held(), table.rows[3]) == ("$", "RWWG.")
    assert table.view()["pyramid"][2] == {"level": 3, "deck_size": 9, "cards": pyramid}
    assert table.side["reserve"] == [{"level": 3, "blind": True, "card": top}]
    assert title_of(top) in table.events(0)[0]["text"]
    for viewer in (1, None):
        assert table.view(viewer)["sides"][0]["reserve"] == [{"level": 3, "blind": True, "card": None}]
        shown = repr((table.view(viewer), table.events(viewer)))
        assert (top in shown, title_of(top) in shown) == (False, False)


def test_a_card_reserved_from_the_pyramid_stays_known_and_its_slot_is_refilled():
    table = Table().play("reserve e4 deck-3", "reserve e3 1-white-b")
    assert table.view()["sides"][1]["reserve"] == [{"level": 1, "blind": False, "card": "1-white-b"}]
    tier = table.view()["pyramid"][0]
    assert (tier["cards"][1], tier["deck_size"]) == ("1-blue-a", 24)


def test_a_refusal_does_not_tell_a_blind_reserve_from_a_card_in_a_deck():
    tables = [Table(reserve=reserve).play("take a1") for reserve in ([], ["3-plain"])]
    for action in ("buy 3-plain", "reserve e3 3-plain"):
        assert tables[0].refusal(action) == tables[1].refusal(action)


def test_a_blind_reserve_stays_hidden_after_the_match():
    table = Table(
        owns=["3-red-b", "3-red-a", "2-red-c"], shows=["1-red-e"], holds="WWUUU", reserve=["3-plain"]
    )
    assert table.play("buy 1-red-e").outcome
    assert "3-plain" not in repr((table.view(1), table.view(None)))


def test_a_fourth_reserve_is_refused_until_one_is_bought():
    table = Table(holds="UUU", reserve=["1-white-b", "2-plain", "3-plain"])
    assert "already have 3" in table.refusal("reserve e3 deck-1")
    assert table.play("buy 1-white-b", "take a1", "reserve e3 deck-1").held() == "$"


def test_reserving_needs_a_gold_on_the_board():
    assert "there is none" in Table(rival_holds="$$$").refusal("reserve e3 deck-1")
    assert "no gold at a1" in Table().refusal("reserve a1 deck-1")


def test_an_empty_deck_cannot_be_reserved_from_and_leaves_slots_empty():
    table = Table(empty_decks=[1, 3], holds="UUU")
    assert table.refusal("reserve e3 deck-3") == "The level 3 deck is empty."
    table.play("buy 1-white-b", "reserve e3 3-white-b")
    assert table.view()["pyramid"][0]["cards"] == ["1-white-a", None, "1-white-c", "1-white-d", "1-white-e"]
    assert table.view()["pyramid"][2]["cards"] == ["3-white-a", None, "3-blue-a"]
    assert table.turn == (0, "action")


def test_bonuses_come_off_a_cost_but_never_off_a_pearl():
    table = Table(owns=SIX_CARDS, holds="WWURP$", shows=["3-green-a", "1-white-b"])
    assert table.view()["prices"]["3-green-a"] == {
        "cost": {"white": 2, "red": 2, "pearl": 1}, "lacking": {"red": 1}, "shortfall": 0, "buyable": True,
    }  # fmt: skip
    assert table.listed("buy 3-green-a") == ["buy 3-green-a"]
    assert table.view()["prices"]["1-white-b"]["cost"] == {}
    table.play("buy 3-green-a")
    assert (table.held(), table.side["bonuses"]["green"]) == ("U", 1)
    assert (table.side["progress"]["points"], table.side["progress"]["crowns"]) == (5, 2)
    assert table.view()["bag"] == {"white": 2, "red": 1, "pearl": 1, "gold": 1}


def test_a_free_card_takes_the_action_and_no_gold():
    table = Table(owns=SIX_CARDS, holds="U$")
    assert table.listed("buy 1-white-b") == ["buy 1-white-b"]
    assert (table.play("buy 1-white-b").held(), table.turn) == ("U$", (1, "action"))


def test_a_refused_purchase_says_what_is_lacking():
    table = Table(holds="GR$")
    assert table.view()["prices"]["1-white-e"]["shortfall"] == 2
    assert table.refusal("buy 1-white-e") == (
        "That level 1 white card costs you 2 green, 3 red. You lack 1 green, 2 red, and have only 1 gold."
    )


def test_gold_may_stand_in_for_tokens_that_are_held():
    ways = Table(holds="GGRRR$$").listed("buy 1-white-e")
    assert [Table(holds="GGRRR$$").play(way).held() for way in ways] == ["$$", "G$", "R$", "GG", "GR", "RR"]
    assert Table(holds="GGRRR$$").play("buy 1-white-e gold red green").held() == "GR"


@pytest.mark.parametrize(
    ("holds", "gold", "why"),
    [
        ("GGRRR$$", "gold blue", "otherwise pay"),
        ("GGRRR$$", "gold gold", "otherwise pay"),
        ("GGRRR$$", "gold green green red", "2 gold to spare"),
        ("GGRR$", "gold red", "no gold to spare"),
        ("GGRR", "", "You lack 1 red"),
    ],
)
def test_a_payment_must_be_exact(holds, gold, why):
    assert why in Table(holds=holds).refusal(f"buy 1-white-e {gold}".strip())


def test_a_joker_needs_a_bonus_but_can_be_reserved_without_one():
    table = Table(holds="KKKKP", owns=["1-plain"], shows=["1-joker-a"])
    assert "you have none yet" in table.refusal("buy 1-joker-a")
    assert table.listed("reserve e3 1-joker-a")


def test_a_joker_adds_one_bonus_and_its_points_to_a_colour_already_owned():
    table = Table(holds="KKKKP", owns=["2-red-d", "1-green-a"], shows=["1-joker-a"]).play("buy 1-joker-a")
    assert table.listed() == ["colour green", "colour red"]
    assert table.view()["pyramid"][0]["cards"][0] not in (None, "1-joker-a")
    table.play("colour red")
    assert (table.side["bonuses"]["red"], table.side["colour_points"]["red"]) == (3, 2)


def test_a_joker_can_also_give_an_extra_turn():
    table = Table(holds="RRRR$$", owns=["2-red-d"], shows=["3-joker-a"]).play("buy 3-joker-a")
    assert table.listed() == ["colour red"]
    assert (table.play("colour red").turn, table.side["bonuses"]["red"]) == ((0, "action"), 3)
    assert table.play("take a1").turn == (1, "action")


def test_a_matching_token_comes_from_the_board_or_not_at_all():
    table = Table(holds="RRKK", board={"d1": "W", "a5": "W", "c3": "G"}).play("buy 1-white-d")
    assert table.listed() == ["match d1", "match a5"]
    assert (table.play("match a5").held(), table.turn) == ("W", (1, "action"))
    table = Table(holds="RRKK", board={"c3": "G"}).play("buy 1-white-d")
    assert (table.held(), table.turn) == ("", (1, "action"))


def test_anything_but_gold_can_be_stolen():
    table = Table(holds="UUUURRR", rival_holds="KKP$").play("buy 2-white-b")
    assert table.listed() == ["steal black", "steal pearl"]
    assert (table.play("steal pearl").held(), table.held(1)) == ("P", "KK$")
    table = Table(holds="UUUURRR", rival_holds="$$").play("buy 2-white-b")
    assert (table.held(1), table.turn) == ("$$", (1, "action"))


def test_a_privilege_card_takes_from_the_opponent_when_the_supply_is_empty():
    assert Table(holds="WWWWKKP", privileges=(1, 2, 0)).play("buy 2-white-c").privileges == (2, 1, 0)


def test_the_third_and_sixth_crowns_each_bring_a_royal():
    table = Table(
        owns=["1-white-b", "1-black-b"],
        holds="RRRKKKK$$$",
        rival_holds="UUU",
        shows=["3-joker-b", "1-green-b", "1-blue-b"],
    )
    table.play("buy 3-joker-b", "colour white")
    assert len(table.listed("royal")) == 4
    table.play("royal royal-steal")
    assert (table.side["progress"], table.listed()) == (
        {"points": 2, "crowns": 5, "colour": 0},
        ["steal blue"],
    )
    table.play("steal blue", "take e1", "buy 1-green-b")
    assert table.listed() == ["royal royal-plain", "royal royal-extra-turn", "royal royal-privilege"]
    assert table.play("royal royal-privilege").privileges == (1, 1, 1)


@pytest.mark.parametrize("more", [[], ["1-red-b"], ["1-red-b", "1-black-b"]])
def test_later_crowns_bring_no_royal(more):
    owns = ["3-white-a", "3-blue-a", "3-red-a", "royal-plain", "royal-steal", *more]
    assert Table(owns=owns, holds="RR", shows=["1-green-b"]).play("buy 1-green-b").turn == (1, "action")


def test_the_token_limit_comes_before_an_extra_turn():
    table = Table(owns=["2-blue-d", "2-green-d"], holds="WWUUGGRRKP", privileges=(2, 0, 1))
    table.play("privilege b1", "privilege c1", "buy 1-white-c")
    assert (len(table.held()), table.turn, table.view()["extra_turn"]) == (11, (0, "discard"), True)
    assert "discard" in table.refusal("take d1")
    assert table.play("discard red").turn == (0, "action")
    assert "none is pending" in table.refusal("discard red")
    assert table.listed("replenish")


def test_an_extra_turn_allows_privileges_again_after_a_replenish():
    table = Table(holds="UUGGP", board={}, privileges=(1, 0, 2)).play("replenish", "buy 1-white-c")
    assert table.listed("privilege")


def test_twenty_points_win_and_drop_an_extra_turn():
    owns = ["3-plain", "2-plain", "1-plain", "3-white-b", "1-blue-b", "1-green-b"]
    table = Table(owns=owns, holds="KKK", shows=["1-red-b"]).play("take e1", "take e2", "buy 1-red-b")
    assert (table.side["progress"], table.outcome) == ({"points": 18, "crowns": 3, "colour": 4}, None)
    assert table.play("royal royal-extra-turn").outcome == {
        "winner": 0,
        "reason": "points",
        "scores": [20, 0],
    }
    assert (table.listed(), table.view()["extra_turn"]) == ([], False)


def test_ten_crowns_win_with_no_third_royal():
    jokers = ["3-joker-b:white", "2-joker-b:white", "2-joker-c:blue"]
    owns = ["1-white-b", "1-blue-b", *jokers, "royal-plain", "royal-steal"]
    table = Table(owns=owns, holds="RRR", shows=["1-green-b"]).play("buy 1-green-b")
    assert (table.outcome["reason"], len(table.side["royals"])) == ("crowns", 2)


@pytest.mark.parametrize(
    ("colour", "red", "outcome"),
    [("red", 10, {"winner": 0, "reason": "colour", "scores": [10, 0]}), ("blue", 8, None)],
)
def test_a_joker_counts_towards_ten_points_in_its_colour(colour, red, outcome):
    table = Table(owns=["3-red-b", "3-red-a", "1-red-e", "1-blue-a"], holds="GGGGP$$", shows=["2-joker-a"])
    table.play("buy 2-joker-a", f"colour {colour}")
    assert (table.side["colour_points"]["red"], table.outcome) == (red, outcome)


def test_points_are_the_reason_when_two_victories_come_together():
    owns = ["3-red-b", "3-plain", "2-plain", "2-red-c", "2-red-a", "2-red-b"]
    table = Table(owns=owns, holds="WWUUU", shows=["1-red-e"])
    assert table.play("buy 1-red-e").side["progress"] == {"points": 21, "crowns": 1, "colour": 10}
    assert table.outcome["reason"] == "points"
