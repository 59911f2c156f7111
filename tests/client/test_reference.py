"""Searching the reference, wording a game's options, and the events that a board goes by."""

import pytest

from duelhall_client.boards.history import StandingEvents
from duelhall_client.presentation.options import describe_options
from duelhall_client.presentation.reference import as_lines, matching, reference_of
from tests.support.games import GAMES


def found(game, typed):
    sections = matching(reference_of(game, GAMES[game].catalogue), typed)
    return [entry.term for section in sections for entry in section.entries]


def test_words_that_stand_together_are_searched_for_together():
    assert found("splendor-duel", "  LEVEL 2   red ") == ["Level 2 red"] * 4
    assert found("splendor-duel", "steal level 2 red") == ["Level 2 red"]


def test_a_word_is_found_only_from_its_start():
    assert (found("dream-duel", "red"), found("dream-duel", "marr")) == ([], ["Cracked Forum", "Marred"])
    assert found("dream-duel", "[(*") == []


def test_a_game_with_no_board_of_its_own_lists_its_catalogue():
    catalogue = {"cards": {"high_king": {"rank": 3, "beats": ["jack"]}}, "hand_size": 1}
    assert as_lines(reference_of("another", catalogue)) == [
        "Cards:",
        "  High king: rank 3, beats jack",
        "",
        "The game:",
        "  Hand size: 1",
    ]
    assert as_lines(reference_of("another", {})) == ["This game lists no cards."]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_of_a_game_has_words_of_its_own(game):
    assert describe_options("another", {"first_player": "at_random"}) == ["first player: at random"]
    for name, values in game.options.items():
        labels = {describe_options(game.id, {name: value})[0] for value in values}
        assert len(labels) == len(values)
        assert not any(label.startswith(name) for label in labels)


@pytest.mark.parametrize(("is_public", "standing"), [(False, "abf"), (True, "af")])
def test_a_board_goes_by_the_events_that_stand_whichever_way_it_reads(is_public, standing):
    history = [
        {"kind": "takeback", "events": int(each)}
        if each.isdigit()
        else {"text": each, "private": each in "bd"}
        for each in "abcde1g3f"
    ]
    events = StandingEvents(history, is_public=is_public)
    assert "".join(event["text"] for event in events) == standing
    assert "".join(event["text"] for event in reversed(events)) == standing[::-1]
