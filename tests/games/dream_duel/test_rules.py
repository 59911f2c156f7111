import json
from collections import Counter
from pathlib import Path

import pytest

from duelhall_protocol.errors import Refusal
from duelhall_server.games.chance import ScriptedShuffle
from duelhall_server.games.contract import seated_at
from duelhall_server.games.dream_duel import GAME
from duelhall_server.games.dream_duel.cards import DECK, PLACES
from duelhall_server.games.position import Position

IN_ORDER = ScriptedShuffle({})


def deal(first=(), second=(), caller=0):
    shuffle = ScriptedShuffle({"first-player": [caller], "deck-0": first, "deck-1": second})
    return Position.deal(GAME, {}, shuffle)[0]


def play(position, *moves):
    for seat, action in moves:
        position, _ = position.play(seat, action, IN_ORDER)
    return position


def ready_for(*locks):
    """Each player holds two of their card, and a Lost card has a copy in the discard."""
    state = deal(*([lock.split()[0]] * 2 for lock in locks)).state
    for player, lock in zip(state["players"], locks, strict=True):
        if lock == "harbour spark":
            player["deck"].remove("harbour")
            player["discard"].append("harbour")
    return Position(GAME, state)


def clash(called, first, second):
    return play(ready_for(first, second), (0, f"call {called}"), (0, f"lock {first}"), (1, f"lock {second}"))


def refusal(position, seat, action):
    with pytest.raises(Refusal) as refused:
        position.play(seat, action, IN_ORDER)
    return str(refused.value)


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize(
    ("called", "first", "second", "totals", "winner"),
    [
        ("age", "keeps", "quarter", [4, 2], 0),
        ("age", "keeps", "gate", [3, 3], None),
        ("height", "palace", "lighthouse", [4, 5], 1),
        ("age", "palace spark", "forum", [6, 5], 0),
        ("age", "palace spark", "quarter spark height", [3, 5], 1),
        ("legend", "palace spark", "lighthouse spark", [3, 6], 1),
        ("height", "bazaar spark", "gate", [1, 3], None),
        ("height", "bazaar spark", "keeps", [1, 4], 1),
        ("height", "bazaar spark", "forum spark", [1, 2], 1),
        ("age", "keeps spark", "forum spark", [4, 5], 1),
        ("age", "harbour spark", "forum", [5, 5], None),
        ("legend", "harbour spark", "forum spark", [5, 2], 0),
        ("age", "quarter spark height", "forum spark", [2, 5], 1),
        ("age", "keeps spark", "forum", [7, 5], 0),
        ("age", "bazaar spark", "quarter spark grandeur", [3, 4], None),
        ("height", "harbour spark", "quarter", [3, 5], 1),
        ("grandeur", "palace spark", "palace spark", [5, 5], None),
        ("age", "gate", "lighthouse", [4, 3], 0),
        ("grandeur", "forum spark", "forum spark", [4, 4], None),
    ],
)
def test_worked_clashes(called, first, second, totals, winner, swapped):
    locks = [first, second]
    if swapped:
        locks, totals, winner = locks[::-1], totals[::-1], None if winner is None else 1 - winner
    view = clash(called, *locks).view(None)
    assert [card["total"] for card in view["last_clash"]["cards"]] == totals
    assert view["last_clash"]["winner"] == winner
    for seat, (side, lock) in enumerate(zip(view["sides"], locks, strict=True)):
        assert side["claims"] == ([lock.split()[0]] if seat == winner else [])
        assert side["sparks"] == (2 if "spark" in lock else 3)
        assert side["hand_size"] == 5


@pytest.mark.parametrize(
    ("called", "first", "second", "claims", "discard", "retired"),
    [
        ("age", "keeps spark", "forum spark", [], ["keeps", "keeps"], []),
        ("age", "keeps spark", "forum", ["keeps"], ["keeps"], []),
        ("age", "harbour spark", "forum", [], [], ["harbour"]),
        ("height", "harbour spark", "quarter", [], [], ["harbour"]),
        ("age", "harbour spark", "forum spark", [], [], ["harbour"]),
        ("legend", "harbour spark", "forum spark", ["harbour"], [], []),
        ("height", "harbour", "quarter", [], ["harbour"], []),
        ("height", "bazaar spark", "gate", [], ["bazaar"], []),
    ],
)
def test_where_the_cards_go(called, first, second, claims, discard, retired):
    side = clash(called, first, second).view(None)["sides"][0]
    assert (side["claims"], side["discard"], side["retired"]) == (claims, discard, retired)


def test_the_deck():
    assert sorted(Counter(DECK).values()) == [2, *[4] * 7]
    assert {sum(place["ratings"].values()) for place in PLACES.values()} == {12}


def test_the_deal_picks_the_caller_and_callers_alternate():
    position = deal(caller=1)
    assert position.actions == [[], ["call age", "call height", "call grandeur", "call legend"]]
    position = play(position, (1, "call age"), (0, "lock palace"), (1, "lock palace"))
    assert position.actions == [["call height", "call grandeur", "call legend"], []]
    assert "barred" in refusal(position, 0, "call age")


def test_distorted_may_use_the_barred_rating_but_not_the_called_one():
    position = play(
        deal(["quarter"]), (0, "call age"), (0, "lock palace"), (1, "lock palace"), (1, "call height")
    )
    assert [action for action in position.actions[0] if "quarter spark" in action] == [
        "lock quarter spark age",
        "lock quarter spark grandeur",
        "lock quarter spark legend",
    ]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("lock gate spark", "has no power"),
        ("lock keeps spark", "second Sister Keeps"),
        ("lock harbour spark", "in your discard"),
        ("lock forum", "no Cracked Forum in your hand"),
        ("lock quarter spark", "lock quarter spark height"),
        ("lock dragon", 'no card "dragon"'),
        ("call height", "Age has been called"),
    ],
)
def test_a_refusal_says_why(action, reason):
    position = play(deal(["gate", "keeps", "harbour", "quarter", "palace"]), (0, "call age"))
    assert reason in refusal(position, 0, action)


def test_a_lock_is_final():
    position = play(deal(), (0, "call age"), (0, "lock palace"))
    assert "not your move" in refusal(position, 0, "lock lighthouse")


def test_there_is_no_fourth_spark():
    position = deal()
    for caller, rating in [(0, "age"), (1, "height"), (0, "age")]:
        position = play(position, (caller, f"call {rating}"), (0, "lock palace spark"), (1, "lock palace"))
    assert refusal(play(position, (1, "call legend")), 0, "lock palace spark") == "You have no Sparks left."


def play_out(first, second, ratings):
    """Both players play their decks in order."""
    position = deal(first, second)
    for number, cards in enumerate(zip(first, second, strict=True)):
        assert position.outcome is None
        position = play(
            position, (number % 2, f"call {ratings[number % 2]}"), *enumerate(f"lock {c}" for c in cards)
        )
    return position.outcome


def test_five_claims_win_at_once():
    outcome = play_out(
        ["keeps"] * 4 + ["lighthouse"], ["bazaar", "quarter"] * 2 + ["bazaar"], ["height", "age"]
    )
    assert outcome == {"winner": 0, "reason": "five-claims", "scores": [5, 0]}


@pytest.mark.parametrize(("last", "winner", "scores"), [("quarter", None, [0, 0]), ("keeps", 1, [0, 1])])
def test_after_twelve_clashes_the_claims_decide(last, winner, scores):
    outcome = play_out(DECK[:12], [*DECK[:11], last], ["height", "age"])
    assert outcome == {"winner": winner, "reason": "twelve-clashes", "scores": scores}


SECOND = {"edition": "2"}


def test_the_second_edition_changes_only_what_is_our_own_design():
    first, second = GAME.catalogue, GAME.catalogue_for(SECOND)
    assert {key for key in second if second[key] != first.get(key)} == {"places", "edition", "hand_size"}
    for card, place in second["places"].items():
        assert {**place, "terrain": None, "ratings": None} == {
            **PLACES[card],
            "terrain": None,
            "ratings": None,
        }
        assert sum(place["ratings"].values()) == 11
        assert all(1 <= rating <= 5 for rating in place["ratings"].values())
    assert list(second["places"]) == list(PLACES)


def test_the_second_edition_is_played_with_its_own_cards_and_hand():
    shuffle = ScriptedShuffle({"first-player": [0], "deck-0": ["forum"], "deck-1": ["palace"]})
    position = Position.deal(GAME, SECOND, shuffle)[0]
    view = play(position, (0, "call grandeur"), (0, "lock forum"), (1, "lock palace")).view(0)
    assert [(card["base"], card["terrain_bonus"]) for card in view["last_clash"]["cards"]] == [(3, 1), (3, 0)]
    assert [side["hand_size"] for side in view["sides"]] == [4, 4]
    assert view["caller"] == 1


def test_each_edition_has_a_true_guide():
    first, second = (seated_at(GAME, options, "ROOM", 0)["guide"] for options in ({}, SECOND))
    assert (
        second == first.replace("hand of five", "hand of four").replace("up to five", "up to four") != first
    )


def test_the_first_edition_is_sent_and_stored_as_release_0_1_did():
    lines = (Path(__file__).parents[2] / "stored/release-0.1/conversation.jsonl").read_text(encoding="utf-8")
    released, seated = json.loads(lines.splitlines()[0])["answer"], seated_at(GAME, {}, "ROOM", 0)
    assert seated["catalogue"] == released["catalogue"]
    assert GAME.settle_options({"edition": "1"}) == {}
    assert list(deal().state) == ["players", "caller", "called", "last_clash"]
