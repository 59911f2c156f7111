"""`duelhall watch`."""

import asyncio

from duelhall_client.cli.context import CliContext
from duelhall_client.library import Spectator
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Watching
from duelhall_protocol.invites import Invite


def watch(cli: CliContext, invite: Invite) -> None:
    """Watch a room, and each rematch after it."""
    while rematch := asyncio.run(_watch(cli, invite)):
        invite = Invite(invite.address, rematch)


async def _watch(cli: CliContext, invite: Invite) -> str | None:
    async with Spectator(invite, ca_file=cli.ca_file) as room:
        if room.state["rematch"]:
            pass
        elif cli.is_plain:
            from duelhall_client.plain.match import show_match

            await show_match(Watching(room), MatchContext())
        else:
            from duelhall_client.screens.app import DuelhallApp
            from duelhall_client.screens.match.screen import MatchScreen

            await DuelhallApp(lambda: MatchScreen(Watching(room), MatchContext())).show()
        return room.state["rematch"]
