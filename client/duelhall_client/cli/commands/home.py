"""`duelhall` with no command."""

from collections.abc import Sequence

from duelhall_client.cli import menus
from duelhall_client.cli.commands import lobby
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.listening import Listening
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match import create, join, local
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import unfinished
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem
from duelhall_client.presentation.saved_matches import detail, headline
from duelhall_protocol.invites import Invite
from duelhall_protocol.requests import RIVAL_LEVELS
from duelhall_protocol.seat_links import SeatLink

_ACTIONS = (
    MenuItem("Host a match", "Open a room, and get a line to send to a friend.", word="host"),
    MenuItem("Play the computer", "An easy, standard or strong rival.", word="solo"),
    MenuItem("Two at this terminal", "Take turns, with a cover over whatever is secret.", word="hotseat"),
    MenuItem("Public rooms", "Join or watch a match on a server.", word="rooms"),
)
_RIVALS = (
    MenuItem("Easy", "For learning a game.", word="easy"),
    MenuItem("Standard", "Quick and sensible.", word="standard"),
    MenuItem("Strong", "Searches for up to a second a move.", word="strong"),
)


def home(cli: CliContext) -> None:
    problem = ""
    while True:
        listing = SeatFolder(cli.home).list()
        problem = problem or "\n".join(map(str, listing.damaged))
        saved = [seat for seat in unfinished(listing.seats) if not seat.is_open_elsewhere()]
        items = [*map(_saved_item, saved), *_ACTIONS]
        picked = menus.pick(cli, Menu("What would you like to do?", items, can_join=True, problem=problem))
        if picked is None:
            return
        (cli, choice), problem = picked, ""
        try:
            if _run_choice(cli, choice, saved, listing.seats):
                return
        except DuelhallError as error:
            if cli.is_plain:
                raise
            problem = str(error)


def _saved_item(seat: SavedSeat) -> MenuItem:
    loss = "It cannot be brought back." if seat.ticket.local else "You lose your seat, and nobody is told."
    return MenuItem(f"Resume {headline(seat)}", detail(seat), deletion=f"Delete {headline(seat)}? {loss}")


def _run_choice(
    cli: CliContext,
    choice: int | Invite | SeatLink | Deletion,
    saved: Sequence[SavedSeat],
    every_seat: Sequence[SavedSeat],
) -> bool:
    """Do what was chosen. Return False if the menu should be shown again."""
    if isinstance(choice, Deletion):
        _delete(cli, saved[choice.item])
        return False
    if isinstance(choice, Invite | SeatLink):
        join.join(cli, choice)
    elif choice < len(saved):
        join.lock_and_resume(cli, saved[choice], every_seat)
    else:
        return _start(cli, _ACTIONS[choice - len(saved)].word)
    return True


def _start(cli: CliContext, action: str) -> bool:
    if action == "rooms":
        question = "Whose public rooms? Give the server's address."
        server = front_end(cli).ask_for_address(question, usual_server(cli.home))
        return server is not None and lobby.browse(cli, server)
    picked = menus.pick_game(cli)
    if picked is None:
        return False
    cli, game = picked
    if action == "host":
        create.host(cli, create.RoomSpec(game), create.place_for_a_room(cli, Listening()))
    elif action == "hotseat":
        local.start_hot_seat(cli, game, {}, names=cli.hot_seat_names())
    elif (rival := menus.pick(cli, Menu("Which rival?", _RIVALS, first=1))) and isinstance(rival[1], int):
        local.start_solo(rival[0], game, {}, name=rival[0].player_name, rival=RIVAL_LEVELS[rival[1]])
    else:
        return False
    return True


def _delete(cli: CliContext, seat: SavedSeat) -> None:
    if not seat.take():
        raise DuelhallError("That match is open in another terminal.")
    try:
        if seat.ticket.local and seat.ticket.room:
            local.delete_room(cli.home, seat.ticket.room)
        seat.delete()
    finally:
        seat.release()
