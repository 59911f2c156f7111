"""Looking on: at one room, or at a server's list of them."""

from pathlib import Path
from typing import Any

from duelhall_client.library.connection import open_connection, refusal_of
from duelhall_client.library.room_client import RoomClient
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Rooms, Seated
from duelhall_protocol.invites import Address, Invite


class Spectator(RoomClient):
    """Is sent only what both players know. `ca_file` holds a private authority's certificate, for wss://."""

    def __init__(self, invite: str | Invite, *, ca_file: Path | None = None) -> None:
        self.invite = Invite.parse(invite) if isinstance(invite, str) else invite
        super().__init__(self.invite.address, ca_file=ca_file)

    def _entry_request(self) -> dict[str, Any]:
        return {"type": "watch", "room": self.invite.code}

    def _take_seated(self, seated: Seated) -> None:
        if seated["seat"] is not None:
            raise DuelhallError("The server offered a seat to a spectator.")
        self.seated = seated


async def list_rooms(
    server: str | Address, *, after: int | None = None, ca_file: Path | None = None
) -> Rooms:
    """A page of public rooms. Its `next`, unless None, is the `after` of the following page."""
    address = Address.parse(server) if isinstance(server, str) else server
    async with open_connection(address, ca_file=ca_file) as connection, connection.expecting_an_answer():
        await connection.send({"type": "list", "after": after})
        while (frame := await connection.receive())["type"] != "rooms":
            if frame["type"] == "error":
                raise refusal_of(frame)
    assert frame["type"] == "rooms"
    return frame
