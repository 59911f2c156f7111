"""Opening a room, on this machine or on another server."""

import asyncio
from dataclasses import dataclass, field

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.tunnel import Tunnel, find_cloudflared
from duelhall_client.cli.match.online import play_online
from duelhall_client.cli.saves.preferences import remember_server
from duelhall_client.cli.saves.seats import player_name, saved_seats, unfinished
from duelhall_client.library import DuelhallError, Ticket, TimeControl, list_rooms
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.library.ticket import Hosting
from duelhall_client.plain.terminal import warn
from duelhall_protocol.invites import ALL_INTERFACES, DEFAULT_PORT, Address


@dataclass(frozen=True)
class RoomSpec:
    """The room that the host asks for."""

    game: str
    options: dict[str, str] = field(default_factory=dict)
    clock: TimeControl | None = None
    public: bool = False

    def ticket(self, cli: CliContext, server: Address) -> Ticket:
        return Ticket.to_create(
            server,
            self.game,
            name=player_name(cli),
            options=self.options,
            clock=self.clock,
            public=self.public,
            ca_file=cli.ca_file,
        )


def remember(cli: CliContext, server: Address | None) -> None:
    """A server that cannot be reached is more likely a slip of the keys, so it is not remembered."""
    if server:
        asyncio.run(list_rooms(server, ca_file=cli.ca_file))
    remember_server(cli.home, server)


def host_on(cli: CliContext, server: Address, spec: RoomSpec) -> None:
    play_online(cli, SeatFolder(cli.home).add(spec.ticket(cli, server)), is_new=True)


def host_here(
    cli: CliContext,
    spec: RoomSpec,
    *,
    host: str | None = None,
    port: int | None = None,
    public_url: Address | None = None,
    is_shared: bool = False,
) -> None:
    from duelhall_server.games.registry import find_game

    # Checked here as well, so that a slip of the keys starts no server.
    find_game(spec.game).settle_options(spec.options)
    ticket = spec.ticket(cli, Address("localhost"))
    if is_shared:
        find_cloudflared()

    # Guests of unfinished matches know the port that those were hosted on.
    earlier = [seat.ticket.hosting for seat in unfinished(saved_seats(cli)) if seat.ticket.hosting]
    usual_port = earlier[0].port if earlier else DEFAULT_PORT
    server = BackgroundServer(cli.home)
    running = server.start(host or ALL_INTERFACES, usual_port if port is None else port, tell=warn)
    if host not in (None, running.host) or port not in (None, 0, running.port):
        raise DuelhallError(
            f"This machine is already hosting on port {running.port} (--host {running.host}).\n"
            "Leave out --host and --port to open the room there, or run `duelhall stop` first."
        )
    hosting = Hosting(host=running.host, port=running.port, public_url=public_url.url if public_url else None)
    ticket = _hosted(ticket, _shared(cli, hosting) if is_shared else hosting)
    play_online(cli, SeatFolder(cli.home).add(ticket), is_new=True)


def host_again(cli: CliContext, ticket: Ticket) -> Ticket:
    """Start what a saved room needs on this machine, and return its ticket with the addresses of today."""
    assert ticket.hosting
    running = BackgroundServer(cli.home).start(ticket.hosting.host, ticket.hosting.port, tell=warn)
    hosting = ticket.hosting.model_copy(update={"host": running.host, "port": running.port})
    if hosting.is_shared:
        try:
            hosting = _shared(cli, hosting)
        except DuelhallError as error:
            warn(f"{error}\nThe match goes on without a tunnel.")
            hosting = hosting.model_copy(update={"public_url": None})
    return _hosted(ticket, hosting)


def _shared(cli: CliContext, hosting: Hosting) -> Hosting:
    from duelhall_client.cli.hosting.addresses import local_address

    address = Tunnel(cli.home).open(local_address(hosting), tell=warn)
    return hosting.model_copy(update={"public_url": address.url, "is_shared": True})


def _hosted(ticket: Ticket, hosting: Hosting) -> Ticket:
    from duelhall_client.cli.hosting.addresses import local_address

    return ticket.changed(hosting=hosting, server=local_address(hosting).url)
