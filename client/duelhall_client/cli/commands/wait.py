"""`duelhall wait`: tells the player when it is their move, while no match is open."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from duelhall_client.cli import detached
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.results import result_awaits_guest
from duelhall_client.cli.hosting.startup import restart_if_killed, start_if_down
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.match.notifier import Notifier
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.polling import Poller
from duelhall_client.cli.saves.seats import saved_seats, unfinished
from duelhall_client.cli.saves.turns import Route, note_endings, plan
from duelhall_client.library import DuelhallError
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.plain.terminal import say, warn
from duelhall_client.presentation.saved_matches import headline, next_step, stage_now
from duelhall_client.presentation.turns import Stage, Turn
from duelhall_protocol.names import readable_name

_RESCAN_SECONDS = 2
_SETTLED = (Stage.ENDED, Stage.REMATCH_OFFERED, Stage.GONE, Stage.NOT_SEATED)
_NEWS = (Stage.YOUR_MOVE, Stage.YOUR_DEAL, Stage.CAN_CLAIM, Stage.ENDED, Stage.REMATCH_OFFERED, Stage.GONE)


def wait(cli: CliContext) -> None:
    """Returns once it is the player's move, and raises if it never can be. `--on-turn` makes it endless."""
    seats = saved_seats(cli)
    for seat in [*_awaited(seats), *filter(result_awaits_guest, seats)]:
        _host(cli, seat)
    detached.run(_Waiter(cli).run())


def _awaited(seats: list[SavedSeat]) -> list[SavedSeat]:
    """Nothing happens in a solo or hot-seat match while it is closed."""
    return [seat for seat in unfinished(seats) if seat.ticket.room and not seat.ticket.local]


def _host(cli: CliContext, seat: SavedSeat) -> None:
    """While the server is down, the guest can neither move nor see how a match ended."""
    if seat.ticket.hosting is None:
        return
    if not _can_be_reached(cli, seat):
        room = seat.ticket.room
        warn(f"The tunnel of room {room} has ended. For a new invite: {own_command()} resume {room}")
        return
    try:
        if start_if_down(cli, [seat]):
            say(f"Your server has been started for your friend. `{own_command()} stop` ends it.")
    except DuelhallError as error:
        warn(str(error))


def _can_be_reached(cli: CliContext, seat: SavedSeat) -> bool:
    """A server that the guest cannot reach must not be started, since their clock of days would run."""
    return seat.ticket.hosting is not None and not Tunnel(cli.home).has_ended_for(seat.ticket.hosting)


@dataclass
class _Match:
    seat: SavedSeat
    saved_at: float
    stage: Stage | None = None
    """The last that was dealt with. An outage does not change it, so no turn is told twice."""
    is_settled: bool = False
    """Only the player can change it now, so its server is asked no more."""


class _Waiter:
    def __init__(self, cli: CliContext) -> None:
        self._cli = cli
        self._notifier = Notifier(cli.on_turn) if cli.on_turn else None
        self._matches: dict[Path, _Match] = {}
        self._pollers: dict[Route, tuple[Poller, asyncio.Task[None]]] = {}
        self._reports = asyncio.Queue[list[Turn]]()
        self._outages: set[str] = set()
        self._said = self._warned = ""

    async def run(self) -> None:
        while True:
            await self._rescan()
            turns: list[Turn] = []
            with suppress(TimeoutError):
                async with asyncio.timeout(_RESCAN_SECONDS):
                    turns += await self._reports.get()
            while not self._reports.empty():
                turns += self._reports.get_nowait()
            is_my_move = [await self._take(turn) for turn in turns]
            if self._notifier is None and any(is_my_move):
                return
            if self._notifier and self._notifier.failure_message not in ("", self._warned):
                self._warned = self._notifier.failure_message
                warn(self._warned)

    async def _rescan(self) -> None:
        every_seat = SeatFolder(self._cli.home).list().seats
        self._matches = {seat.path: self._updated(seat) for seat in _awaited(every_seat)}
        seats = [match.seat for match in self._matches.values() if not match.is_settled]
        self._say_how_many(len(seats), has_local=any(seat.ticket.local for seat in unfinished(every_seat)))
        if hosting := next((seat.ticket.hosting for seat in seats if _can_be_reached(self._cli, seat)), None):
            await asyncio.to_thread(restart_if_killed, self._cli.home, hosting)
        routes, unasked = await asyncio.to_thread(plan, self._cli, seats)
        self._note_outage(
            "here",
            f"Your server has been stopped, so your friend cannot move. `{own_command()} resume` starts it."
            if unasked
            else None,
        )
        for route in self._pollers.keys() - routes.keys():
            self._pollers.pop(route)[1].cancel()
        for route, seats_there in routes.items():
            if route not in self._pollers:
                poller = Poller(route, self._reports.put_nowait)
                self._pollers[route] = poller, asyncio.create_task(poller.run())
            poller, task = self._pollers[route]
            poller.seats, poller.every_seat = seats_there, every_seat
            if task.done():
                task.result()

    def _updated(self, seat: SavedSeat) -> _Match:
        known = self._matches.get(seat.path)
        if known and (known.saved_at, known.seat.ticket) == (seat.saved_at, seat.ticket):
            return known
        # The player has been in the match. If they moved, the next turn is new, however soon it comes.
        has_not_moved = known and known.stage in _NEWS and seat.ticket.progress.your_move
        return _Match(seat, seat.saved_at, Stage.YOUR_MOVE if has_not_moved else None)

    def _say_how_many(self, count: int, *, has_local: bool) -> None:
        if count:
            text = f"Waiting in {count} saved match{'es' * (count > 1)}. Ctrl+C stops."
        else:
            text = "There is nothing to wait for: no match against a friend is in progress."
            text += " Solo and hot-seat matches wait for you." * has_local
            if self._notifier is None:
                raise DuelhallError(text)
            text += " Any that you begin will be noticed."
        if text != self._said:
            self._said = text
            say(text)

    async def _take(self, turn: Turn) -> bool:
        """Returns whether the player has just been told that it is their move."""
        match, place = self._matches.get(turn.seat.path), str(turn.seat.ticket.address)
        # An answer from before the player's last visit may be of a turn that they have played since.
        if match is None or match.seat is not turn.seat or match.saved_at != turn.seat.saved_at:
            return False
        if turn.stage is Stage.UNREACHABLE:
            self._note_outage(place, f"Cannot ask {place} ({turn.reason}). Trying again by itself…")
            return False
        self._note_outage(place, None, f"{place} answers again.")
        is_news = turn.stage in _NEWS and turn.stage is not match.stage
        if is_news and await asyncio.to_thread(turn.seat.is_open_elsewhere):
            return False
        # The player may have moved and left while the lock was tried.
        if match.saved_at != turn.seat.saved_at:
            return False
        match.stage, match.is_settled = turn.stage, turn.stage in _SETTLED
        if is_news:
            self._tell(turn)
        return is_news and bool(turn.is_my_move)

    def _tell(self, turn: Turn) -> None:
        room, peeked = turn.seat.ticket.room, turn.peeked
        assert room
        note_endings(self._cli, [turn])
        say(f"{headline(turn)}: {stage_now(turn)}.\n  {next_step(turn)}: {own_command()} resume {room}")
        if peeked:
            _ring_bell()
        if peeked and turn.is_my_move and self._notifier:
            opponent = readable_name(turn.opponent, 1 - (peeked["seat"] or 0)) if turn.opponent else None
            self._notifier.notify(title=peeked["title"], room=room, opponent=opponent or "your opponent")

    def _note_outage(self, place: str, trouble: str | None, recovery: str = "") -> None:
        """Each outage is told once."""
        if trouble and place not in self._outages:
            self._outages.add(place)
            say(trouble)
        elif trouble is None and place in self._outages:
            self._outages.remove(place)
            if recovery:
                say(recovery)


def _ring_bell() -> None:
    if terminal := next((stream for stream in (sys.stdout, sys.stderr) if stream.isatty()), None):
        print("\a", end="", file=terminal, flush=True)
