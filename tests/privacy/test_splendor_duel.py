"""Splendor Duel's secrets come out at the very move that the rules say, and a leak of any is caught."""

import copy
from random import Random

import pytest

from duelhall_server.games import to_all
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.prices import price_of
from duelhall_server.kit import Leak, Story, check_histories, check_positions
from tests.games.splendor_duel.census import style
from tests.games.splendor_duel.hidden import retell, scramble
from tests.games.splendor_duel.table import Table
from tests.support.faults import in_events, in_refusals, in_view

FACE_UP = ["1-red-a", "1-red-b", "1-red-c", "1-red-d", "1-red-e"]
FOR_THREE_BLUE, FOR_THREE_GREEN = "1-white-b", "1-blue-b"


def story(top_card, *moves):
    """The board is unshuffled: three blue from b2, three green from b5, and gold from e3 down."""
    shuffles = {"first-player": [0], "level-1": [*FACE_UP, top_card]}
    return Story({}, shuffles, [(turn % 2, action) for turn, action in enumerate(moves)])


@pytest.mark.parametrize(("viewer", "at"), [(0, 1), (1, 7), (None, 7)])
async def test_a_blind_reserve_is_unknown_to_others_until_it_is_bought(told_apart_at, viewer, at):
    # At move 5 its owner could buy the one card, and could not buy the other.
    moves = ["reserve e3 deck-1", "take a1", "take b2 c2 d2", "take b1", "take b5 c5 d5", "take c1"]
    stories = [story(card, *moves, f"buy {card}") for card in (FOR_THREE_BLUE, FOR_THREE_GREEN)]
    assert await told_apart_at(GAME.id, *stories, viewer) == at


@pytest.mark.parametrize("viewer", [0, 1, None])
async def test_a_decks_top_card_is_unknown_until_it_is_turned_up(told_apart_at, viewer):
    moves = ["take a1", "reserve e3 1-red-a", "take b1"]
    stories = [story(card, *moves) for card in (FOR_THREE_BLUE, FOR_THREE_GREEN)]
    assert await told_apart_at(GAME.id, *stories, viewer) == 2


def blind(player):
    return [reserved["card"] for reserved in player["reserve"] if reserved["blind"]]


def of_the_opponent(secret):
    def change(state, viewer, _):
        return viewer is not None and {"planted": secret(state["players"][1 - viewer])}

    return in_view(GAME, change)


def test_a_twin_keeps_an_affordable_reserve_where_a_spend_has_shown_that_there_is_one():
    table = Table(
        holds="WWUUGGRRKK",
        rival_holds="WWUUGGKKPP",
        board={"a1": "R", "b1": "R", "e3": "$", "e4": "$", "e5": "$"},
        shows=["1-joker-a", "1-white-b", "1-blue-b", "1-red-b", "1-black-b"],
        reserve=["1-white-e", "3-plain", "3-joker-b"],
        privileges=(2, 0, 1),
    ).play("privilege a1", "privilege b1")
    assert table.listed() == ["buy 1-white-e"]
    ways_out = set()
    for seed in range(20):
        twin = copy.deepcopy(table.state)
        scramble(twin, 1, Random(seed))
        ways_out.add(tuple(GAME.actions(twin, 0)))
    assert () not in ways_out
    assert len(ways_out) > 1


IN_A_VIEW = {
    "the opponent's blind reserve": of_the_opponent(blind),
    "whether the opponent can afford a blind reserve": of_the_opponent(
        lambda player: any(price_of(player, card)["buyable"] for card in blind(player))
    ),
    "a blind reserve shown to spectators alone": in_view(
        GAME, lambda state, viewer, _: viewer is None and {"planted": blind(state["players"][0])}
    ),
    "a deck's top card": in_view(GAME, lambda state, *_: {"planted": state["pyramid"][2]["deck"][:1]}),
    "which cards a deck still holds": in_view(
        GAME, lambda state, *_: {"planted": [sorted(tier["deck"]) for tier in state["pyramid"]]}
    ),
}


@pytest.mark.parametrize("leaky", IN_A_VIEW.values(), ids=IN_A_VIEW)
def test_a_secret_in_a_view_is_caught(leaky):
    with pytest.raises(Leak, match=r"frame\.view\.planted"):
        check_positions(leaky, scramble=scramble, style=style)


def test_a_blind_reserve_announced_to_the_room_is_caught():
    def announce(state, seat, action):
        return [to_all("Reserved.", planted=blind(state["players"][seat])[-1])] if "deck" in action else []

    with pytest.raises(Leak, match=r"frame\.events.*planted"):
        check_histories(in_events(GAME, announce), retell=retell, style=style)


def test_a_refusal_that_tells_a_blind_reserve_from_a_card_in_the_deck_is_caught():
    def is_theirs(state, seat, words):
        return words in [["buy", card] for card in blind(state["players"][1 - seat])]

    with pytest.raises(Leak, match="the refusal of"):
        check_positions(in_refusals(GAME, is_theirs), scramble=scramble, seeds=range(3))


def test_the_price_of_a_blind_reserve_is_not_kept_for_other_matches():
    first, second = (Table(reserve=["3-plain"], shows=FACE_UP).view()["prices"] for _ in range(2))
    assert first == second
    assert [card for card in first if first[card] is not second[card]] == ["3-plain"]
