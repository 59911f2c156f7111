"""The commands that play or watch through a server."""

from typing import Annotated

import typer

from duelhall_client.cli.commands.flags import (
    AskedGame,
    Browser,
    CaFile,
    GameOptions,
    InviteOrSeatWords,
    InviteWords,
    Name,
    OnTurn,
    Plain,
    Sealed,
    cli_context,
    message_of,
    parse_options,
    playing_context,
)


def host(
    game: AskedGame = None,
    name: Name = None,
    plain: Plain = False,
    browser: Browser = False,
    sealed: Sealed = None,
    option: GameOptions = None,
    clock: Annotated[
        str,
        typer.Option(
            metavar="CLOCK",
            help="10+5 is ten minutes each, plus five seconds a turn. 3d is three days for each move.",
        ),
    ] = "none",
    public: Annotated[
        bool, typer.Option("--public", help="List the room for anyone to join or watch.")
    ] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Invite a friend on any network, through a cloudflared tunnel.")
    ] = False,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The address to listen on. Default: DUELHALL_HOST, or all."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="PORT",
            min=0,
            max=65535,
            help="The port to listen on. Default: DUELHALL_PORT, or 8765. With 0, any that is free.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="A tunnel's or forwarded port's address, for the invite. Default: DUELHALL_PUBLIC_URL.",
        ),
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Open the room on that server, and start none here.")
    ] = None,
    here: Annotated[
        bool, typer.Option("--here", help="Host on this machine, even if a server is remembered.")
    ] = False,
    remember: Annotated[
        bool, typer.Option("--remember", help="Make this --server, or --here, the default from now on.")
    ] = False,
    on_turn: OnTurn = None,
    ca_file: CaFile = None,
) -> None:
    """Start a match, and get an invite to send to a friend."""
    from duelhall_client.cli import menus
    from duelhall_client.cli.hosting.listening import BadPort, Listening
    from duelhall_client.cli.match import create
    from duelhall_client.plain.terminal import warn
    from duelhall_client.presentation.clocks import parse_time_control
    from duelhall_protocol.errors import DuelhallError
    from duelhall_protocol.invites import Address

    cli, options, control = (
        playing_context(name, plain, browser, on_turn, ca_file, sealed),
        parse_options(option),
        parse_time_control(clock),
    )
    remote, outside = (Address.parse(url) if url else None for url in (server, public_url))
    if remote and (here or share):
        raise DuelhallError(
            "--here and --share are for hosting on this machine, so they cannot go with --server."
        )
    if share and outside:
        raise DuelhallError("--share makes its own public address, so it cannot go with --public-url.")
    if remember and not (remote or here):
        raise DuelhallError("--remember needs --server URL, or --here.")
    asked = Listening(host, port, outside, is_shared=share)
    if remote and asked != Listening():
        warn(
            "--host, --port and --public-url are for hosting on this machine, so --server leaves them unused."
        )
    try:
        place = remote or create.place_for_a_room(cli, asked, is_here=here)
    except BadPort as error:
        # As for a bad --port, the exit code is 2.
        raise typer.BadParameter(str(error)) from None
    if remember:
        create.remember(cli, remote)
    if picked := menus.pick_game(cli, game):
        create.host(picked[0], create.RoomSpec(picked[1], options, control, public), place)


def join(
    invite: InviteOrSeatWords,
    name: Name = None,
    plain: Plain = False,
    browser: Browser = False,
    sealed: Sealed = None,
    on_turn: OnTurn = None,
    ca_file: CaFile = None,
) -> None:
    """Join a friend's match from their invite.

    If you have a seat in it already, you return to that. With a private seat link, you take that seat.
    """
    from duelhall_client.cli.match.join import join
    from duelhall_client.cli.saves.seat_links import text_of
    from duelhall_protocol.seat_links import parse_invite_or_seat

    cli = playing_context(name, plain, browser, on_turn, ca_file, sealed)
    join(cli, parse_invite_or_seat(text_of(message_of(invite), command="join")))


def resume(
    room: Annotated[
        list[str] | None,
        typer.Argument(metavar="ROOM", help="A room's code or invite. Needed only with several matches."),
    ] = None,
    name: Name = None,
    plain: Plain = False,
    browser: Browser = False,
    on_turn: OnTurn = None,
    ca_file: CaFile = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Move a match that you host to this address.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="PORT", min=0, max=65535, help="Move it to this port. With 0, any that is free."
        ),
    ] = None,
) -> None:
    """Return to a saved match.

    If this machine is its host, the server is started again.
    """
    from duelhall_client.cli.hosting.listening import tidy_host
    from duelhall_client.cli.match.join import resume
    from duelhall_protocol.invites import parse_room

    typed, cli = message_of(room), playing_context(name, plain, browser, on_turn, ca_file)
    resume(cli, str(parse_room(typed)) if typed else None, host=tidy_host(host), port=port)


def wait(on_turn: OnTurn = None, ca_file: CaFile = None) -> None:
    """Wait until it is your move in any saved match.

    It opens no match. With --on-turn, it runs that command at each turn and keeps waiting. If this machine
    hosts one of the matches, its server is started.
    """
    from duelhall_client.cli.commands.wait import wait

    wait(cli_context(on_turn=on_turn, ca_file=ca_file))


def watch(invite: InviteWords, name: Name = None, plain: Plain = False, ca_file: CaFile = None) -> None:
    """Watch a match, seeing only what both players know."""
    from duelhall_client.cli.match.watch import watch
    from duelhall_protocol.invites import Invite

    watch(cli_context(name, plain, ca_file=ca_file), Invite.parse(message_of(invite)))


def rooms(
    url: Annotated[
        list[str] | None,
        typer.Argument(metavar="URL", help="A server's address. Default: the one from `host --remember`."),
    ] = None,
    name: Name = None,
    plain: Plain = False,
    on_turn: OnTurn = None,
    ca_file: CaFile = None,
) -> None:
    """List a server's public rooms, to join or watch."""
    from duelhall_client.cli.commands import lobby
    from duelhall_client.cli.saves import preferences
    from duelhall_protocol.errors import DuelhallError
    from duelhall_protocol.invites import Address

    cli = cli_context(name, plain, on_turn, ca_file)
    server = Address.parse(typed) if (typed := message_of(url)) else preferences.usual_server(cli.home)
    if server is None:
        raise DuelhallError("Name a server, as in: duelhall rooms 192.168.1.20:8765")
    lobby.rooms(cli, server)
