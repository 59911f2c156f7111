"""A live match in plain text: prints its updates while it reads commands."""

import asyncio
from contextlib import aclosing

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.plain.chat import ChatCommands, print_failure
from duelhall_client.plain.commands import QUIT_WORDS, CommandHandler
from duelhall_client.plain.hot_seat import HotSeatLoop
from duelhall_client.plain.match_replay import ReplayCommands
from duelhall_client.plain.player import PlayerCommands
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.solo import SoloCommands
from duelhall_client.plain.spectator import SpectatorCommands
from duelhall_client.plain.terminal import next_line, say
from duelhall_client.plain.typed_ahead import TypedAheadCommands
from duelhall_client.presentation.clocks import is_short, spell_time
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import MatchMode, Solo, Watching
from duelhall_client.presentation.outbox import Outbox, unsent_notice
from duelhall_client.presentation.pacing import Pacer, finish_exchange
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_protocol.text import clean_action

_LAST_WARNING_SECONDS = 10


class PlainMatches:
    """Shows a match and each rematch after it. The chat's mute and its unsent lines carry over."""

    def __init__(self) -> None:
        self._outbox = Outbox(print_failure)
        self._is_muted = False
        self.practice: PracticeChoice | None = None

    async def show(self, mode: MatchMode, context: MatchContext) -> bool:
        """Run until the user leaves or nothing more can happen. Return whether the audit was printed."""
        printer = MatchPrinter(mode.room, context, is_shared=isinstance(mode, HotSeat))
        printer.is_muted = self._is_muted
        replay = ReplayCommands(mode.room, printer, context.load_replay)
        try:
            if isinstance(mode, Watching):
                await _run(mode.room, printer, replay, SpectatorCommands(printer))
                await replay.print_if_wanted()
                return False
            player = PlayerCommands(mode, printer, context.audit)
            if isinstance(mode, HotSeat):
                await HotSeatLoop(mode, printer, player, replay, greetings=context.greetings).run()
            elif isinstance(mode, Solo):
                ahead = TypedAheadCommands(mode, player, printer)
                await _run(mode.room, printer, replay, SoloCommands(mode, ahead), ahead)
            else:
                ahead = TypedAheadCommands(mode, ChatCommands(mode.room, self._outbox, player), printer)
                await _run(mode.room, printer, replay, ahead, ahead)
            await player.wait_for_last_answer()
            await replay.print_if_wanted()
            return player.has_printed_audit
        finally:
            self._is_muted, self.practice = printer.is_muted, replay.practice
            await replay.stop_judging()

    def print_unsent(self) -> None:
        # A line that failed was printed then.
        if unsent := [line.text for line in self._outbox.lines if not line.failure]:
            say(unsent_notice(unsent))


async def _run(
    room: RoomClient,
    printer: MatchPrinter,
    replay: ReplayCommands,
    commands: CommandHandler,
    ahead: TypedAheadCommands | None = None,
) -> None:
    printer.greet()
    pacer = Pacer(room)
    printing = asyncio.create_task(_print_updates(room, pacer, printer, commands, ahead))
    reading = asyncio.create_task(_read_commands(replay, commands, ahead))
    warning = asyncio.create_task(_warn_of_time(room)) if isinstance(room, Session) else None
    try:
        await asyncio.wait([printing, reading], return_when=asyncio.FIRST_COMPLETED)
        # A last move is shown with its result, even if the input ended straight after it.
        if isinstance(room, Session):
            await finish_exchange(room)
        for task in (printing, reading):
            if task.done():
                task.result()
        for update in pacer.release():
            printer.print_update(update)
    finally:
        for task in filter(None, (printing, reading, warning)):
            task.cancel()


async def _print_updates(
    room: RoomClient,
    pacer: Pacer,
    printer: MatchPrinter,
    commands: CommandHandler,
    ahead: TypedAheadCommands | None,
) -> None:
    async with aclosing(pacer.updates()) as updates:
        async for update in updates:
            if ahead and update["type"] == "state":
                ahead.before_printing(update)
            printer.print_update(update)
            if update["type"] == "fallback" and isinstance(room, Session):
                await room.accept_fallback()
            # A halt comes without a state, and a piped move must stop waiting for its turn.
            is_change = update["type"] in ("state", "halted")
            if is_change and printer.shown and not await commands.stays_after(printer.shown):
                return


async def _read_commands(
    replay: ReplayCommands, commands: CommandHandler, ahead: TypedAheadCommands | None
) -> None:
    if isinstance(commands, SoloCommands):
        commands.remind_if_paused()
    while (typed := await next_line()) is not None:
        if await replay.handle(clean_action(typed)):
            if replay.practice:
                return
        elif clean_action(typed) in QUIT_WORDS:
            return
        else:
            await commands.handle(typed)
        if ahead:
            ahead.stop_refusing_if_caught_up()
    await commands.input_ended()


async def _warn_of_time(session: Session) -> None:
    """Warn once when time is short, and once more in the last seconds."""
    warnings = 0
    while (clock := session.state["clock"]) and "days" not in clock:
        left = session.seconds_left(session.seat) or 0
        due = is_short(clock, left) + (is_short(clock, left) and left < _LAST_WARNING_SECONDS)
        if due > warnings and session.prompt:
            say(f"Time is short: you have {spell_time(left)}.")
        warnings = due if session.prompt else min(due, warnings)
        await asyncio.sleep(0.25)
