"""`duelhall` with no command."""

from collections.abc import Sequence

from duelhall_client.cli import menus
from duelhall_client.cli.commands import lobby
from duelhall_client.cli.context import Setting
from duelhall_client.cli.match import create, join, local
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import detail, headline, player_name, unfinished
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.presentation.menu import Deletion, MenuItem
from duelhall_protocol.invites import Invite
from duelhall_protocol.requests import RIVAL_LEVELS

_WAYS = (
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


def home(setting: Setting) -> None:
    problem = ""
    while True:
        listing = SeatFolder(setting.home).list()
        problem = problem or "\n".join(map(str, listing.damaged))
        saved = [seat for seat in unfinished(listing.seats) if not seat.is_open_elsewhere()]
        items = [*map(_saved_item, saved), *_WAYS]
        picked = menus.pick(setting, "What would you like to do?", items, can_join=True, problem=problem)
        if picked is None:
            return
        (setting, choice), problem = picked, ""
        try:
            if _carry_out(setting, choice, saved, listing.seats):
                return
        except DuelhallError as error:
            if setting.is_plain:
                raise
            problem = str(error)


def _saved_item(seat: SavedSeat) -> MenuItem:
    loss = "It cannot be brought back." if seat.ticket.local else "You lose your seat, and nobody is told."
    return MenuItem(f"Resume {headline(seat)}", detail(seat), deletion=f"Delete {headline(seat)}? {loss}")


def _carry_out(
    setting: Setting,
    choice: int | Invite | Deletion,
    saved: Sequence[SavedSeat],
    every_seat: Sequence[SavedSeat],
) -> bool:
    """False to show the menu again."""
    if isinstance(choice, Deletion):
        _delete(setting, saved[choice.item])
        return False
    if isinstance(choice, Invite):
        join.join(setting, choice)
    elif choice < len(saved):
        join.take_and_return(setting, saved[choice], every_seat)
    else:
        return _start(setting, _WAYS[choice - len(saved)].word)
    return True


def _start(setting: Setting, way: str) -> bool:
    if way == "rooms":
        server = menus.ask_for_server(setting, usual_server(setting.home))
        return server is not None and lobby.browse(setting, server)
    picked = menus.pick_game(setting)
    if picked is None:
        return False
    setting, game = picked
    if way == "host" and (server := usual_server(setting.home)):
        create.host_on(setting, server, create.Wish(game))
    elif way == "host":
        create.host_here(setting, create.Wish(game))
    elif way == "hotseat":
        local.start_hot_seat(setting, game, {}, names=(setting.name or "Player 1", "Player 2"))
    elif (rival := menus.pick(setting, "Which rival?", _RIVALS, first=1)) and isinstance(rival[1], int):
        local.start_solo(setting, game, {}, name=player_name(rival[0]), rival=RIVAL_LEVELS[rival[1]])
    else:
        return False
    return True


def _delete(setting: Setting, seat: SavedSeat) -> None:
    if not seat.take():
        raise DuelhallError("That match is open in another terminal.")
    try:
        if seat.ticket.local and seat.ticket.room:
            local.delete_room(setting.home, seat.ticket.room)
        seat.delete()
    finally:
        seat.release()
