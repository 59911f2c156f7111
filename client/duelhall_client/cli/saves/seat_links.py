"""Seats as private links: making one from a ticket, and saving the seat that one carries."""

import getpass
import os
from dataclasses import asdict, fields

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.seats import saved_seats
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.plain.terminal import read_line, warn
from duelhall_protocol.invites import Address
from duelhall_protocol.mentions import mentions_a_seat_code
from duelhall_protocol.seat_codes import SeatCode
from duelhall_protocol.seat_links import SeatLink, with_token_only

FROM_INPUT = "-"


def seat_code_of(ticket: Ticket) -> SeatCode:
    seat = SeatCode(**{field.name: getattr(ticket, field.name) for field in fields(SeatCode)})
    return with_token_only(seat) if ticket.is_sealed else seat


def seat_link_of(ticket: Ticket, address: Address) -> SeatLink:
    is_required = ticket.sealed == "require" and not ticket.mode
    return SeatLink(
        seat_code_of(ticket), address, is_ordinary=ticket.sealed is None, requires_sealing=is_required
    )


def text_of(argument: str, *, command: str) -> str:
    """The argument itself, or for `-` a line of the input, which no history or process list shows."""
    if argument.strip() != FROM_INPUT:
        if mentions_a_seat_code(argument):
            warn(
                "That link is the key to your seat, and your shell's history and the list of processes may "
                f"now show it. Next time, paste it into: {own_command()} {command} {FROM_INPUT}"
            )
        return argument
    try:
        line = (
            getpass.getpass("Paste the link, which is not shown, and press Enter: ")
            if os.isatty(0)
            else read_line()
        )
    except EOFError:
        line = None
    if not line:
        raise DuelhallError("No link was given.")
    return line


def ticket_from_link(cli: CliContext, link: SeatLink, server: Address | None = None) -> Ticket:
    """A rematch keeps its token. So a seat that is saved with the same one says where the room is."""
    earlier = next((seat.ticket for seat in saved_seats(cli) if seat.ticket.token == link.seat.token), None)
    address = server or link.address
    if earlier is None:
        if address is None:
            raise DuelhallError(
                "That seat code needs its server's address. Give the whole link, or put the address in "
                "front of the code, as in: 192.168.1.20:8765 DUELSEAT…"
            )
        return Ticket(server=address.url, ca_file=cli.ca_file, **asdict(link.seat)).changed(
            **_sealing_of(cli, link)
        )
    if address is None or earlier.hosting or earlier.local:
        address = earlier.address
    return earlier.to_rematch(link.seat.room).changed(
        server=address.url,
        ca_file=cli.ca_file or earlier.ca_file,
        **asdict(link.seat),
        **_sealing_of(cli, link, earlier),
    )


def _sealing_of(cli: CliContext, link: SeatLink, earlier: Ticket | None = None) -> dict[str, object]:
    if link.is_token_only:
        # With its mode set, this copy never makes a secret of its own, and is never talked into a fallback.
        return {"sealed": "require", "mode": "sealed"}
    if link.requires_sealing or (earlier and earlier.is_sealed):
        return {"sealed": "require"}
    if earlier and earlier.local:
        return {"sealed": None}
    return {"sealed": cli.sealing_wish(by_default=not link.is_ordinary)}
