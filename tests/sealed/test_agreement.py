"""A sealed match is the ordinary match, with handles where the secrets were. The kit notices if it is not."""

import subprocess
import types
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from duelhall_protocol.sealed.handles import with_faces
from duelhall_server.games import to_all
from duelhall_server.games.splendor_duel import GAME as SPLENDOR_DUEL
from duelhall_server.kit import Leak, SealingFault, check_rules, check_sealing, reshuffle
from duelhall_server.kit.sealed_matches import play_on, random_table
from duelhall_server.kit.sealed_replay import ordinary_positions, play_sealed
from duelhall_server.referee.referee import Referee, skip_proof
from tests.games.splendor_duel.table import Table
from tests.support.example_game import EXAMPLE
from tests.support.games import GAMES, VARIANTS, part

RELEASE_0_1 = "d3f276a"


def load(source):
    module = types.ModuleType("kuhn_poker")
    exec(source, module.__dict__)
    return module.GAME


def kuhn_poker(old="", new=""):
    source = (EXAMPLE / "kuhn_poker.py").read_text()
    assert old in source
    return load(source.replace(old, new))


def scramble(state, viewer, rng):
    if not ("call" in state["betting"] or state["betting"] == ["check", "check"]):
        state["deck"] = reshuffle(state["deck"], [place for place in range(3) if place != viewer], rng)


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_sealed_matches_agree_with_their_ordinary_replay(game, options):
    hidden, style = part(game, "hidden"), part(game, "census").style
    arguments = {"scramble": hidden.scramble, "excuse": getattr(hidden, "excuse", None), "style": style}
    assert check_sealing(game, options=options, seeds=range(3), **arguments) > 3


def test_the_great_librarys_builder_holds_the_boxed_tokens():
    def builds_it(rng):
        def appeal(action):
            return "great_library" in action, action.startswith("discard"), rng.random()

        return lambda seat, actions: max(actions, key=appeal)

    game, rng = GAMES["seven-wonders-duel"], Random(0)
    table = random_table(game, rng, {"draft": "rulebook"})
    builders = [
        seat
        for seat, action, _ in play_on(table, rng, builds_it)
        if (action or "").startswith("wonder great_library")
    ]
    assert [deck.holder for deck in table.referee.ledger.decks.values()] == builders != []
    hidden = part(game, "hidden")
    assert check_sealing(
        game, scramble=hidden.scramble, options={"draft": "rulebook"}, seeds=[0], style=builds_it
    )


@pytest.mark.parametrize(("game", "options"), VARIANTS.values(), ids=VARIANTS)
def test_each_seat_earns_as_many_increments_as_in_the_ordinary_match(game, options):
    rng, earned, expected = Random(4), Counter(), Counter()
    scenes, _ = play_sealed(table := random_table(game, rng, options), rng, part(game, "census").style)
    referee = Referee.start(game, game.rules_version, options)
    for post in table.posts:
        step = referee.accept(post, prove=skip_proof)
        referee = step.referee
        earned.update(step.turns_ended)
    for (_, before, _), (scene, after, _) in pairwise(ordinary_positions(table, scenes)):
        mover, _ = scene.choice
        expected[mover] += not after.actions[mover] or game.turn(after.state) != game.turn(before.state)
    assert earned == expected


def test_a_blind_reserve_does_not_justify_spending_a_privilege_on_the_last_gem():
    state = Table(board={"a1": "K"}).state
    player = state["players"][state["mover"]]
    state["bag"] = dict.fromkeys(state["bag"], 0)
    for tier in state["pyramid"]:
        tier["cards"] = [None] * len(tier["cards"])
    player |= {"privileges": 1, "reserve": [{"card": "1-white-a", "blind": True}]}
    player["tokens"]["gold"] = 9
    assert "privilege a1" in SPLENDOR_DUEL.actions(state, state["mover"])
    sealed = with_faces(state, {"1-white-a": "level-1#9"})
    assert "privilege a1" not in SPLENDOR_DUEL.actions(sealed, state["mover"])
    excuse = part(SPLENDOR_DUEL, "hidden").excuse
    assert [each for each in ("privilege a1", "take a1") if excuse(state, state["mover"], each)] == [
        "privilege a1"
    ]


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        ("shuffle.hide(", "shuffle(", Leak, r"a secret at state\['deck'\]"),
        ("shuffle.give(seat, [deck[seat]])", "shuffle.show([deck[seat]])", Leak, "a secret at"),
        ("shuffle.give(seat, [deck[seat]])", "pass", SealingFault, "the views of seat 0 differ"),
        ("shuffle.give(seat, ", "shuffle.give(1 - seat, ", SealingFault, "the views of seat 0 differ"),
        ("to_seat(seat, f", "to_all(f", SealingFault, "The events that"),
        ("    sealable=True,", "", SealingFault, "does not say that it is `sealable`"),
    ],
)
def test_the_kit_catches_a_planted_fault(old, new, error, message):
    with pytest.raises(error, match=message):
        check_sealing(kuhn_poker(old, new), scramble=scramble)


def test_the_kit_catches_an_action_that_hangs_on_a_card_which_it_does_not_name():
    game = kuhn_poker()

    def actions(state, seat):
        listed = game.actions(state, seat)
        return [*listed, "boast"] if listed and state["deck"][seat] == "king" else listed

    with pytest.raises(SealingFault, match=r"the actions of seat \d differ"):
        check_sealing(replace(game, actions=actions), scramble=scramble)


def test_the_kit_catches_a_lock_that_is_not_shown_while_it_waits():
    game = GAMES["dream-duel"]
    silent = replace(game, note_lock=lambda state, seat, action: [to_all("A card is locked.")])
    with pytest.raises(SealingFault, match=r"the views of seat 0 differ"):
        check_sealing(silent, scramble=part(game, "hidden").scramble, seeds=[0])


def test_a_game_written_for_the_first_release_is_unchanged_and_unsealed():
    path = f"{RELEASE_0_1}:examples/kuhn-poker/kuhn_poker.py"
    shown = subprocess.run(["git", "show", path], cwd=EXAMPLE, capture_output=True, text=True)
    if shown.returncode:
        pytest.skip("This checkout lacks the history of release 0.1.")
    game = load(shown.stdout)
    assert not game.sealable
    assert check_rules(game, census=lambda state: sorted(state["deck"]), seeds=range(20))
