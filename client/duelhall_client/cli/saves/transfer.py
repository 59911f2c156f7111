"""`duelhall seat export` and `seat import`: a seat and its notes as one file, or a seat as a link."""

import asyncio
import json
import shlex
from contextlib import ExitStack, suppress
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import invitations_for
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.browser_access import why_no_page, why_none_is_installed
from duelhall_client.cli.hosting.install_source import own_command
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.saves.seat_links import FROM_INPUT, seat_code_of, text_of, ticket_from_link
from duelhall_client.cli.saves.seats import pick_seat, saved_seats, wanted_seats
from duelhall_client.library import DuelhallError, Ticket, Witness
from duelhall_client.library.files import read_json, read_text, write_atomically
from duelhall_client.library.saved_seats import DamagedSeat, SavedSeat, SeatFolder, read_ticket
from duelhall_client.plain.links import say_qr
from duelhall_client.plain.terminal import say, warn
from duelhall_client.presentation.context import SEAT_LINK_IN_A_TERMINAL, SEAT_LINK_USE, SEAT_LINK_WARNING
from duelhall_client.presentation.saved_matches import headline
from duelhall_protocol.invites import Address
from duelhall_protocol.seat_links import SeatLink, find_seat_link


def export_seat(cli: CliContext, room: str | None, path: Path | None) -> None:
    if (seat := _seat_to_move(cli, room)) is None:
        return
    ticket = seat.ticket
    assert ticket.room
    path = (path or Path(f"duelhall-seat-{ticket.room}.json")).expanduser()
    if path.exists():
        raise DuelhallError(f"{path} already exists, and is left as it is. Name another file with --to.")
    if not path.parent.is_dir():
        raise DuelhallError(f"There is no folder {path.parent}. Name another file with --to.")
    with _held(seat):
        witness = Witness(seat.journal)
        notes = witness.notes | {"doubts": list(dict.fromkeys([*witness.notes["doubts"], "moved"]))}
        # The other computer does not host the match, so its ticket has this machine's invite address.
        address = invitations_for(ticket, ticket.room)[0].invite.address
        moved = ticket.changed(hosting=None, ca_file=None, server=address.url)
        write_atomically(path, json.dumps(moved.model_dump(mode="json") | {"notes": notes}) + "\n")
        # The mark weakens the check, so it is made only once the seat has really left.
        witness.doubts("moved")
    say(
        f"{headline(seat)} is in {path}\nOn the other computer: duelhall seat import {shlex.quote(path.name)}"
    )
    warn(
        "This file is the key to your seat: whoever has it can see your cards and play them. Keep it private."
    )
    if ticket.hosting:
        warn(f"The match stays on this machine, which must go on hosting it at {address}.")


def export_link(cli: CliContext, room: str | None, *, with_qr: bool) -> None:
    """Only the link and its QR code go to the standard output, so that it can be piped."""
    if (seat := _seat_to_move(cli, room)) is None:
        return
    ticket = seat.ticket
    with _held(seat):
        Witness(seat.journal).doubts("moved")
    warn(f"{headline(seat)}. {SEAT_LINK_WARNING}")
    hosting = ticket.hosting
    if hosting and (not BackgroundServer(cli.home).running() or Tunnel(cli.home).has_ended_for(hosting)):
        why = why_none_is_installed()
        warn(f"This machine is not hosting the match at that address now. First run: {own_command()} resume")
    else:
        why = asyncio.run(why_no_page(ticket))
        if hosting:
            warn("The match stays on this machine, which must go on hosting it.")
    warn(f"{why}\n{SEAT_LINK_IN_A_TERMINAL}" if why else SEAT_LINK_USE)
    assert ticket.room
    link = SeatLink(seat_code_of(ticket), invitations_for(ticket, ticket.room)[0].invite.address).encode()
    say(link, wrap=False)
    if with_qr and not why:
        say_qr(link)


def _seat_to_move(cli: CliContext, room: str | None) -> SavedSeat | None:
    seats = wanted_seats(cli, saved_seats(cli), room, "export")
    movable = [seat for seat in seats if not seat.ticket.local and seat.ticket.room]
    if not movable:
        raise DuelhallError("Only a seat on a server can be moved. Solo and hot-seat matches live here.")
    return pick_seat(cli, movable) if movable[1:] else movable[0]


def import_seat(cli: CliContext, given: str, server: Address | None = None) -> None:
    """`given` is a file's name, a text with a seat code in it, or `-`."""
    path, is_file = Path(given), False
    # A seat link is too long for a file's name, and the error about that would quote it.
    with suppress(OSError, RuntimeError):
        is_file = given != FROM_INPUT and (path := path.expanduser()).is_file()
    if is_file:
        text = ""
        with suppress(OSError, ValueError):
            text = read_text(path)
        # An exported seat is JSON, and its player's name could be anything.
        link = None if text.lstrip().startswith("{") else find_seat_link(text)
    elif (link := find_seat_link(text_of(given, command="seat import"))) is None and (
        given == FROM_INPUT or "://" in given
    ):
        raise DuelhallError(
            "That has no seat code. A seat link has #seat= in it. For an invite, use `duelhall join`."
        )
    if link:
        seat, ticket = adopt_link(cli, link, server)
        with _held(seat):
            seat.save(ticket)
    else:
        seat = _adopt_file(cli, path, server)
    say(f"{headline(seat)} is saved here, on {seat.ticket.address}.")
    say(f"To play: {own_command()} resume {seat.ticket.room or ''}")
    if is_file:
        warn(f"Now delete {path} and its copies: it is the key to your seat.")


def adopt_link(cli: CliContext, link: SeatLink, server: Address | None = None) -> tuple[SavedSeat, Ticket]:
    """Save a link's seat. The ticket has the link's address, where a seat that was here keeps its own."""
    ticket = ticket_from_link(cli, link, server)
    seat = _adopt(cli, ticket, None, retry="Import the link again.")
    return seat, seat.ticket.changed(server=ticket.server, ca_file=ticket.ca_file)


def _adopt_file(cli: CliContext, path: Path, server: Address | None) -> SavedSeat:
    try:
        ticket = read_ticket(path).changed(hosting=None, ca_file=cli.ca_file)
    except DamagedSeat as damage:
        raise DuelhallError(
            f"{path} cannot be read ({damage.fault}). Name the file that `duelhall seat export` wrote."
        ) from None
    if ticket.local:
        raise DuelhallError("That is a solo or hot-seat match, which lives where it was started.")
    ticket = ticket.changed(server=server.url) if server else ticket
    return _adopt(cli, ticket, read_json(path).get("notes"), retry=f"Keep {path}, and import it again.")


def _adopt(cli: CliContext, ticket: Ticket, notes: object, *, retry: str) -> SavedSeat:
    same = (
        seat
        for seat in saved_seats(cli)
        if (seat.ticket.token, seat.ticket.room) == (ticket.token, ticket.room)
    )
    # A seat that was exported from here keeps its old file, which says how this machine hosts the room.
    seat = next(same, None) or SeatFolder(cli.home).add(ticket)
    with _held(seat):
        witness = Witness(seat.journal)
        witness.adopt(notes)
        witness.doubts("moved")
        if witness.failure:
            raise DuelhallError(f"{witness.failure}\n{retry}")
        if _knows_the_deal_better(ticket, seat.ticket):
            deal = ("entropy", "pledges", "pledges_are_final", "is_pledged_elsewhere")
            seat.save(seat.ticket.changed(**{field: getattr(ticket, field) for field in deal}))
    return seat


def _knows_the_deal_better(theirs: Ticket, own: Ticket) -> bool:
    """Two computers that each entered a rematch have made different entropy, and only one was pledged."""
    if theirs.pledges is None or theirs.is_pledged_elsewhere:
        return False
    if own.is_pledged_elsewhere:
        return own.pledges in (None, theirs.pledges)
    return own.pledges is None or (theirs.pledges_are_final and not own.pledges_are_final)


def _held(seat: SavedSeat) -> ExitStack:
    if not seat.take():
        raise DuelhallError("That seat is open in another terminal. Leave the match there first.")
    holding = ExitStack()
    holding.callback(seat.release)
    return holding
