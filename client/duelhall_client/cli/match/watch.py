"""`duelhall watch`."""

import asyncio
from contextlib import aclosing
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match.practice import practise
from duelhall_client.cli.match.replaying import load_replay
from duelhall_client.library import Spectator
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Watching
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_protocol.invites import Invite


def watch(cli: CliContext, invite: Invite) -> None:
    """Watch a room, and each rematch after it."""
    practise(cli, asyncio.run(_watch(cli, invite)))


async def _watch(cli: CliContext, invite: Invite) -> PracticeChoice | None:
    async with aclosing(front_end(cli)) as front:
        while True:
            async with Spectator(invite, ca_file=cli.ca_file) as room:
                if not room.state["rematch"]:
                    context = MatchContext(load_replay=partial(load_replay, room, cli.home))
                    await front.show_match(Watching(room), context)
            if front.practice or not (rematch := room.state["rematch"]):
                return front.practice
            invite = Invite(invite.address, rematch)
