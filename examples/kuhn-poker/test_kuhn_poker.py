from dataclasses import replace

from duelhall_server.kit import (
    Story,
    check_histories,
    check_positions,
    check_rules,
    check_sealing,
    replay,
    reshuffle,
)
from kuhn_poker import GAME, is_showdown

SEEDS = range(100)


def unseen(state, viewer):
    """The places in the deck that this viewer does not know."""
    return [] if is_showdown(state) else [place for place in range(3) if place != viewer]


def scramble(state, viewer, rng):
    state["deck"] = reshuffle(state["deck"], unseen(state, viewer), rng)


def retell(story, state, viewer, rng):
    deck = reshuffle(story.shuffles["deck"], unseen(state, viewer), rng)
    return replace(story, shuffles={**story.shuffles, "deck": deck})


def test_the_game_keeps_the_contract():
    assert check_rules(GAME, census=lambda state: sorted(state["deck"]), seeds=SEEDS)


def test_no_position_gives_away_a_card():
    assert check_positions(GAME, scramble=scramble, seeds=SEEDS)


def test_no_history_gives_away_a_card():
    assert check_histories(GAME, retell=retell, seeds=SEEDS)


def test_a_sealed_match_hides_the_cards_and_is_otherwise_the_same():
    assert check_sealing(GAME, scramble=scramble, seeds=SEEDS)


def test_a_bluff_with_the_jack_takes_the_pot():
    *_, end = replay(GAME, Story(shuffles={"deck": ["jack", "king"]}, moves=[(0, "bet"), (1, "fold")]))
    assert GAME.outcome(end.state) == {"winner": 0, "reason": "fold", "scores": [1, -1]}
