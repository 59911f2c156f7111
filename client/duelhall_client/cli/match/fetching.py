"""Finds a finished match's record by its room's code, and fetches one that was never saved."""

import asyncio
from pathlib import Path
from typing import Any

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.startup import start_if_down
from duelhall_client.cli.match.sealing import sealing_for
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.cli.saves.history import read_history
from duelhall_client.cli.saves.record_files import record_files, record_name, records_folder, save_record
from duelhall_client.cli.saves.seats import held
from duelhall_client.cli.saves.turns import address_now, ask_whose_turn
from duelhall_client.library import DuelhallError, Refusal, Session, Spectator, Ticket, Witness
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.plain.terminal import warn
from duelhall_client.presentation.history import FinishedMatch, own_side
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.invites import Address, BadInvite, Invite, exact_code
from duelhall_protocol.records import parse_record

_FETCH_SECONDS = 20


def locate_record(cli: CliContext, given: Path) -> Path:
    """A room's code stands for its record, unless a file has that name."""
    try:
        code = exact_code(str(given))
    except BadInvite:
        return given
    return given if given.exists() else _record_of_room(cli, code) or given


def _record_of_room(cli: CliContext, code: str) -> Path | None:
    """None if a sealed seat's journal is to stand in for it, or if this home knows nothing of the room."""
    seats = [seat for seat in SeatFolder(cli.home).list().seats if seat.ticket.room == code]
    has_journal = any(seat.ticket.is_sealed for seat in seats)
    if (match := _finished(cli, code, seats)) is None:
        # The match may have ended while its player was away.
        ask_whose_turn(cli, seats)
        match = _finished(cli, code, seats)
    if match is None and has_journal:
        return None
    # A damaged record puts no match into the history, and its reader will say what is wrong with it.
    if path := _saved(cli, code, match):
        return path
    if match:
        try:
            return _fetch(cli, match, seats)
        except DuelhallError as error:
            if not any(seat.sealed_journal.exists() for seat in seats):
                raise
            warn(f"{error}\nYour journal of the match is used instead.")
    elif seats:
        raise DuelhallError(
            f"The match in room {code} has not been played to its end, as far as this computer knows, so it "
            f"has no record. To open it: {own_command()} resume {code}"
        )
    return None


def _finished(cli: CliContext, code: str, seats: list[SavedSeat]) -> FinishedMatch | None:
    sides = [match for match in read_history(cli.home, seats).matches if match.room == code]
    return own_side(sides, cli.usual_name) if sides else None


def _saved(cli: CliContext, code: str, match: FinishedMatch | None) -> Path | None:
    """The seat's own record if there is one, since that holds what it was shown."""
    files = [file for file in record_files(cli.home) if file.room == code]
    return min(files, key=lambda file: match is None or file.seat != match.seat).path if files else None


def _fetch(cli: CliContext, match: FinishedMatch, seats: list[SavedSeat]) -> Path:
    missing = f"The record of room {match.room} is not on this computer"
    seat = next((seat for seat in seats if seat.ticket.seat == match.seat), None)
    if seat is None and match.server is None:
        raise DuelhallError(f"{missing}, and neither is the seat that could fetch it.")
    try:
        if start_if_down(cli, seats):
            warn("Your server has been started, to fetch the record. It ends by itself when no room is open.")
        work = _at_seat(cli, seat) if seat else _as_spectator(cli, match)
        return asyncio.run(asyncio.wait_for(work, _FETCH_SECONDS))
    except TimeoutError:
        raise DuelhallError(f"{missing}, and its server did not hand it over in time.") from None
    except DuelhallError as error:
        if isinstance(error, Refusal) and error.code == ErrorCode.NO_SUCH_ROOM:
            raise DuelhallError(f"{missing}, and its server no longer has the match.") from None
        raise DuelhallError(f"{missing}, and could not be fetched. {error}") from None


async def _at_seat(cli: CliContext, seat: SavedSeat) -> Path:
    """As `resume` would, so that the record has the seat's notes, and a sealed seat shows its last cards."""
    with held(seat):
        if not seat.ticket.local:
            return await _audit(cli, seat, _as_reached_now(cli, seat.ticket))
        from duelhall_client.cli.hosting.local_server import local_server

        async with local_server(cli.home) as (_, socket):
            return await _audit(cli, seat, seat.ticket, socket)


def _as_reached_now(cli: CliContext, ticket: Ticket) -> Ticket:
    address = address_now(ticket, BackgroundServer(cli.home).running())
    return ticket.changed(ca_file=cli.ca_file or ticket.ca_file, server=address.url)


async def _audit(cli: CliContext, seat: SavedSeat, ticket: Ticket, socket: Path | None = None) -> Path:
    async with Session(
        ticket, save=seat.save, witness=Witness(seat.journal), sealing=sealing_for(cli, seat), socket=socket
    ) as session:
        if session.state["outcome"] is None:
            raise DuelhallError("Its server now says that the match is not over.")
        audit = await Auditor(session, cli.home)()
    if audit.record is None:
        raise DuelhallError(audit.finding)
    return audit.record


async def _as_spectator(cli: CliContext, match: FinishedMatch) -> Path:
    assert match.server
    async with Spectator(Invite(Address.parse(match.server), match.room), ca_file=cli.ca_file) as room:
        record: dict[str, Any] = await room.record()
    # Only a client may say what a seat was shown, so any such part from a server is dropped.
    record = {name: value for name, value in record.items() if name not in ("witness", "journal")}
    name = record_name(parse_record(record).game, match.room, match.seat)
    return save_record(records_folder(cli.home), name, record)[0]
