"""Starts what a room on this machine needs: the background server, and perhaps a tunnel to it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import local_address
from duelhall_client.cli.hosting.background import BackgroundServer, ServerInfo
from duelhall_client.cli.hosting.listening import unused_variables
from duelhall_client.cli.hosting.repairs import take_repair_notices
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.own_command import own_command
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.connection import Connection, open_connection
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.ticket import Hosting
from duelhall_client.plain.terminal import warn
from duelhall_protocol.invites import ALL_INTERFACES, Address

_RETRY_SECONDS = 1
_LIST_SECONDS = 15


def start_server(
    cli: CliContext, host: str | None, port: int | None, *, usual_port: int, public_url: Address | None
) -> Hosting:
    """Start the server for a new room. One that is running is used, unless `host` or `port` rules it out."""
    server = BackgroundServer(cli.home)
    running = server.start(host or ALL_INTERFACES, usual_port if port is None else port, tell=warn)
    _check_is_as_asked(running, host, port)
    if public_url:
        _admit_browsers_at(public_url, cli.home)
    return Hosting(host=running.host, port=running.port, public_url=public_url.url if public_url else None)


def _admit_browsers_at(address: Address, home: Path) -> None:
    """Without TLS, the server lets its page connect only under a name that it has been given."""
    from duelhall_server.gateway.origins import give_name

    try:
        if not address.secure:
            give_name(home, address.host)
    except OSError as error:
        warn(
            f"A browser will be turned away at {address}, because its name was not saved ({error.strerror})."
        )


def _check_is_as_asked(running: ServerInfo, host: str | None, port: int | None) -> None:
    if host not in (None, running.host) or port not in (None, 0, running.port):
        raise DuelhallError(
            f"This machine is already hosting on port {running.port} (--host {running.host}).\n"
            f"Leave out --host and --port to open the room there, or run `{own_command()} stop` first."
        )


def _start_for_room(cli: CliContext, hosting: Hosting, room: str | None) -> ServerInfo:
    server = BackgroundServer(cli.home)
    try:
        return server.start(hosting.host, hosting.port, tell=warn)
    except DuelhallError:
        # The server's advice is for a new room, so a port that is the cause is explained afresh.
        if not server.is_alive():
            check_place(hosting, room)
        raise


def check_place(hosting: Hosting, room: str | None) -> None:
    """Raise if a saved room cannot be hosted where it was, with the command that moves it."""
    from duelhall_server.gateway.ports import CannotListen, check_free

    try:
        check_free(hosting.host, hosting.port)
    except CannotListen as error:
        remedy, flag = (
            ("Free that port", "--port 0") if error.is_about_port else ("Rejoin that network", "--host all")
        )
        raise DuelhallError(
            f"{error.fault} Your friend's invite leads there.\n"
            f"{remedy}, or move the match and send a new invite: {own_command()} resume {room or ''} {flag}"
        ) from None


def host_again(
    cli: CliContext, ticket: Ticket, *, host: str | None = None, port: int | None = None
) -> Ticket:
    """Start what a saved room needs on this machine, and return its ticket with the current addresses.

    `host` and `port` move the room from where it was hosted.
    """
    assert ticket.hosting
    moved = {name: value for name, value in (("host", host), ("port", port)) if value is not None}
    running = _start_for_room(cli, ticket.hosting.model_copy(update=moved), ticket.room)
    _check_is_as_asked(running, host, port)
    if not moved and (notice := unused_variables(running.host, running.port)):
        warn(notice)
    hosting = ticket.hosting.model_copy(update={"host": running.host, "port": running.port})
    if hosting.is_shared:
        try:
            hosting = open_tunnel(cli, hosting)
        except DuelhallError as error:
            warn(f"{error}\nThe match goes on without a tunnel.")
            hosting = hosting.model_copy(update={"public_url": None})
    elif hosting.public_url:
        _admit_browsers_at(Address.parse(hosting.public_url), cli.home)
    return hosted_ticket(ticket, hosting)


def open_tunnel(cli: CliContext, hosting: Hosting) -> Hosting:
    address = Tunnel(cli.home).open(local_address(hosting), tell=warn)
    return hosting.model_copy(update={"public_url": address.url, "is_shared": True})


def hosted_ticket(ticket: Ticket, hosting: Hosting) -> Ticket:
    return ticket.changed(hosting=hosting, server=local_address(hosting).url)


def invite_place(hosting: Hosting) -> str | tuple[str, int]:
    """What a friend's invite depends on."""
    return hosting.public_url or (hosting.host, hosting.port)


def start_if_down(cli: CliContext, in_room: Sequence[SavedSeat]) -> bool:
    """Start this machine's server if it hosts this room and is down. True if it was started."""
    hosting = next((seat.ticket.hosting for seat in in_room if seat.ticket.hosting), None)
    if hosting is None or BackgroundServer(cli.home).running():
        return False
    _start_for_room(cli, hosting, in_room[0].ticket.room)
    for notice in take_repair_notices(cli.home):
        warn(notice)
    return True


def restart_if_killed(home: Path, hosting: Hosting) -> None:
    """Start this machine's server again if it was killed, but not if it was told to stop."""
    server = BackgroundServer(home)
    with suppress(DuelhallError, OSError):
        if server.was_killed() and not server.has_just_failed_to_restart():
            server.start(hosting.host, hosting.port, tell=lambda _: None)


async def keep_hosting(home: Path, hosting: Hosting) -> None:
    """As a seated terminal does, keep the server from ending as idle, and restart it if it is killed."""
    while True:
        with suppress(DuelhallError):
            async with open_connection(local_address(hosting)) as connection:
                await _stay_connected(connection)
        await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.to_thread(restart_if_killed, home, hosting)


async def _stay_connected(connection: Connection) -> None:
    """The server closes a connection that enters no room and asks for nothing."""
    while True:
        await connection.send({"type": "list"})
        with suppress(TimeoutError):
            async with asyncio.timeout(_LIST_SECONDS):
                while True:
                    await connection.receive()
