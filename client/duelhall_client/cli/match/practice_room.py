"""Opens a solo room at a position of a record, and plays it."""

import asyncio

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.local_server import local_server
from duelhall_client.cli.match.local import local_ticket, play_locally
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.requests import Create, RivalLevel
from duelhall_protocol.seats import Seat
from duelhall_server.live.local_practice import open_practice
from duelhall_server.records import Replay
from duelhall_server.review.of_record import start_from
from duelhall_server.rooms.entries import Started


def start_practice(cli: CliContext, replay: Replay, step: int, seat: Seat, rival: RivalLevel) -> None:
    """Raises `Refusal`, before anything is saved, if the seat cannot play from that step."""
    start = start_from(replay, step, seat)
    ticket = local_ticket(replay.record.game, replay.record.options, cli.player_name)
    play_locally(cli, asyncio.run(_save(cli, ticket.changed(local="solo", rival=rival), start, seat)))


async def _save(cli: CliContext, ticket: Ticket, start: Started, seat: Seat) -> SavedSeat:
    """The room comes first, since a ticket with no room would open an ordinary match when it was resumed."""
    request = Create(
        **ticket.model_dump(include={"game", "options", "rival", "name", "token"}),
        pledge=pledge_of(ticket.entropy),
    )
    async with local_server(cli.home) as (server, _):
        code = await open_practice(server.rooms, request, start, seat)
        try:
            return SeatFolder(cli.home).add(ticket.changed(room=code))
        except DuelhallError:
            await server.store.delete(code)
            raise
