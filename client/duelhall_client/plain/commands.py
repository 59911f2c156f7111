"""The typed commands that need no seat, and what the match loop asks of any handler of commands."""

from typing import Protocol

from duelhall_client.plain.lookup import LOOKUP_WORDS
from duelhall_client.plain.printer import MatchPrinter
from duelhall_client.plain.terminal import say
from duelhall_protocol.frames import State

QUIT_WORDS = ("quit", "exit", "q")
PAUSE_WORDS = ("pause", "help", "?", "rules")
"""Each of these pauses a solo or hot-seat match."""
TIP_WORDS = ("tips", "hints")
CONTINUE_WORDS = ("", "continue")


class CommandHandler(Protocol):
    async def handle(self, typed: str) -> None: ...

    async def stays_after(self, state: State) -> bool:
        """Called once a state has been printed. False ends the match loop."""

    async def input_ended(self) -> None:
        """The match loop ends when this returns."""


def chat_in(typed: str) -> str | None:
    """The words after `say`, as they were typed. None for any other command."""
    command, *words = typed.split(maxsplit=1) or [""]
    return "".join(words) if command.lower() in ("say", "chat") else None


def run_viewing_command(command: str, printer: MatchPrinter, *, help_text: str) -> bool:
    """False if it is not one of these commands."""
    first_word, _, rest = command.partition(" ")
    match command:
        case "":
            pass
        case _ if first_word in LOOKUP_WORDS:
            printer.look_up(first_word, rest)
        case _ if first_word in TIP_WORDS:
            printer.switch_tips(rest)
        case "help" | "?":
            say(help_text)
        case "board":
            printer.position()
        case "history":
            printer.history()
        case "rules":
            printer.rules()
        case "time":
            printer.clocks()
        case "mute" | "unmute":
            printer.is_muted = command == "mute"
            say('The chat is hidden until you type "unmute".' if printer.is_muted else "The chat is shown.")
        case _:
            return False
    return True
