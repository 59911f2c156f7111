"""`duelhall` with no command."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import TypeAlias

from duelhall_client.cli import menus
from duelhall_client.cli.commands import history, lobby
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.detached import DaemonThreads
from duelhall_client.cli.hosting.local_server import delete_room
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match import forms, join
from duelhall_client.cli.saves.history import delete_seat
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import held, unfinished
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.plain.commands import QUIT_WORDS
from duelhall_client.plain.terminal import is_interactive
from duelhall_client.presentation.departures import Departure, watch_departure
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem
from duelhall_client.presentation.saved_matches import detail, headline
from duelhall_client.presentation.turns import Stage, Turn
from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_links import SeatLink

_ACTIONS = (
    MenuItem("Host a match", "Open a room, and get a line to send to a friend.", word="host"),
    MenuItem("Play the computer", "An easy, standard or strong rival.", word="solo"),
    MenuItem("Two at this terminal", "Take turns, with a cover over whatever is secret.", word="hotseat"),
    MenuItem("Public rooms", "Join or watch a match on a server.", word="rooms"),
    MenuItem("History", "Your finished matches, their scores and their replays.", word="history"),
)
_WAITING_FOR_THE_PLAYER = (Stage.YOUR_MOVE, Stage.YOUR_DEAL, Stage.CAN_CLAIM, Stage.REMATCH_OFFERED)
_Choice: TypeAlias = int | Invite | SeatLink | Deletion


class _Choices:
    """What the home screen offers. Each choice keeps its number, whatever the servers say later."""

    def __init__(self, cli: CliContext) -> None:
        self._cli = cli
        listing = SeatFolder(cli.home).list()
        self.seats = listing.seats
        self.damage = "\n".join(map(str, listing.damaged))
        saved = [seat for seat in unfinished(listing.seats) if not seat.is_open_elsewhere()]
        # Until the servers have answered, those that were left on the player's move come first.
        saved.sort(key=lambda seat: bool(seat.ticket.local) or not seat.ticket.progress.your_move)
        self.items = [*map(_saved_item, saved), *_ACTIONS]
        self.saved = dict(enumerate(saved))
        self._actions = dict(enumerate(_ACTIONS, start=len(saved)))
        self._numbers = {seat.path: number for number, seat in self.saved.items()}

    def action(self, number: int) -> str:
        return self._actions[number].word

    def refresh(self) -> Future[Mapping[int, MenuItem]]:
        return DaemonThreads().submit(self._ask_servers)

    def _ask_servers(self) -> Mapping[int, MenuItem]:
        items, seats = {}, SeatFolder(self._cli.home).list().seats
        # After those that need the player, the last played comes first, so that Enter returns to it.
        for turn in sorted(
            ask_whose_turn(self._cli, seats),
            key=lambda turn: (min(turn.stage.value, Stage.ENDED.value + 1), seats.index(turn.seat)),
        ):
            if not turn.seat.is_open_elsewhere():
                number = self._numbers.setdefault(turn.seat.path, len(self._numbers) + len(_ACTIONS))
                self.saved[number], items[number] = turn.seat, _saved_item(turn)
        return items | self._actions


def _saved_item(match: SavedSeat | Turn) -> MenuItem:
    seat, stage = (match.seat, match.stage) if isinstance(match, Turn) else (match, None)
    loss = "It cannot be brought back." if seat.ticket.local else "You lose your seat, and nobody is told."
    is_over = stage in (Stage.ENDED, Stage.REMATCH_OFFERED)
    return MenuItem(
        f"{'Open' if is_over else 'Resume'} {headline(match)}",
        detail(match),
        deletion=f"Delete {headline(match)}? {'Its result stays in your history.' if is_over else loss}",
        is_urgent=stage in _WAITING_FOR_THE_PLAYER,
    )


class _Home:
    def __init__(self, cli: CliContext) -> None:
        self._cli = cli
        self._forms: dict[str, forms.NewMatchForm] = {}
        """Each keeps its choices for the next match."""
        self._has_played = False

    def run(self) -> None:
        notice = problem = ""
        while True:
            with watch_departure() as departure:
                picked = None
                try:
                    picked = self._pick(notice, problem)
                    if picked is None or not self._act_on(*picked, departure):
                        return
                    problem = ""
                except DuelhallError as error:
                    # Once a match has been played, the end of the input is the usual way to leave.
                    if departure.has_input_ended and self._has_played:
                        return
                    # A menu that has failed by itself would fail again at once, and never read a key.
                    if picked is None or departure.ends_the_program or not is_interactive():
                        raise
                    problem = str(error)
            if departure.ends_the_program:
                return
            notice = "" if self._cli.is_plain else departure.summary

    def _pick(self, notice: str, problem: str) -> tuple[_Choice, _Choices] | None:
        """Show the menu. None if the player leaves."""
        choices = _Choices(self._cli)
        menu = Menu(
            "What would you like to do?",
            choices.items,
            can_join=True,
            problem=problem or choices.damage,
            notice=notice,
            refresh=choices.refresh,
        )
        if (picked := menus.pick(self._cli, menu)) is None:
            return None
        cli, choice = picked
        if cli.name != self._cli.name:
            self._forms.pop("hotseat", None)
        self._cli = cli
        return choice, choices

    def _act_on(self, choice: _Choice, choices: _Choices, departure: Departure) -> bool:
        """False if the menu is not to come again."""
        if not self._do(choice, choices):
            return True
        self._has_played = True
        # A pipe may hold more moves than the match had room for, and those must not choose from the menu.
        return is_interactive() or departure.last_line.lower() in QUIT_WORDS

    def _do(self, choice: _Choice, choices: _Choices) -> bool:
        """Returns whether a match was opened."""
        cli = self._cli
        if isinstance(choice, Deletion):
            _delete(cli, choices.saved[choice.item])
            return False
        if isinstance(choice, Invite | SeatLink):
            return join.join(cli, choice)
        if choice in choices.saved:
            join.lock_and_resume(cli, choices.saved[choice], choices.seats)
            return True
        action = choices.action(choice)
        if action == "history":
            history.browse(cli)
            return False
        if action == "rooms":
            question = "Whose public rooms? Give the server's address."
            server = front_end(cli).ask_for_address(question, usual_server(cli.home))
            return server is not None and lobby.browse(cli, server)
        if action not in self._forms:
            last_game = choices.seats[0].ticket.game if choices.seats else None
            self._forms[action] = forms.FORMS[action](cli, last_game)
        return forms.set_up_and_play(cli, self._forms[action])


def home(cli: CliContext) -> None:
    _Home(cli).run()


def _delete(cli: CliContext, seat: SavedSeat) -> None:
    with held(seat):
        if seat.ticket.local and seat.ticket.room:
            delete_room(cli.home, seat.ticket.room)
        delete_seat(cli.home, seat)
