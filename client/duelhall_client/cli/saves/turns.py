"""Asks the servers of saved matches whose turn it is."""

import asyncio
import time
from collections.abc import Sequence
from concurrent import futures
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from duelhall_client.cli import detached
from duelhall_client.cli.context import CliContext, variable
from duelhall_client.cli.hosting.addresses import local_address
from duelhall_client.cli.hosting.background import BackgroundServer, ServerInfo
from duelhall_client.cli.saves.history import note_ending
from duelhall_client.cli.saves.seats import unfinished
from duelhall_client.library import DuelhallError, Refusal, Ticket, Unreachable
from duelhall_client.library.peeking import Answer, Peeker, open_peeker
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.turns import Stage, Turn
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.frames import parse_frame
from duelhall_protocol.invites import Address
from duelhall_protocol.requests import DAY_SECONDS

# With what comes before and after, silent servers cost under two seconds.
_PATIENCE_SECONDS = 1.8
_MOST_PATIENCE_SECONDS = 600
# A friend's machine is often off once the match is over, and all that can be missed is an offer.
_SHARE_OF_PATIENCE_IF_FINISHED = 0.55
# A server keeps a finished room this long by default. Asking for one that has gone counts as a wrong code.
_FINISHED_ROOM_SECONDS = 7 * DAY_SECONDS
_MOST_FINISHED = 10
_MOST_REMATCHES_FOLLOWED = 5


class Route(NamedTuple):
    """Seats with the same route share a connection."""

    address: Address
    ca_file: Path | None


def ask_whose_turn(cli: CliContext, seats: Sequence[SavedSeat]) -> list[Turn]:
    """Give it every saved seat. It returns within two seconds, with what the player can act on first.

    There is a turn for each unfinished match, and for each finished one in which a rematch is offered.
    """
    open_seats = unfinished(seats)
    routes, turns = plan(cli, [*open_seats, *_lately_finished(seats, open_seats)])
    if routes:
        turns += _ask_all(routes, open_seats, seats)
    note_endings(cli, turns)
    listed = [
        turn
        for turn in turns
        if turn.seat in open_seats or turn.is_rematch or turn.stage is Stage.REMATCH_OFFERED
    ]
    return sorted(listed, key=lambda turn: (turn.stage.value, seats.index(turn.seat)))


def note_endings(cli: CliContext, turns: Sequence[Turn]) -> None:
    for turn in turns:
        if turn.peeked:
            note_ending(cli.home, turn.seat.ticket, turn.peeked)


def _lately_finished(seats: Sequence[SavedSeat], open_seats: Sequence[SavedSeat]) -> list[SavedSeat]:
    """The last match of each series, which has one token, if its room may still be there."""
    latest = {seat.ticket.token: seat for seat in [*reversed(seats), *open_seats]}
    return [
        seat
        for seat in seats
        if latest[seat.ticket.token] is seat
        and seat not in open_seats
        and seat.ticket.pledges_are_final
        and not seat.ticket.local
        and time.time() - seat.saved_at < _FINISHED_ROOM_SECONDS
    ][:_MOST_FINISHED]


def address_now(ticket: Ticket, running: ServerInfo | None) -> Address:
    """This machine's server may have been started for another room, in another place."""
    if ticket.hosting and running:
        return local_address(ticket.hosting.model_copy(update={"host": running.host, "port": running.port}))
    return ticket.address


def plan(cli: CliContext, seats: Sequence[SavedSeat]) -> tuple[dict[Route, list[SavedSeat]], list[Turn]]:
    """The seats to ask each server about, and the turns of those for which there is nobody to ask."""
    hosted = {seat.ticket.room for seat in seats if seat.ticket.hosting}
    running = BackgroundServer(cli.home).running() if hosted else None
    routes: dict[Route, list[SavedSeat]] = {}
    turns = []
    for seat in seats:
        ticket = seat.ticket
        if ticket.local or ticket.room is None:
            turns.append(Turn(seat, Stage.LOCAL if ticket.local else Stage.NOT_SEATED))
        elif ticket.room in hosted and running is None:
            turns.append(Turn(seat, Stage.NOT_HOSTING))
        else:
            address = address_now(ticket, running)
            ca_file = (cli.ca_file or ticket.ca_file) if address.secure else None
            routes.setdefault(Route(address, ca_file), []).append(seat)
    return routes, turns


def _patience() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(variable("STATUS_SECONDS") or _PATIENCE_SECONDS)) <= _MOST_PATIENCE_SECONDS:
            return seconds
    raise DuelhallError(
        f"DUELHALL_STATUS_SECONDS must be a number of seconds, up to {_MOST_PATIENCE_SECONDS}."
    )


def _ask_all(
    routes: dict[Route, list[SavedSeat]], open_seats: Sequence[SavedSeat], every_seat: Sequence[SavedSeat]
) -> list[Turn]:
    answers = {route: futures.Future[list[Turn]]() for route in routes}
    patience = _patience()

    async def ask(route: Route) -> None:
        try:
            async with open_peeker(route.address, ca_file=route.ca_file) as peeker:
                # The answer is handed over before the connection closes, which can take a second.
                answers[route].set_result(await turns_at(peeker, routes[route], every_seat))
        except DuelhallError as error:
            answers[route].set_result(unreachable(routes[route], error))
        except Exception as error:
            if not answers[route].done():
                answers[route].set_exception(error)

    async def ask_all() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await asyncio.gather(*map(ask, routes))

    # The first frame is slow to read, and that time must not be held against a server.
    parse_frame({"type": "pong"})
    began = time.monotonic()
    detached.start(ask_all())
    futures.wait(answers.values(), patience * _SHARE_OF_PATIENCE_IF_FINISHED)
    needed = [answers[route] for route, seats in routes.items() if any(seat in open_seats for seat in seats)]
    futures.wait(needed, began + patience - time.monotonic())
    silence = DuelhallError("no answer")
    return [
        turn
        for route, answer in answers.items()
        for turn in (answer.result() if answer.done() else unreachable(routes[route], silence))
    ]


async def turns_at(peeker: Peeker, seats: Sequence[SavedSeat], every_seat: Sequence[SavedSeat]) -> list[Turn]:
    saved = {(seat.ticket.room, seat.ticket.token) for seat in every_seat}
    turns = []
    for seat, answer in zip(seats, await peeker.ask([seat.ticket for seat in seats]), strict=True):
        if isinstance(answer, Refusal):
            is_gone = answer.code == ErrorCode.NO_SUCH_ROOM
            turns += [Turn(seat, Stage.GONE)] if is_gone else unreachable([seat], answer)
            continue
        latest = answer
        # `resume` leads from a finished match into its rematch, so that is the room whose turn counts.
        for _ in range(_MOST_REMATCHES_FOLLOWED):
            if not (code := latest.get("rematch")) or (code, seat.ticket.token) in saved:
                break
            rematch: Answer = (await peeker.ask([seat.ticket.changed(room=code)]))[0]
            if isinstance(rematch, Refusal):
                break
            latest = rematch
        turns.append(Turn.of(seat, latest))
    return turns


def unreachable(seats: Sequence[SavedSeat], error: DuelhallError) -> list[Turn]:
    reason = error.reason if isinstance(error, Unreachable) else str(error).partition("\n")[0].rstrip(".")
    return [Turn(seat, Stage.UNREACHABLE, reason=reason) for seat in seats]
