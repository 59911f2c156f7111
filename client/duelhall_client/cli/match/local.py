"""`duelhall solo` and `duelhall hotseat`."""

from dataclasses import replace
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.local_server import local_server
from duelhall_client.cli.hosting.repairs import print_repairs, take_repair_notices
from duelhall_client.cli.match.replaying import load_replay
from duelhall_client.cli.match.series import play_series
from duelhall_client.cli.match.summary import print_exit_summary
from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.cli.saves.seats import RoomGone
from duelhall_client.library import DuelhallError, Refusal, Session, Ticket, Witness
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.front_end import FrontEnd
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import Solo
from duelhall_client.presentation.options import choose_options
from duelhall_client.presentation.tips import Tips
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.invites import Address
from duelhall_protocol.requests import RivalLevel
from duelhall_server.games.registry import about_games, find_game

# A ticket needs an address, but a local match always connects through a Unix socket.
_PLACEHOLDER_ADDRESS = Address("local.invalid")


def start_solo(cli: CliContext, game: str, options: dict[str, str], *, name: str, rival: RivalLevel) -> None:
    options = choose_options(game, options, about_games())
    ticket = local_ticket(game, options, name).changed(local="solo", rival=rival)
    play_locally(cli, SeatFolder(cli.home).add(ticket))


def start_hot_seat(cli: CliContext, game: str, options: dict[str, str], *, names: tuple[str, str]) -> None:
    options = choose_options(game, options, about_games())
    first, second = (local_ticket(game, options, name) for name in names)
    play_locally(cli, SeatFolder(cli.home).add(first.changed(local="hotseat", companion=second)))


def local_ticket(game: str, options: dict[str, str], name: str) -> Ticket:
    found = find_game(game)
    return Ticket.to_create(_PLACEHOLDER_ADDRESS, found.id, name=name, options=found.settle_options(options))


def play_locally(cli: CliContext, seat: SavedSeat) -> None:
    """Play at a solo or hot-seat save whose lock is held, and at each rematch after it."""
    if cli.in_browser and seat.ticket.companion:
        raise DuelhallError("A hot-seat match is played in the terminal. Leave out --browser.")
    play_series(cli, seat, lambda front, current: _play_one_match(cli, front, current))


async def _play_one_match(cli: CliContext, front: FrontEnd, seat: SavedSeat) -> str | None:
    try:
        if cli.in_browser:
            return await _solo_in_browser(cli, seat)
        play = _solo if seat.ticket.companion is None else _hot_seat
        return await play(cli, front, seat)
    except Refusal as refusal:
        raise RoomGone(seat) if refusal.code == ErrorCode.NO_SUCH_ROOM else refusal from None
    finally:
        if seat.ticket.room is None:
            seat.delete()
        seat.release()


def _context(cli: CliContext, session: Session) -> MatchContext:
    audit = Auditor(session, cli.home)
    return MatchContext(
        greetings=take_repair_notices(cli.home),
        audit=audit,
        load_replay=partial(load_replay, session, cli.home, audit),
    )


async def _solo(cli: CliContext, front: FrontEnd, seat: SavedSeat) -> str | None:
    async with local_server(cli.home) as (server, socket):
        may_move = server.rivals.may_move
        if seat.ticket.pledges:
            may_move.clear()
        async with Session(
            seat.ticket, save=seat.save, witness=Witness(seat.journal), socket=socket
        ) as session:
            context = replace(_context(cli, session), tips=Tips(cli.home, session.seated["game"]))
            has_printed_audit = await front.show_match(Solo(session, may_move), context)
            may_move.clear()
            print_repairs(cli, context.greetings)
            await print_exit_summary(cli, session, None if has_printed_audit else context.audit)
            return session.state["rematch"]


async def _solo_in_browser(cli: CliContext, seat: SavedSeat) -> str | None:
    from duelhall_client.cli.match.browser.play import play_in_browser

    async with local_server(cli.home) as (_, socket):
        async with Session(
            seat.ticket, save=seat.save, witness=Witness(seat.journal), socket=socket
        ) as session:
            if session.state["rematch"]:
                return session.state["rematch"]
        print_repairs(cli, [])
        await play_in_browser(cli, seat, session.ticket, unix_socket=socket)
    return None


async def _hot_seat(cli: CliContext, front: FrontEnd, seat: SavedSeat) -> str | None:
    """Both tickets live in one file, so that the match is saved, locked and deleted as one."""

    def save_first(ticket: Ticket) -> None:
        seat.save(ticket.changed(companion=seat.ticket.companion))

    def save_second(ticket: Ticket) -> None:
        seat.save(seat.ticket.changed(companion=ticket))

    is_resumed, companion = seat.ticket.pledges is not None, seat.ticket.companion
    assert companion
    async with (
        local_server(cli.home) as (_, socket),
        Session(seat.ticket, save=save_first, witness=Witness(seat.journal), socket=socket) as first,
        Session(companion.changed(room=first.ticket.room), save=save_second, socket=socket) as second,
    ):
        context = _context(cli, first)
        has_printed_audit = await front.show_match(HotSeat(first, second, is_resumed=is_resumed), context)
        print_repairs(cli, context.greetings)
        await print_exit_summary(cli, first, None if has_printed_audit else context.audit)
        return first.state["rematch"]
