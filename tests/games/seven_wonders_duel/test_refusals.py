import pytest

from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.games.seven_wonders_duel.components import FACES
from tests.games.seven_wonders_duel.tables import Table, table


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("build lumber_yard", "Lumber Yard is still covered."),
        ("build lumber", 'There is no card "lumber".'),
        ("build pyramids", 'The Pyramids is a wonder: say "wonder The Pyramids" and then a card.'),
        ("build law", "Law is a progress token, not a card. You can take "),
        ("wonder sphinx tavern", "The Sphinx is not one of your wonders, which are The Pyramids, "),
        ("wonder sfinx tavern", '"sfinx" is not one of your wonders'),
        ("wonder pyramids tavern", "You have 7 coins and The Pyramids costs 8, as you must buy 3 stone at 2"),
        ("wonder pyramids", "Take a card:"),
        ("progress law", "Take a card:"),
    ],
)
def test_a_refusal_says_why(action, reason):
    assert Table().refusal(action).startswith(reason)


def test_a_face_down_card_is_refused_like_one_left_out():
    left_out, face_down = Table(), Table(shuffles={"age-1": ["lumber_yard", "logging_camp", "palisade"]})
    face_down.state["layout"][3:] = left_out.state["layout"][3:]
    assert "palisade" in left_out.state["left_out"]
    assert face_down.refusal("discard palisade") == left_out.refusal("discard palisade")


def test_a_pending_decision_is_named_with_its_options():
    game = table("", "quarry", unbuilt="statue_of_zeus").play("wonder statue_of_zeus altar")
    assert game.refusal("discard obelisk") == 'You must destroy a card now: say "destroy" and then Quarry.'


def test_every_name_can_be_typed_as_it_is_printed():
    for item, face in FACES.items():
        assert GAME.canonical(f"build {face['name'].lower()}") == f"build {item}"
    assert GAME.canonical("wonder circus maximus circus") == "wonder circus_maximus circus"
