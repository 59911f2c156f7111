"""A hot-seat match in plain text."""

from collections.abc import Sequence
from contextlib import aclosing
from typing import Literal, TypeAlias

from duelhall_client.library import DuelhallError
from duelhall_client.plain.commands import CONTINUE_WORDS, PAUSE_WORDS, QUIT_WORDS, chat_in
from duelhall_client.plain.match_replay import ReplayCommands
from duelhall_client.plain.offers import UNDO_WORDS
from duelhall_client.plain.player import PlayerCommands
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.scene import say_events
from duelhall_client.plain.terminal import confirm_in_a_match, is_interactive, next_line, say
from duelhall_client.plain.typed_ahead import TypedAheadCommands, has_line_waiting
from duelhall_client.presentation.hot_seat import HotSeat, public_events
from duelhall_protocol.text import clean_action

_SCROLLBACK_NOTICE = (
    "Plain text cannot hide the scrollback: whoever scrolls up can read the other player's secrets. "
    "The full screen can."
)
_BLANK_LINES = 50
_Answer: TypeAlias = Literal["go on", "undo", "stop"]


class HotSeatLoop:
    """Prints and reads by turns. Every move is typed here, so nothing happens while it waits for a line."""

    def __init__(
        self,
        pair: HotSeat,
        printer: MatchPrinter,
        player: PlayerCommands,
        replay: ReplayCommands,
        *,
        greetings: Sequence[str],
    ) -> None:
        self._pair = pair
        self._printer = printer
        self._player = player
        self._replay = replay
        self._commands = TypedAheadCommands(pair, player, printer)
        self._needs_pause = pair.is_resumed
        self._has_printed_secrets = False
        self._events_printed = [0, 0]
        self._greetings = list(greetings)
        self._trouble: str | None = None

    async def run(self) -> None:
        pair, seated = self._pair, self._pair.room.seated
        say(f'{seated["title"]}, room {seated["room"]}, at one terminal. Type "help" for the commands.')
        say(_SCROLLBACK_NOTICE)
        async with aclosing(pair.changes()) as changes:
            shown = None
            while True:
                while not pair.is_in_sync or pair.room.pending:
                    await anext(changes)
                    self._say_trouble()
                self._say_trouble()
                pair.pass_if_done()
                if self._needs_pause or shown != pair.room.state["version"]:
                    shown = pair.room.state["version"]
                    if (answer := await self._hand_over()) == "undo":
                        await self._take_back()
                        self._needs_pause = True
                        continue
                    if answer == "stop":
                        return await self._offer_rematch() if pair.room.state["outcome"] else None
                if not await self._take_a_command():
                    return None

    async def _take_a_command(self) -> bool:
        """False if the players leave."""
        self._commands.stop_refusing_if_caught_up()
        typed = await next_line()
        if typed is None or (command := clean_action(typed)) in QUIT_WORDS:
            return False
        self._needs_pause = command in PAUSE_WORDS
        prompt = self._pair.room.prompt
        if command == "draw":
            self._scroll_secrets_away()
        if command == "history":
            say_events(self._pair.history)
        elif chat_in(typed) is not None:
            say("A match at one terminal has no chat.")
        elif command in UNDO_WORDS and not (prompt and command in prompt["actions"]):
            await self._take_back()
        elif command != "pause" and not await self._replay.handle(command):
            await self._commands.handle(typed)
        # The pause that follows the help or the rules would push them out of sight.
        if self._needs_pause and command != "pause":
            return await _wait("Press Enter to go on.") != "stop"
        return True

    def _scroll_secrets_away(self) -> None:
        """For a question that both players read."""
        if self._has_printed_secrets:
            say("\n" * _BLANK_LINES)

    def _say_trouble(self) -> None:
        if self._pair.room.trouble != self._trouble:
            self._trouble = self._pair.room.trouble
            self._printer.print_update({"type": "link", "trouble": self._trouble})

    async def _take_back(self) -> None:
        pair = self._pair
        try:
            question = await pair.ask_for_takeback()
            # Both players read the question, so the cover comes back before any hand does.
            pair.pause()
            self._scroll_secrets_away()
            await pair.answer_takeback(
                agrees=await _drop_waiting_lines() and await confirm_in_a_match(question)
            )
        except DuelhallError as error:
            say(str(error))

    async def _offer_rematch(self) -> None:
        offers, first = self._player.offers, self._pair.sessions[0]
        if offers.wants_rematch:
            await offers.offer_rematch()
        elif not first.state["rematch"] and is_interactive():
            say(f'{offers.how_to_go_on} Or type "review" or "replay", or anything else to leave.')
        while is_interactive() and not first.state["rematch"] and (typed := await next_line()) is not None:
            command = clean_action(typed)
            if command.partition(" ")[0] == "rematch":
                await offers.handle(command)
            elif not await self._replay.handle(command) or self._replay.practice:
                return

    async def _hand_over(self) -> _Answer:
        """Show the active player their position. It stops if the match is over, or they quit."""
        pair, session = self._pair, self._pair.room
        news = session.history[self._events_printed[session.seat] :]
        self._events_printed = [len(each.history) for each in pair.sessions]
        is_covered = (pair.must_cover or self._needs_pause) and not session.state["outcome"]
        if is_covered:
            pair.pause()
        if not pair.shows_secrets and (is_covered or self._has_printed_secrets):
            say("\n" * _BLANK_LINES)
        # After the blank lines, which would push these out of sight.
        while self._greetings:
            say(self._greetings.pop(0))
        say_events(public_events(news))
        if is_covered:
            answer = await _wait(f"{pair.cover_heading()} Press Enter to continue.", may_undo=True)
            if answer != "go on":
                self._has_printed_secrets = False
                return answer
            pair.resume()
        self._needs_pause, self._has_printed_secrets = False, pair.shows_secrets
        self._commands.note_new_turn()
        self._printer.switch_to(session)
        self._printer.print_update({**session.state, "events": []})
        return "stop" if session.state["outcome"] else "go on"


async def _drop_waiting_lines() -> bool:
    """False if one of them quits."""
    while has_line_waiting():
        if (typed := await next_line()) is None or clean_action(typed) in QUIT_WORDS:
            return False
    return True


async def _wait(request: str, *, may_undo: bool = False) -> _Answer:
    # An Enter that the last player pressed twice would show the next player's secrets.
    if not await _drop_waiting_lines():
        return "stop"
    say(request)
    while (typed := await next_line()) is not None and (command := clean_action(typed)) not in QUIT_WORDS:
        if command in CONTINUE_WORDS:
            return "go on"
        if may_undo and command in UNDO_WORDS:
            return "undo"
        say(request)
    return "stop"
