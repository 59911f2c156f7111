"""Saved matches as the command line lists and picks them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from duelhall_client.cli import menus
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.own_command import own_command
from duelhall_client.library.fair_deal import PledgedElsewhere
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.library.ticket import Ticket
from duelhall_client.plain.terminal import confirm, say, warn
from duelhall_client.presentation.menu import Menu, MenuItem
from duelhall_client.presentation.saved_matches import detail, headline
from duelhall_client.presentation.turns import Turn
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import DEFAULT_PORT, parse_code


class RoomGone(DuelhallError):
    def __init__(self, seat: SavedSeat) -> None:
        super().__init__(
            f"Room {seat.ticket.room} is no longer on its server: it has expired or been closed, "
            "or the server's data is gone."
        )
        self.seat = seat


def saved_seats(cli: CliContext) -> list[SavedSeat]:
    """The seats that can be read, after a warning about each that cannot."""
    listing = SeatFolder(cli.home).list()
    for damage in listing.damaged:
        warn(str(damage))
    return listing.seats


@contextmanager
def held(seat: SavedSeat) -> Iterator[None]:
    """Hold the seat's lock, or raise."""
    if not seat.take():
        raise DuelhallError("That seat is open in another terminal. Leave the match there first.")
    try:
        yield
    finally:
        seat.release()


def unfinished(seats: Sequence[SavedSeat]) -> list[SavedSeat]:
    return [
        seat for seat in seats if seat.ticket.progress.status != "over" or seat.ticket.progress.awaits_rematch
    ]


def usual_port(seats: Sequence[SavedSeat]) -> int:
    """The guests of unfinished matches will return to the port that those were hosted on."""
    return next((seat.ticket.hosting.port for seat in unfinished(seats) if seat.ticket.hosting), DEFAULT_PORT)


def wanted_seats(cli: CliContext, seats: Sequence[SavedSeat], room: str | None, verb: str) -> list[SavedSeat]:
    """The seats in the named room, or else the unfinished ones. Raises if there are none."""
    code = parse_code(room) if room else None
    wanted = [seat for seat in seats if seat.ticket.room == code] if code else unfinished(seats)
    if not wanted:
        raise DuelhallError(
            f"There is no saved seat in room {code}. `{own_command()} status` lists the saved matches."
            if code
            else f"There is no match to {verb}. "
            f"Start one with `{own_command()} host` or `{own_command()} join INVITE`."
        )
    return [seat for seat in wanted if seat.ticket.name == cli.name] or wanted


def seat_in_rematch(cli: CliContext, seat: SavedSeat, code: str) -> SavedSeat:
    """Lock the seat in the rematch. A saved one is reused, because its entropy may be pledged already."""
    ticket, folder = seat.ticket, SeatFolder(cli.home)
    saved = next(
        (
            each
            for each in folder.list().seats
            if (each.ticket.room, each.ticket.token) == (code, ticket.token)
        ),
        None,
    )
    # A series keeps its token, so a server could name an earlier room of it, whose deal was not sealed.
    stays_sealed = ticket.is_sealed and ticket.to_rematch(code).sealed == "require"
    is_weaker = stays_sealed and saved and saved.ticket.mode not in (None, "sealed", ticket.mode)
    if is_weaker or code == ticket.room:
        raise DuelhallError(f"The server names room {code} as the rematch, but that is an earlier match.")
    try:
        rematch = saved or folder.add(ticket.to_rematch(code))
        if stays_sealed and not rematch.ticket.mode and rematch.ticket.sealed != "require":
            rematch.save(rematch.ticket.changed(sealed="require", may_trust=ticket.mode == "trusting"))
    except DuelhallError as error:
        raise DuelhallError(
            f"{error}\nThe rematch waits until your seat is saved. Then: {own_command()} resume {ticket.room}"
        ) from None
    # This only takes the old match off the list of unfinished ones.
    with suppress(DuelhallError):
        seat.save(ticket.changed(progress=ticket.progress.model_copy(update={"awaits_rematch": False})))
    if not rematch.take():
        raise DuelhallError(f"The rematch, in room {code}, is open in another terminal.")
    return rematch


def ticket_pledged_elsewhere(ticket: Ticket, elsewhere: PledgedElsewhere) -> Ticket:
    """The ticket for taking such a rematch over. Raises if that cannot be done, or the player declines.

    The player is asked because a server could say the same in order to choose the deal.
    """
    if not elsewhere.is_dealt:
        raise elsewhere
    say(
        f"The server says that the rematch in room {ticket.room} was begun from another copy of this seat, "
        "such as on another computer or in a browser. "
        "You can take it over, but this computer cannot verify its deal."
    )
    if not confirm("Did you begin it, and do you want to play it here?"):
        raise DuelhallError(
            "The rematch is left as it is. To move it here so that it can be verified, run "
            f"`duelhall seat export {ticket.room}` where it was begun, "
            "or bring its seat link from the browser."
        )
    return ticket.changed(is_pledged_elsewhere=True)


def pick_seat(cli: CliContext, seats: Sequence[SavedSeat], turns: Sequence[Turn] = ()) -> SavedSeat | None:
    """A seat that has a turn is described by it, and comes first if it is the player's move."""
    told = {turn.seat: turn for turn in turns}
    seats = sorted(
        seats, key=lambda seat: not (seat in told and told[seat].is_my_move and not seat.ticket.local)
    )
    matches = [told.get(seat) or seat for seat in seats]
    items = [MenuItem(headline(each), detail(each)) for each in matches]
    picked = menus.pick_item(cli, Menu("Which match?", items))
    return seats[picked[1]] if picked else None
