from collections import Counter

import pytest

from duelhall_server.games.chance import ScriptedShuffle, ShuffleBy
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.board import LINES
from duelhall_server.games.splendor_duel.components import COLOURS, JEWELS, ROYALS, TOKENS
from tests.games.splendor_duel.table import Table, kinds


@pytest.mark.parametrize(
    ("level", "totals"),
    [(1, (30, 11, 6, 29, 132, 10)), (2, (24, 37, 9, 28, 168, 14)), (3, (13, 44, 13, 12, 134, 5))],
)
def test_each_level_adds_up(level, totals):
    cards = [jewel for jewel in JEWELS.values() if jewel["level"] == level]
    assert totals == (
        len(cards),
        *(sum(card[field] for card in cards) for field in ("points", "crowns", "bonus_count")),
        sum(sum(card["cost"].values()) for card in cards),
        sum(card["cost"].get("pearl", 0) for card in cards),
    )


def test_the_box_holds_the_right_pieces():
    assert Counter(jewel["bonus"] for jewel in JEWELS.values()) == {
        **dict.fromkeys(COLOURS, 11),
        "joker": 9,
        None: 3,
    }
    assert {**dict.fromkeys(COLOURS, 4), "pearl": 2, "gold": 3} == TOKENS
    assert [(royal["points"], royal["ability"]) for royal in ROYALS.values()] == [
        (3, None), (2, "extra_turn"), (2, "take_privilege"), (2, "steal"),
    ]  # fmt: skip


def test_the_coloured_cards_are_symmetric_round_the_colours():
    turned = dict(zip(COLOURS, [*COLOURS[1:], COLOURS[0]], strict=True))
    for card, jewel in JEWELS.items():
        if colour := turned.get(jewel["bonus"]):
            cost = {turned.get(kind, kind): count for kind, count in jewel["cost"].items()}
            assert JEWELS[card.replace(jewel["bonus"], colour)] == {**jewel, "bonus": colour, "cost": cost}


def test_the_grid_has_145_lines():
    assert Counter(map(len, LINES)) == {1: 25, 2: 72, 3: 48}


def test_the_opening_follows_the_spiral():
    table = Table()
    assert table.rows == ["KKKKP", "RUUUP", "RWWU$", "RWWG$", "RGGG$"]
    assert [(tier["deck_size"], len(tier["cards"])) for tier in table.view()["pyramid"]] == [
        (25, 5),
        (20, 4),
        (10, 3),
    ]
    assert Counter(action.split()[0] for action in table.listed()) == {"take": 121, "reserve": 45}
    assert Counter(action.count(" ") for action in table.listed("take")) == {1: 22, 2: 61, 3: 38}


@pytest.mark.parametrize(("first", "privileges"), [(0, [0, 1]), (1, [1, 0])])
def test_whoever_plays_second_starts_with_a_privilege(first, privileges):
    view = GAME.view(GAME.setup({}, ScriptedShuffle({"first-player": [first]}))[0], None)
    assert (view["mover"], view["supply"]) == (first, 2)
    assert [side["privileges"] for side in view["sides"]] == privileges


def test_the_pyramid_is_dealt_from_the_top_of_each_deck():
    script = {"level-3": ["3-plain", "3-red-b", "3-joker-a", "3-blue-b"]}
    tier = GAME.setup({}, ScriptedShuffle(script))[0]["pyramid"][2]
    assert [*tier["cards"], tier["deck"][0]] == script["level-3"]


def test_shuffles_have_their_names_and_get_components_in_order():
    given = {}

    @ShuffleBy
    def shuffle(label, items):
        given[label] = list(items)
        return list(items)

    GAME.setup({}, shuffle)
    table = Table(holds="WWWWUUUU", rival_holds="GGGGRRRR", board={"a1": "K", "b1": "K"})
    table.shuffle = shuffle
    table.play("replenish")
    assert given == {
        "first-player": [0, 1],
        **{f"level-{level}": [card for card in JEWELS if card[0] == level] for level in "123"},
        "board": kinds("WWWWUUUUGGGGRRRRKKKKPP$$$"),
        "replenish-1": kinds("KKPP$$$"),
    }
