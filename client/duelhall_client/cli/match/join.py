"""Getting to a seat in a room that exists: joining and resuming."""

import asyncio
import shlex
from collections.abc import Sequence

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import best_invitation
from duelhall_client.cli.hosting.startup import host_again, start_if_down
from duelhall_client.cli.match.guest_terms import agree_to_terms
from duelhall_client.cli.match.online import play_online
from duelhall_client.cli.match.watch import watch
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.history import delete_seat
from duelhall_client.cli.saves.sealed_seats import has_token_only
from duelhall_client.cli.saves.seats import RoomGone, pick_seat, saved_seats, wanted_seats
from duelhall_client.cli.saves.transfer import adopt_link
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.library import DuelhallError, Refusal, Ticket
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.plain.terminal import confirm, is_interactive, say, warn
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_links import SeatLink


def join(cli: CliContext, invite: Invite | SeatLink) -> bool:
    """False if the player has seen the room's terms, and has not sat down."""
    if isinstance(invite, SeatLink):
        _take_seat(cli, invite)
        return True
    in_room = [seat for seat in saved_seats(cli) if seat.ticket.room == invite.code and not seat.ticket.local]
    own = _own_seats(cli, in_room, invite)
    if seat := next((seat for seat in own if seat.take()), None):
        _return_by_invite(cli, seat, in_room, invite)
        return True

    ticket = Ticket.to_join(invite, name=cli.player_name, ca_file=cli.ca_file, sealed=cli.sealing_wish())
    start_if_down(cli, in_room)
    if (agreed := agree_to_terms(cli, ticket) if is_interactive() else ticket) is None:
        say(f"You have not sat down. When you are ready:\n  {own_command()} join {shlex.quote(str(invite))}")
        return False
    try:
        play_online(cli, SeatFolder(cli.home).add(agreed), is_new=True)
    except Refusal as refusal:
        if refusal.code != ErrorCode.ROOM_FULL:
            raise
        warn(f"{refusal} Your seat in it is open in another terminal." if own else str(refusal))
        _offer_to_watch(cli, invite)
    return True


def _own_seats(cli: CliContext, in_room: Sequence[SavedSeat], invite: Invite) -> list[SavedSeat]:
    """The saved seats that the player may mean to return to, the likeliest first."""
    named = [seat for seat in in_room if cli.name in (None, seat.ticket.name)]
    # Joining under another name normally resumes the saved seat. But if the room is hosted here and has a
    # free seat, the player means to take that one.
    own = named or [seat for seat in in_room if not seat.ticket.hosting or seat.ticket.progress.opponent]
    return sorted(
        own, key=lambda seat: (seat.ticket.address != invite.address, seat.ticket.hosting is not None)
    )


def _return_by_invite(cli: CliContext, seat: SavedSeat, in_room: Sequence[SavedSeat], invite: Invite) -> None:
    """The seat's lock is held."""
    if seat.ticket.hosting or seat.ticket.address == invite.address:
        _resume_seat(cli, seat, in_room)
    elif _confirm_move(seat.ticket, invite):
        play_online(cli, seat, seat.ticket.changed(server=invite.address.url))
    else:
        seat.release()
        raise DuelhallError(
            f"Your seat was not sent. To try its old address: {own_command()} resume {invite.code}"
        )


def _offer_to_watch(cli: CliContext, invite: Invite) -> None:
    if not confirm("Watch the match?"):
        raise DuelhallError(f"To watch it later: {own_command()} watch {shlex.quote(str(invite))}")
    if cli.in_browser:
        from duelhall_client.cli.match.browser.play import watch_in_browser

        asyncio.run(watch_in_browser(cli, invite))
    else:
        watch(cli, invite)


def _take_seat(cli: CliContext, link: SeatLink) -> None:
    """Nobody is asked about a new address, since whoever made the link has the key to the seat already."""
    seat, ticket = adopt_link(cli, link)
    if ticket.server == seat.ticket.server or not seat.take():
        lock_and_resume(cli, seat, saved_seats(cli))
    else:
        play_online(cli, seat, ticket)


def _confirm_move(ticket: Ticket, invite: Invite) -> bool:
    say(
        f"You have a seat in room {invite.code}, but this invite has another address.\n"
        f"  Saved: {ticket.address}\n"
        f"  New:   {invite.address}\n"
        "Whoever runs the new address will get the key to your seat."
    )
    return confirm("Did this invite come from the match's host?")


def resume(cli: CliContext, room: str | None, *, host: str | None = None, port: int | None = None) -> None:
    """`host` and `port` move a match that is hosted here."""
    is_moving = host is not None or port is not None
    if room and "/" in room.strip().rstrip("/"):
        if not is_moving:
            join(cli, Invite.parse(room))
            return
        room = Invite.parse(room).code
    seats = saved_seats(cli)
    wanted = wanted_seats(cli, seats, room, "resume")
    if is_moving and not (wanted := [seat for seat in wanted if seat.ticket.hosting]):
        raise DuelhallError("--host and --port move a match that this machine hosts, and this is not one.")
    free = [seat for seat in wanted if not seat.is_open_elsewhere()]
    seat = pick_seat(cli, free, ask_whose_turn(cli, seats)) if len(free) > 1 else (free or wanted)[0]
    if seat:
        lock_and_resume(cli, seat, seats, host=host, port=port)


def lock_and_resume(
    cli: CliContext,
    seat: SavedSeat,
    seats: Sequence[SavedSeat],
    *,
    host: str | None = None,
    port: int | None = None,
) -> None:
    in_room = [other for other in seats if other.ticket.room == seat.ticket.room]
    if seat.take():
        _resume_seat(cli, seat, in_room, host=host, port=port)
    elif host is None and port is None and start_if_down(cli, in_room):
        say("Your server is running again. The match is open in another terminal, and goes on there.")
    else:
        raise DuelhallError(f"Room {seat.ticket.room} is already open in another terminal.")


def _resume_seat(
    cli: CliContext,
    seat: SavedSeat,
    in_room: Sequence[SavedSeat],
    *,
    host: str | None = None,
    port: int | None = None,
) -> None:
    ticket = seat.ticket
    try:
        if ticket.local:
            from duelhall_client.cli.match.local import play_locally

            play_locally(cli, seat)
            return
        if ticket.hosting:
            ticket = host_again(cli, ticket, host=host, port=port)
            if has_token_only(seat) and not cli.in_browser and not _opens_moved_seat(seat, ticket):
                return
        else:
            start_if_down(cli, in_room)
        play_online(cli, seat, ticket)
    except RoomGone as gone:
        warn(str(gone))
        if confirm("Forget this saved match?"):
            delete_seat(cli.home, gone.seat)
        raise DuelhallError("There is no match to return to.") from None
    finally:
        seat.release()


def _opens_moved_seat(seat: SavedSeat, ticket: Ticket) -> bool:
    """A host whose sealed seat has moved resumes to start the server. Sitting down would cut the seat off."""
    if ticket.progress.status == "over":
        return True
    seat.save(ticket)
    say(
        f"Your server is running, with the match at {best_invitation(ticket).invite}\n"
        "Your sealed seat has moved, so here you can only watch and resign."
    )
    return confirm("Open it here, and disconnect the device that plays it?")
