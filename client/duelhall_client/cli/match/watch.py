"""`duelhall watch`."""

import asyncio

from duelhall_client.cli.context import Setting
from duelhall_client.library import Spectator
from duelhall_client.presentation.context import Briefing
from duelhall_protocol.invites import Invite


def watch(setting: Setting, invite: Invite) -> None:
    """Watch a room, and each rematch after it."""
    while rematch := asyncio.run(_watch(setting, invite)):
        invite = Invite(invite.address, rematch)


async def _watch(setting: Setting, invite: Invite) -> str | None:
    async with Spectator(invite, ca_file=setting.ca_file) as room:
        if room.state["rematch"]:
            pass
        elif setting.is_plain:
            from duelhall_client.plain.room import PlainRoom

            await PlainRoom(room, Briefing()).play()
        else:
            from duelhall_client.screens.app import DuelhallApp
            from duelhall_client.screens.room import RoomScreen

            await DuelhallApp(lambda: RoomScreen(room, Briefing())).show()
        return room.state["rematch"]
