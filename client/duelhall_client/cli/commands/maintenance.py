"""The commands that look after this machine and its saved seats."""

from pathlib import Path
from typing import Annotated

import typer

from duelhall_client.cli.commands.flags import (
    TAKES_A_MESSAGE,
    CaFile,
    Name,
    Plain,
    SavedRoom,
    cli_context,
    message_of,
)
from duelhall_client.cli.commands.help import Command


def status(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a list with each match's room, game and is_my_move.")
    ] = False,
    ca_file: CaFile = None,
) -> None:
    """Show whose move it is in each saved match.

    It also says whether this machine is hosting.
    """
    from duelhall_client.cli.commands.status import print_json, status

    (print_json if as_json else status)(cli_context(ca_file=ca_file))


def stop() -> None:
    """Stop the server that `host` started. Every match stays saved."""
    from duelhall_client.cli.commands.status import stop

    stop(cli_context())


def doctor(
    invite: Annotated[
        list[str] | None, typer.Argument(metavar="INVITE", help="An invite, or a server's address, to check.")
    ] = None,
    ca_file: CaFile = None,
    repair: Annotated[
        bool,
        typer.Option(
            "--repair", help="Repair damaged saved matches. It keeps a copy, and says what is lost."
        ),
    ] = False,
) -> None:
    """Find out why a match does not open.

    It checks this machine, the saved matches and their servers, and says what to do about each problem.
    """
    from duelhall_client.cli.commands.doctor import doctor

    is_sound = doctor(cli_context(ca_file=ca_file), message_of(invite), repair=repair)
    raise typer.Exit(0 if is_sound else 1)


seat = typer.Typer(
    help="Move your seat in a match to another computer or a browser.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@seat.command("export", cls=Command)
def export_seat(
    room: SavedRoom = None,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write. Default: duelhall-seat-CODE.json.")
    ] = None,
    link: Annotated[
        bool, typer.Option("--link", help="Print a link and its QR code, for a browser or a terminal.")
    ] = False,
    qr: Annotated[
        bool, typer.Option("--qr", help="Like --link, with the QR code even in plain text.")
    ] = False,
    name: Name = None,
    plain: Plain = False,
) -> None:
    """Write your seat to a file, or print its link.

    Whoever has either can play your cards, so keep it private. A seat in a sealed match moves into its file,
    and cannot then be played here. Its link can only watch and resign.
    """
    from duelhall_client.cli.saves import transfer
    from duelhall_protocol.errors import DuelhallError

    cli = cli_context(name, plain)
    if not (link or qr):
        transfer.export_seat(cli, room, to)
    elif to:
        raise DuelhallError("--link and --qr print the seat and write no file, so they cannot go with --to.")
    else:
        transfer.export_link(cli, room, with_qr=qr or not cli.is_plain)


@seat.command("import", cls=Command, context_settings=TAKES_A_MESSAGE)
def import_seat(
    file: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE|LINK",
            help="What `seat export` wrote, a seat link, or a server's address and a seat code. "
            "With -, you are asked for the link, which keeps it out of your shell's history.",
        ),
    ],
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The server's address, if it has moved or the code has none."),
    ] = None,
    ca_file: CaFile = None,
) -> None:
    """Save an exported seat here, ready for `duelhall resume`."""
    from duelhall_client.cli.saves import transfer
    from duelhall_protocol.invites import Address

    transfer.import_seat(
        cli_context(ca_file=ca_file), message_of(file), Address.parse(server) if server else None
    )
