"""Checks that each unfinished match would open."""

import asyncio
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.doctor import servers
from duelhall_client.cli.doctor.report import Check, Note
from duelhall_client.cli.doctor.storage import Storage
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.startup import check_place
from duelhall_client.cli.saves.sealed_seats import journal_elsewhere, read_journal
from duelhall_client.cli.saves.seats import RoomGone
from duelhall_client.library import DuelhallError, Refusal
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.sealed.journal import NewerJournal
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.invites import Invite
from duelhall_server.store.errors import DamagedRoom

_DIALS_AT_ONCE = 8
_GIVING_UP = "To give it up, delete it on the home screen."


def checks(cli: CliContext, seats: Sequence[SavedSeat], storage: Storage) -> Iterator[tuple[str, Check]]:
    seats = [seat for seat in seats if seat.ticket.room]
    for seat in seats:
        if seat.ticket.is_sealed:
            yield f"Journal {seat.ticket.room}", partial(_sealed_journal, seat)
    hosted = {seat.ticket.room for seat in seats if seat.ticket.hosting}
    # A guest's seat in a room that is hosted here opens whenever the host's does.
    seats = [seat for seat in seats if seat.ticket.hosting or seat.ticket.room not in hosted]
    # Each server that is down takes seconds to find out, so they are dialled together.
    with ThreadPoolExecutor(_DIALS_AT_ONCE) as dialler:
        planned: list[Check] = [
            partial(_kept_here, cli, seat, storage)
            if seat.ticket.local or seat.ticket.hosting
            else dialler.submit(_kept_elsewhere, cli, seat).result
            for seat in seats
        ]
        for seat, check in zip(seats, planned, strict=True):
            yield f"Match {seat.ticket.room}", check


def _sealed_journal(seat: SavedSeat) -> str:
    if elsewhere := journal_elsewhere(seat):
        raise Note(elsewhere)
    try:
        return f"it has this seat's secret, and {len(read_journal(seat).posts)} posts."
    except NewerJournal:
        raise
    except DuelhallError as error:
        raise DuelhallError(f"{error} Do not restore an older copy: resume the match, and resign.") from None


def _kept_here(cli: CliContext, seat: SavedSeat, storage: Storage) -> str:
    ticket = seat.ticket
    if ticket.hosting and not BackgroundServer(cli.home).running():
        check_place(ticket.hosting, ticket.room)
    try:
        has_room = storage.has_room(ticket)
    except DamagedRoom as damage:
        raise DuelhallError(f"{damage} Restore a backup. {_GIVING_UP}") from None
    if not has_room:
        raise DuelhallError(f"{RoomGone(seat)} {_GIVING_UP}")
    return "it loads."


def _kept_elsewhere(cli: CliContext, seat: SavedSeat) -> str:
    ticket = seat.ticket
    assert ticket.room
    # A ticket with no seat yet has a token that its server does not know.
    token = ticket.token if ticket.seat is not None else None
    try:
        asyncio.run(
            servers.look_at_room(
                Invite(ticket.address, ticket.room), cli.ca_file or ticket.ca_file, token=token
            )
        )
    except Refusal as refusal:
        if refusal.code == ErrorCode.NO_SUCH_ROOM:
            raise DuelhallError(f"{RoomGone(seat)} {_GIVING_UP}") from None
        if refusal.code == ErrorCode.RATE_LIMITED:
            raise Note(f"It was not tried. {refusal}") from None
        raise
    return f"{ticket.address} answers, and has it."
