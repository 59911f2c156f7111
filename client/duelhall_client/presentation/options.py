"""A game's options: which ones a player's new match has, and how they are put in words."""

from collections.abc import Mapping

from duelhall_client.boards.explanations import OptionWords
from duelhall_client.boards.words import words_for
from duelhall_client.library.terms import clean_options
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import About
from duelhall_protocol.text import clean_game_id, printable


def choose_options(game: str, asked: Mapping[str, str], about: Mapping[str, About]) -> dict[str, str]:
    """What to send for a player's new match on a server with this `about`. The server checks the rest."""
    game = clean_game_id(game)
    chosen = preferred_options(game, about) | clean_options(asked)
    for name, value in _unlisted_preferences(game, about).items():
        if chosen.get(name) == value:
            raise DuelhallError(_too_old_for(game, name, value))
    return named_options(game, chosen)


def named_options(game: str, options: Mapping[str, str]) -> dict[str, str]:
    """Without the implied ones, which an older release would refuse."""
    implied = words_for(clean_game_id(game)).implied_options
    return {name: value for name, value in clean_options(options).items() if implied.get(name) != value}


def preferred_options(game: str, about: Mapping[str, About]) -> dict[str, str]:
    """Only those that the server lists."""
    listed = about[game]["options"] if game in about else {}
    preferred = words_for(game).preferred_options
    return {name: value for name, value in preferred.items() if value in listed.get(name, ())}


def edition_notices(game: str, options: Mapping[str, str]) -> list[str]:
    """Names the options that depend on the server, so that a host need not guess which the room has."""
    implied = words_for(game).implied_options
    return [
        f"You will play the {option_words(game, name, options.get(name, value)).label}."
        for name, value in implied.items()
    ]


def older_server_notices(game: str, about: Mapping[str, About]) -> list[str]:
    """For whoever has opened a room that could not have the preferred options."""
    return [_too_old_for(game, *option) for option in _unlisted_preferences(game, about).items()]


def _unlisted_preferences(game: str, about: Mapping[str, About]) -> dict[str, str]:
    listed = preferred_options(game, about)
    return {name: value for name, value in words_for(game).preferred_options.items() if name not in listed}


def _too_old_for(game: str, name: str, value: str) -> str:
    return f"This server is too old for the {option_words(game, name, value).label}."


def option_words(game: str, name: str, value: str) -> OptionWords:
    """An option that this client does not know is spelled out, as in `first player: at random`."""
    spelled = printable(f"{name}: {value}").replace("_", " ")
    return words_for(game).options.get((name, value), OptionWords(spelled))


def words_of_options(game: str, options: Mapping[str, str]) -> list[OptionWords]:
    """Those of a room's options, the implied ones included."""
    return [option_words(game, *option) for option in {**words_for(game).implied_options, **options}.items()]


def describe_options(game: str, options: Mapping[str, str]) -> list[str]:
    """A phrase for each option, to go in a list of a match's terms."""
    return [words.label for words in words_of_options(game, options)]
