"""`duelhall history`, and the same list on the home screen."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from duelhall_client.cli import menus
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.history import read_history
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.plain.terminal import say, warn
from duelhall_client.presentation.departures import Departure, watch_departure
from duelhall_client.presentation.history import (
    NO_HISTORY,
    FinishedMatch,
    as_listed,
    detail,
    headline,
    score_lines,
)
from duelhall_client.presentation.menu import Menu, MenuItem

_PLAIN_PAGE = 10
_OLDER, _NEWER = MenuItem("Older matches", "", word="older"), MenuItem("Newer matches", "", word="newer")
_BACK = MenuItem("Back", "", word="back")


def history(cli: CliContext, *, as_json: bool) -> None:
    # A match may have ended while its player was away, or under a release that saved no outcome.
    ask_whose_turn(
        cli, [seat for seat in SeatFolder(cli.home).list().seats if not seat.ticket.progress.outcome]
    )
    matches, problems = _read(cli)
    if matches and not (as_json or cli.is_plain):
        _browse(cli, matches, problems)
        return
    for problem in problems:
        warn(problem)
    if as_json:
        print(json.dumps([_as_json(match) for match in matches]))
    elif matches:
        say("\n".join([*score_lines(matches, in_full=True), "", "Finished matches, the newest first:"]))
        say("\n".join(f"  {item.label}: {item.detail}" for item in _items(cli, matches)))
        say(f"To step through one: {own_command()} replay {matches[0].room}")
        say(f"To have its moves judged: {own_command()} review {matches[0].room}")
    else:
        say(NO_HISTORY)


def browse(cli: CliContext) -> None:
    """For the home screen, which has asked the servers already."""
    matches, problems = _read(cli)
    if matches:
        _browse(cli, matches, problems)
    else:
        say("\n".join([NO_HISTORY, *problems]))


def _read(cli: CliContext) -> tuple[list[FinishedMatch], list[str]]:
    found = read_history(cli.home, SeatFolder(cli.home).list().seats)
    return as_listed(found.matches, cli.usual_name), found.problems


def _as_json(match: FinishedMatch) -> dict[str, object]:
    fields: dict[str, object] = {
        "room": match.room,
        "game": match.game,
        "opponent": match.opponent,
        "result": match.result,
    }
    return fields | {"is_practice": True} if match.is_practice else fields


def _items(cli: CliContext, matches: Sequence[FinishedMatch]) -> list[MenuItem]:
    name, today = cli.usual_name, date.today()
    return [MenuItem(headline(match), detail(match, name, today), match.room.lower()) for match in matches]


def _browse(cli: CliContext, matches: Sequence[FinishedMatch], problems: Sequence[str]) -> None:
    scores = "\n".join(score_lines(matches, in_full=cli.is_plain))
    browse_them = _browse_in_pages if cli.is_plain else _browse_on_screen
    with watch_departure() as departure:
        browse_them(cli, matches, scores, "\n".join(problems), departure)


def _browse_on_screen(
    cli: CliContext, matches: Sequence[FinishedMatch], scores: str, problem: str, departure: Departure
) -> None:
    index = 0
    while not departure.ends_the_program:
        menu = _menu(f"Finished matches: {len(matches)}", _items(cli, matches), scores, problem)
        if (picked := menus.pick_item(cli, replace(menu, first=index))) is None:
            return
        _, index = picked
        problem = _replay(cli, matches[index])


def _browse_in_pages(
    cli: CliContext, matches: Sequence[FinishedMatch], scores: str, problem: str, departure: Departure
) -> None:
    """Plain text cannot scroll, and gives the scores only once."""
    start = 0
    while not departure.ends_the_program:
        page = matches[start : start + _PLAIN_PAGE]
        items = _items(cli, page)
        if start + _PLAIN_PAGE < len(matches):
            items.append(_OLDER)
        if start > 0:
            items.append(_NEWER)
        picked = menus.pick_item(cli, _menu("Replay which match?", [*items, _BACK], scores, problem))
        if picked is None or (index := picked[1]) == len(items):
            return
        scores = problem = ""
        if index < len(page):
            problem = _replay(cli, page[index])
        else:
            start += _PLAIN_PAGE if items[index] is _OLDER else -_PLAIN_PAGE


def _menu(heading: str, items: Sequence[MenuItem], scores: str, problem: str) -> Menu:
    return Menu(heading, items, notice=scores, problem=problem, choosing="replays", asks_for_name=False)


def _replay(cli: CliContext, match: FinishedMatch) -> str:
    """Returns why it cannot be shown, if it cannot."""
    from duelhall_client.cli.commands.replay import replay

    try:
        replay(cli, Path(match.room), as_json=False)
    except DuelhallError as error:
        return str(error)
    return ""
