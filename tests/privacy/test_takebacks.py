"""The kit finds a game that lets a move be taken back after it has shown something."""

import re
from dataclasses import replace

import pytest

from duelhall_server.kit import Leak, RuleFault, check_histories, check_positions, check_rules
from tests.support.games import GAMES, part


def forgetting(game, *words):
    """The game, but a move is no longer final for a reason that has one of these words."""

    def reveals(announcements):
        reason = game.reveals(announcements)
        return None if reason and any(word in reason for word in words) else reason

    return replace(game, reveals=reveals)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("dream-duel", "both locked cards"),
        ("seven-wonders-duel", "turned up"),
        ("seven-wonders-duel", "cards of Age"),
        ("seven-wonders-duel", "next four wonders"),
        ("seven-wonders-duel", "from the box"),
        ("seven-wonders-duel", "Library's draw"),
        ("splendor-duel", "turned up"),
        ("splendor-duel", "from the bag"),
        ("splendor-duel", "top card"),
        ("splendor-duel", "reserved in secret"),
    ],
)
def test_each_kind_of_reveal_is_caught_if_the_game_forgets_it(game, words):
    game = GAMES[game]
    scramble, style = part(game, "hidden").scramble, part(game, "census").style
    with pytest.raises(Leak, match="may be taken back, but it reveals") as caught:
        check_positions(forgetting(game, words), scramble=scramble, style=style, seeds=range(40))
    # The leak must be the planted one.
    seed = int(re.search(r"seed (\d+)", str(caught.value))[1])
    assert check_positions(game, scramble=scramble, style=style, seeds=[seed])


def test_a_lock_that_could_be_taken_back_is_caught():
    game = GAMES["dream-duel"]
    with pytest.raises(RuleFault, match="a secret move can be taken back"):
        check_rules(forgetting(game, "locked a card"), census=part(game, "census").census)


def test_a_refusal_that_names_a_secret_is_caught():
    game = GAMES["dream-duel"]
    telling = replace(game, reveals=lambda told: game.reveals(told) and told[0].event["text"])
    with pytest.raises(Leak, match="takeback"):
        check_histories(telling, retell=part(game, "hidden").retell)
