"""`duelhall rooms`: a server's public rooms, to join or watch."""

import asyncio
import shlex
import sys

from duelhall_client.cli import menus
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.match import join
from duelhall_client.cli.match.watch import watch
from duelhall_client.cli.own_command import own_command
from duelhall_client.library import list_rooms
from duelhall_client.plain.terminal import is_interactive, say
from duelhall_client.presentation.clocks import spell_time_control
from duelhall_client.presentation.departures import watch_departure
from duelhall_client.presentation.menu import Menu, MenuItem
from duelhall_client.presentation.options import describe_options
from duelhall_protocol.frames import Listing, Rooms
from duelhall_protocol.invites import Address, Invite
from duelhall_protocol.names import distinct_names

_MOST_PAGES_PRINTED = 50


def _nothing_listed(server: Address) -> str:
    opening = f"{own_command()} host --server {server} --public"
    return f"{server} has no public rooms just now. `{opening}` opens one."


def _print_rooms(cli: CliContext, server: Address) -> None:
    page, command = _fetch(cli, server, None), own_command()
    if not page["rooms"]:
        say(_nothing_listed(server))
    for _ in range(_MOST_PAGES_PRINTED):
        for room in page["rooms"]:
            item, invite = _item(room), shlex.quote(str(Invite(server, room["room"])))
            say(f"{item.label} ({item.detail}): {command} {'join' if room['is_open'] else 'watch'} {invite}")
        if page["next"] is None:
            return
        page = _fetch(cli, server, page["next"])
    say("Older rooms are not shown.")


def browse(cli: CliContext, server: Address) -> bool:
    """Let the user pick a room, a page at a time. False if they back out."""
    starts: list[int | None] = [None]
    while True:
        page = _fetch(cli, server, starts[-1])
        items = [*map(_item, page["rooms"])]
        if page["next"] is not None:
            items.append(MenuItem("Next page", "Older rooms.", word="next"))
        if len(starts) > 1:
            items.append(MenuItem("Previous page", "Newer rooms.", word="previous"))
        items += [
            MenuItem("Look again", "Rooms come and go.", word="again"),
            MenuItem("Leave", "", word="quit"),
        ]
        heading = f"Public rooms on {server}" + (f", page {len(starts)}" if starts[1:] else "")
        menu = Menu(heading, items, problem="" if page["rooms"] else _nothing_listed(server))
        if (picked := menus.pick_item(cli, menu)) is None:
            return False
        cli, index = picked
        if index < len(page["rooms"]):
            with watch_departure() as departure:
                has_entered = _enter(cli, server, page["rooms"][index])
            if has_entered or departure.ends_the_program:
                return has_entered
        elif items[index].word == "next":
            starts.append(page["next"])
        elif items[index].word == "previous":
            starts.pop()
        elif items[index].word == "quit":
            return False


def _enter(cli: CliContext, server: Address, room: Listing) -> bool:
    """False if the player declines the room's terms."""
    invite = Invite(server, room["room"])
    if room["is_open"]:
        return join.join(cli, invite)
    watch(cli, invite)
    return True


def rooms(cli: CliContext, server: Address) -> None:
    if is_interactive() and sys.stdout.isatty():
        browse(cli, server)
    else:
        _print_rooms(cli, server)


def _fetch(cli: CliContext, server: Address, after: int | None) -> Rooms:
    return asyncio.run(list_rooms(server, after=after, ca_file=cli.ca_file))


def _item(room: Listing) -> MenuItem:
    shown = distinct_names([player["name"] if player else None for player in room["players"]])
    names = [name for name, player in zip(shown, room["players"], strict=True) if player]
    label = f"Join {''.join(names)}" if room["is_open"] else f"Watch {' against '.join(names)}"
    clock = f"clock {spell_time_control(room['clock'])}" if room["clock"] else "no clock"
    options = describe_options(room["game"], room["options"])
    sealing = ["sealed"] * room.get("is_sealed", False)
    return MenuItem(label, ", ".join([room["title"], *options, clock, *sealing, room["room"]]))
