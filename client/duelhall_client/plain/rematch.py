"""Reads the words after `rematch`."""

import re
from collections.abc import Mapping, Sequence

from duelhall_client.library import DuelhallError, Session
from duelhall_client.presentation import last_position
from duelhall_client.presentation.clocks import parse_time_control
from duelhall_client.presentation.options import choose_options, named_options, preferred_options
from duelhall_client.presentation.rematch import TOO_OLD, can_change_terms
from duelhall_client.presentation.terms import title_of
from duelhall_protocol.frames import About, Terms
from duelhall_protocol.text import excerpt, printable

_SEALING_WORDS = {"sealed": True, "unsealed": False}


def how_to_propose(session: Session, *, is_local: bool) -> str:
    """Empty on a server that takes no other terms."""
    if not can_change_terms(session):
        return ""
    game = next((each for each in session.about if each != session.seated["game"]), session.seated["game"])
    what, clock = ("game", "") if is_local else ("game or clock", " 10+5")
    return printable(f'For another {what}, add it: "rematch {game}{clock}".')


def read_terms(session: Session, typed: str, *, is_local: bool) -> Terms | None:
    """`[GAME] [NAME=VALUE] [CLOCK] [sealed|unsealed]`. What is left out stays as it is in this match."""
    words = (
        re.sub(r"\s*=\s*", "=", typed).replace("not sealed", "unsealed").replace("no clock", "none").split()
    )
    if not words:
        return None
    if not can_change_terms(session):
        raise DuelhallError(last_position.why_not(session) or TOO_OLD)
    terms, about = session.terms, session.about
    named, rest = _take_game(
        [word for word in words if "=" not in word and word not in _SEALING_WORDS], about
    )
    if named and named != terms["game"]:
        defaults = {name: values[0] for name, values in about[named]["options"].items() if values}
        terms["game"], terms["options"] = named, defaults | preferred_options(named, about)
    for word in words:
        if word in _SEALING_WORDS:
            terms["sealed"] = _SEALING_WORDS[word]
        elif "=" in word:
            terms["options"] |= _option(word, terms["game"], about)
    terms["options"] = named_options(terms["game"], terms["options"])
    if rest:
        if not rest[0][0].isdecimal() and rest[0] not in ("none", "off"):
            games = ", ".join(about)
            raise DuelhallError(f'"{excerpt(" ".join(rest))}" is not a game or a clock. The games: {games}.')
        clock = parse_time_control(" ".join(rest))
        terms["clock"] = clock.as_fields() if clock else None
    if is_local and (terms["clock"] or terms["sealed"]):
        raise DuelhallError("Only a match over the network can have a clock, or be sealed.")
    return terms


def _take_game(words: Sequence[str], about: Mapping[str, About]) -> tuple[str | None, list[str]]:
    """The game that the longest run of these words names, and the other words."""
    runs = [(start, end) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
    for start, end in sorted(runs, key=lambda run: run[0] - run[1]):
        typed = " ".join(words[start:end])
        # A number alone is a clock, although 7 is in a game's title too.
        if typed.isdecimal() or not (parts := _parts(typed)):
            continue
        games = [name for name, each in about.items() if parts <= _parts(f"{name} {each['title']}")]
        games = [name for name in games if parts == _parts(name)] or games
        if len(games) > 1:
            raise DuelhallError(f'"{excerpt(typed)}" could be any of: {", ".join(games)}.')
        if games:
            return games[0], [*words[:start], *words[end:]]
    return None, list(words)


def _parts(text: str) -> set[str]:
    return set(re.split(r"[\s_-]+", text.lower())) - {""}


def _option(word: str, game: str, about: Mapping[str, About]) -> dict[str, str]:
    name, _, value = word.partition("=")
    if name not in choose_options(game, {name: value}, about):
        # It is implied, and a server need not know it.
        return {name: value}
    known = about[game]["options"] if game in about else {}
    if name not in known:
        others = f"Its options: {', '.join(known)}." if known else "It has no options."
        raise DuelhallError(f'{title_of(game, about)} has no option "{excerpt(name)}". {others}')
    if value not in known[name]:
        raise DuelhallError(f'The option "{name}" is one of: {", ".join(known[name])}.')
    return {name: value}
