"""Plays a match and each rematch after it, in one loop and one front end, so that no typing is lost."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match.practice import practise
from duelhall_client.cli.match.signals import cancel_on_signal
from duelhall_client.cli.match.summary import print_interrupted
from duelhall_client.cli.saves.seats import seat_in_rematch
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.front_end import FrontEnd
from duelhall_client.presentation.practice import PracticeChoice


def play_series(
    cli: CliContext, seat: SavedSeat, play_one: Callable[[FrontEnd, SavedSeat], Awaitable[str | None]]
) -> None:
    """`play_one` plays at a seat whose lock is held, and returns the room of its rematch if there is one."""

    async def play_all() -> PracticeChoice | None:
        nonlocal seat
        async with aclosing(front_end(cli)) as front:
            while rematch := await play_one(front, seat):
                seat = seat_in_rematch(cli, seat, rematch)
        return front.practice

    try:
        choice = asyncio.run(cancel_on_signal(play_all()))
    except KeyboardInterrupt:
        print_interrupted(seat.ticket)
        raise
    practise(cli, choice)
