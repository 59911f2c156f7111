"""The `duelhall` program."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from duelhall_client.cli.commands import maintenance, networked, offline
from duelhall_client.cli.commands.flags import TAKES_A_MESSAGE, CaFile, Name, OnTurn, Plain, cli_context
from duelhall_client.cli.commands.help import Command
from duelhall_client.cli.commands.serve import serve
from duelhall_client.presentation.lookalikes import use_lookalikes
from duelhall_client.presentation.tty import discard_output

app = typer.Typer(
    help="Two-player card games, refereed by a server that keeps each hand secret.\n\n"
    "With no command, it opens a menu from which to host, join, resume, or play the computer.",
    epilog="For a command's own flags: duelhall COMMAND --help",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (
    networked.host,
    networked.join,
    networked.resume,
    networked.wait,
    offline.solo,
    offline.hotseat,
    networked.watch,
    networked.rooms,
    offline.rules,
    offline.history,
    offline.replay,
    offline.review,
    offline.verify,
    offline.arena,
    maintenance.status,
    maintenance.stop,
    maintenance.doctor,
    serve,
):
    takes_a_message = command.__name__ in ("join", "resume", "watch", "rooms", "doctor")
    app.command(cls=Command, context_settings=TAKES_A_MESSAGE if takes_a_message else None)(command)
app.add_typer(maintenance.seat, name="seat")


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    name: Name = None,
    plain: Plain = False,
    on_turn: OnTurn = None,
    ca_file: CaFile = None,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        from importlib.metadata import version

        print(f"duelhall {version('duelhall')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from duelhall_client.cli.commands.home import home

        home(cli_context(name, plain, on_turn, ca_file))
    else:
        # `duelhall --plain host` means `duelhall host --plain`.
        given = {"name": name, "plain": plain, "on_turn": on_turn, "ca_file": ca_file}
        context.default_map = {context.invoked_subcommand: given | {"export": given, "import": given}}


def _refuse_a_stray_seat_code(arguments: list[str]) -> None:
    """Any other command would quote it in an error, as a file or a game that it cannot find."""
    if {"join", "import"} & set(arguments) or "seat" not in (text := " ".join(arguments)).lower():
        return
    from duelhall_protocol.invites import refuse_a_seat_code

    refuse_a_seat_code(text)


def _collect_garbage_less() -> None:
    """A short command spent a third of its time searching what it had imported, as it began and ended."""
    gc.set_threshold(50_000, 2, 2)
    atexit.register(gc.freeze)


def main() -> None:
    _collect_garbage_less()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            use_lookalikes(stream)
    try:
        _refuse_a_stray_seat_code(sys.argv[1:])
        app(prog_name="duelhall")
    except BrokenPipeError:
        discard_output(sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        from duelhall_client.cli.errors import report

        report(error)
        sys.exit(1)
