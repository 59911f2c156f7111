"""Asks the player to choose, on a screen or in plain lines."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from duelhall_client.cli.context import CliContext
from duelhall_client.plain.terminal import choose, confirm, read_line, say, warn
from duelhall_client.presentation.menu import Deletion, MenuItem
from duelhall_protocol.invites import Address, Invite


def pick(
    cli: CliContext,
    heading: str,
    items: Sequence[MenuItem],
    *,
    first: int = 0,
    can_join: bool = False,
    problem: str = "",
) -> tuple[CliContext, int | Invite | Deletion] | None:
    """Return the setting with any new name, and what was chosen. None if the player backs out."""
    if cli.is_plain:
        if problem:
            warn(problem)
        return cli, _pick_in_lines(heading, items, can_join=can_join)

    from duelhall_client.screens.app import DuelhallApp
    from duelhall_client.screens.home import HomeScreen, Picked

    name = cli.player_name
    app = DuelhallApp[Picked](
        lambda: HomeScreen(heading, items, name=name, first=first, can_join=can_join, problem=problem)
    )
    picked = asyncio.run(app.show())
    if picked is None:
        return None
    return cli if picked.name == name else replace(cli, name=picked.name), picked.choice


def _pick_in_lines(heading: str, items: Sequence[MenuItem], *, can_join: bool) -> int | Invite | Deletion:
    deletable = [index for index, item in enumerate(items) if item.deletion]
    extras = [MenuItem("Join a friend", "Paste their invite.", word="join")] if can_join else []
    extras += [MenuItem("Delete a saved match", "You are asked first.", word="delete")] if deletable else []
    listed = [*items, *extras]
    while (index := _choose(heading, listed)) >= len(items):
        if listed[index].word == "join":
            say("Paste the invite.")
            return Invite.parse(read_line() or "")
        to_delete = deletable[_choose("Delete which?", [items[each] for each in deletable])]
        if confirm(items[to_delete].deletion):
            return Deletion(to_delete)
    return index


def _choose(heading: str, items: Sequence[MenuItem]) -> int:
    return choose(
        heading,
        [f"{item.label}: {item.detail}".removesuffix(": ") for item in items],
        [item.word for item in items],
    )


def pick_game(cli: CliContext, given: str | None = None) -> tuple[CliContext, str] | None:
    """The game that was given, or else the one that the player picks."""
    if given:
        return cli, given
    from duelhall_server.games.registry import installed_games

    items = [MenuItem(game.title, game.summary, word=game.id) for game in installed_games().values()]
    picked = pick(cli, "Which game?", items)
    return (picked[0], items[picked[1]].word) if picked and isinstance(picked[1], int) else None


def ask_for_server(cli: CliContext, usual: Address | None) -> Address | None:
    question = "Whose public rooms? Give the server's address."
    if cli.is_plain:
        say(f"{question} Enter alone means {usual}." if usual else question)
        return Address.parse(typed) if (typed := read_line()) else usual

    from duelhall_client.screens.address import AddressScreen
    from duelhall_client.screens.app import DuelhallApp

    return asyncio.run(DuelhallApp[Address](lambda: AddressScreen(question, usual)).show())
