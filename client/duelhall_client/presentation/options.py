"""A game's options in words."""

from collections.abc import Mapping

from duelhall_client.boards.explanations import OptionWords
from duelhall_client.boards.words import words_for
from duelhall_protocol.text import printable


def option_words(game: str, name: str, value: str) -> OptionWords:
    """An option that this client does not know is spelled out, as in `first player: at random`."""
    spelled = printable(f"{name}: {value}").replace("_", " ")
    return words_for(game).options.get((name, value), OptionWords(spelled))


def describe_options(game: str, options: Mapping[str, str]) -> list[str]:
    """A phrase for each option, to go in a list of a match's terms."""
    return [option_words(game, name, value).label for name, value in options.items()]
