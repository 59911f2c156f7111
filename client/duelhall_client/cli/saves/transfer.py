"""`duelhall seat export` and `seat import`: a seat and its notes as one file, or a seat as a link."""

import asyncio
import json
import shlex
from contextlib import ExitStack, suppress
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import best_invitation
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.browser_access import why_no_page, why_none_is_installed
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves import sealed_seats
from duelhall_client.cli.saves.history import delete_seat
from duelhall_client.cli.saves.seat_links import FROM_INPUT, seat_link_of, text_of, ticket_from_link
from duelhall_client.cli.saves.seats import held, pick_seat, saved_seats, wanted_seats
from duelhall_client.library import DuelhallError, Ticket, Witness
from duelhall_client.library.files import read_json, read_text, write_atomically
from duelhall_client.library.saved_seats import DamagedSeat, SavedSeat, SeatFolder, read_ticket
from duelhall_client.plain.links import say_qr
from duelhall_client.plain.terminal import say, warn
from duelhall_client.presentation.context import SEAT_LINK_IN_A_TERMINAL, SEAT_LINK_USE, seat_link_warning
from duelhall_client.presentation.saved_matches import headline
from duelhall_protocol.invites import Address
from duelhall_protocol.seat_links import SeatLink, find_seat_link

_JOURNAL_KEY = "sealed_journal"


def export_seat(cli: CliContext, room: str | None, path: Path | None) -> None:
    if (seat := _seat_to_move(cli, room)) is None:
        return
    path = (path or Path(f"duelhall-seat-{seat.ticket.room}.json")).expanduser()
    if path.exists():
        raise DuelhallError(f"{path} already exists, and is left as it is. Name another file with --to.")
    if not path.parent.is_dir():
        raise DuelhallError(f"There is no folder {path.parent}. Name another file with --to.")
    with held(seat), ExitStack() as holding:
        # The match may have been sealed in another terminal while the player was choosing it.
        ticket = seat.ticket = read_ticket(seat.path)
        journal = {}
        if ticket.is_sealed:
            holding.enter_context(sealed_seats.journal_held(seat))
            journal = {_JOURNAL_KEY: sealed_seats.read_journal(seat).model_dump(mode="json")}
        witness = Witness(seat.journal)
        notes = witness.notes | {"doubts": list(dict.fromkeys([*witness.notes["doubts"], "moved"]))}
        # The other computer does not host the match, so its ticket has this machine's invite address.
        address = best_invitation(ticket).invite.address
        moved = ticket.changed(hosting=None, ca_file=None, server=address.url)
        write_atomically(path, json.dumps(moved.model_dump(mode="json") | {"notes": notes} | journal) + "\n")
        # The mark weakens the check, so it is made only once the seat has really left.
        witness.doubts("moved")
        if journal:
            _leave_with_journal(seat, path)
    if journal and not ticket.hosting:
        delete_seat(cli.home, seat)
    say(
        f"{headline(seat)} is in {path}\nOn the other computer: duelhall seat import {shlex.quote(path.name)}"
    )
    warn(
        "This file is the key to your seat: whoever has it can see your cards and play them. Keep it private."
    )
    if journal:
        warn(
            f"The seat is sealed, so it has moved: that file is now its only copy. "
            f"{sealed_seats.OLDER_COPY_WARNING}"
        )
    if ticket.mode == "sealed":
        warn(
            "If you open it in a browser, the page gets its secret, and a host who has changed that page "
            "could see your cards."
        )
    if ticket.hosting:
        warn(f"The match stays on this machine, which must go on hosting it at {address}.")


def _leave_with_journal(seat: SavedSeat, path: Path) -> None:
    try:
        sealed_seats.give_up_journal(seat)
    except DuelhallError as error:
        if seat.sealed_journal.exists():
            # Two copies of one secret must not be left to be played.
            path.unlink()
            raise DuelhallError(f"{error}\nThe seat has not been moved.") from None
        warn(str(error))


def export_link(cli: CliContext, room: str | None, *, with_qr: bool) -> None:
    """Only the link and its QR code go to the standard output, so that it can be piped."""
    if (seat := _seat_to_move(cli, room)) is None:
        return
    ticket = seat.ticket
    with held(seat):
        Witness(seat.journal).doubts("moved")
    link = seat_link_of(ticket, best_invitation(ticket).invite.address)
    warn(f"{headline(seat)}. {seat_link_warning(link)}")
    hosting = ticket.hosting
    if hosting and (not BackgroundServer(cli.home).running() or Tunnel(cli.home).has_ended_for(hosting)):
        why = why_none_is_installed()
        warn(f"This machine is not hosting the match at that address now. First run: {own_command()} resume")
    else:
        why = asyncio.run(why_no_page(ticket))
        if hosting:
            warn("The match stays on this machine, which must go on hosting it.")
    warn(f"{why}\n{SEAT_LINK_IN_A_TERMINAL}" if why else SEAT_LINK_USE)
    say(link.encode(), wrap=False)
    if with_qr and not why:
        say_qr(link.encode())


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
        path = path.expanduser()
        is_file = given != FROM_INPUT and path.is_file()
    link = _link_in_file(path) if is_file else _link_in_argument(given)
    if link:
        seat, ticket = adopt_link(cli, link, server)
        with held(seat):
            seat.save(ticket)
    else:
        seat = _adopt_file(cli, path, server)
    say(f"{headline(seat)} is saved here, on {seat.ticket.address}.")
    if sealed_seats.lacks_its_journal(seat):
        warn(
            sealed_seats.journal_elsewhere(seat)
            or "It is sealed, and came without its journal, so it can only watch and resign."
        )
    verb = "watch" if sealed_seats.lacks_its_journal(seat) else "play"
    say(f"To {verb}: {own_command()} resume {seat.ticket.room or ''}")
    if is_file:
        warn(f"Now delete {path} and its copies: it is the key to your seat.")


def _link_in_file(path: Path) -> SeatLink | None:
    try:
        text = read_text(path)
    except (OSError, ValueError):
        return None
    # An exported seat is JSON, and its player's name could be anything.
    return None if text.lstrip().startswith("{") else find_seat_link(text)


def _link_in_argument(given: str) -> SeatLink | None:
    """None for what may be the name of a missing file."""
    link = find_seat_link(text_of(given, command="seat import"))
    if link is None and (given == FROM_INPUT or "://" in given):
        raise DuelhallError(
            f"That has no seat code. A seat link has #seat= in it. For an invite, use `{own_command()} join`."
        )
    return link


def adopt_link(cli: CliContext, link: SeatLink, server: Address | None = None) -> tuple[SavedSeat, Ticket]:
    """Save a link's seat. The ticket has the link's address, where a seat that was here keeps its own."""
    ticket = ticket_from_link(cli, link, server)
    seat = _adopt(cli, ticket, None, retry="Import the link again.")
    return seat, seat.ticket.changed(server=ticket.server, ca_file=ticket.ca_file)


def _adopt_file(cli: CliContext, path: Path, server: Address | None) -> SavedSeat:
    try:
        ticket = read_ticket(path).changed(hosting=None, ca_file=cli.ca_file)
        fields = read_json(path)
        journal = sealed_seats.parse_journal(fields[_JOURNAL_KEY], ticket) if _JOURNAL_KEY in fields else None
    except (DamagedSeat, ValueError) as error:
        fault = error.fault if isinstance(error, DamagedSeat) else error
        raise DuelhallError(
            f"{path} cannot be read ({fault}). Name the file that `duelhall seat export` wrote."
        ) from None
    if ticket.local:
        raise DuelhallError("That is a solo or hot-seat match, which lives where it was started.")
    ticket = ticket.changed(server=server.url) if server else ticket
    retry = f"Keep {path}, and import it again."
    seat = _adopt(cli, ticket, fields.get("notes"), retry=retry)
    if journal:
        with held(seat):
            try:
                is_taken = sealed_seats.take_in_journal(seat, ticket, journal)
            except DuelhallError as error:
                raise DuelhallError(f"{error}\nKeep {path}: it may be the seat's only copy.") from None
        if not is_taken:
            warn("This seat has been played here since that export, so the newer journal here is kept.")
    return seat


def _adopt(cli: CliContext, ticket: Ticket, notes: object, *, retry: str) -> SavedSeat:
    same = (
        seat
        for seat in saved_seats(cli)
        if (seat.ticket.token, seat.ticket.room) == (ticket.token, ticket.room)
    )
    # A seat that was exported from here keeps its old file, which says how this machine hosts the room.
    seat = next(same, None) or SeatFolder(cli.home).add(ticket)
    with held(seat):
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
