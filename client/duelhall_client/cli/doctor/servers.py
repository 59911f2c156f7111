"""Checks of a server and of a room on it, which take no seat."""

import asyncio
import re
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.library import DuelhallError
from duelhall_client.library.peeking import open_peeker
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_protocol.frames import PROTOCOL_VERSION, Hello, Peeked
from duelhall_protocol.invites import Address, BadInvite, Invite
from duelhall_protocol.text import trim

# HOST:PORT or a URL, and nothing else. A proxy's path is told from a room code by the slash at its end.
_ADDRESS_ALONE = re.compile(r"(\w+://)?[^/\s]+(/|/\S*/)?")


def named_server(cli: CliContext, target: str | None) -> str:
    place = _invite_or_address(target) if target else usual_server(cli.home)
    if place is None:
        return f"none was named. `{own_command()} doctor INVITE` checks one."
    address = place.address if isinstance(place, Invite) else place
    found = f"{address} answers, with {', '.join(asyncio.run(greeting(address, cli.ca_file))['games'])}."
    if not isinstance(place, Invite):
        return found
    room = asyncio.run(look_at_room(place, cli.ca_file))
    stage = "is over" if room["outcome"] else "has a free seat" if room["is_open"] else "is full"
    found += f" Room {place.code} ({room['title']}) {stage}."
    has_seat = any(seat.ticket.room == place.code for seat in SeatFolder(cli.home).list().seats)
    if not (room["is_open"] or has_seat):
        raise DuelhallError(
            f"{found} You have no seat in it here, so you can only watch. Ask for a new invite, or bring "
            "your seat from another computer with `duelhall seat export`."
        )
    return found


def _invite_or_address(target: str) -> Invite | Address:
    try:
        return Invite.parse(target)
    except BadInvite as error:
        # A server answers on any path, so an invite with a broken code would pass as an address.
        if _ADDRESS_ALONE.fullmatch(trim(target)):
            return Address.parse(target)
        raise DuelhallError(
            f"{error} Ask for the invite again.\nTo check only a server that has a path, end it with a slash."
        ) from None


async def greeting(address: Address, ca_file: Path | None) -> Hello:
    async with open_peeker(address, ca_file=ca_file) as peeker:
        _check_protocol(peeker.hello, address)
        return peeker.hello


async def look_at_room(invite: Invite, ca_file: Path | None, *, token: str | None = None) -> Peeked:
    """With a `token`, the room must have a seat for it."""
    async with open_peeker(invite.address, ca_file=ca_file) as peeker:
        _check_protocol(peeker.hello, invite.address)
        room = await peeker.look_at(invite.code, token=token)
    if token and peeker.can_peek and room["seat"] is None:
        raise DuelhallError(
            f"Room {invite.code} no longer has your seat, so its server has lost data. Join it again."
        )
    return room


def _check_protocol(hello: Hello, address: Address) -> None:
    if hello["protocol"] != PROTOCOL_VERSION:
        raise DuelhallError(
            f"{address} speaks protocol {hello['protocol']}, and this is {PROTOCOL_VERSION}. "
            "Upgrade the older."
        )
