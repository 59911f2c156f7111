"""Opening a room, on this machine or on another server."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.cloudflared import find_cloudflared
from duelhall_client.cli.hosting.listening import Listening
from duelhall_client.cli.hosting.startup import hosted_ticket, open_tunnel, start_server
from duelhall_client.cli.match.online import play_online
from duelhall_client.cli.saves.preferences import remember_server, usual_server
from duelhall_client.cli.saves.seats import saved_seats, usual_port
from duelhall_client.library import Ticket, TimeControl, list_rooms
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.presentation.options import choose_options, named_options
from duelhall_protocol.invites import Address


@dataclass(frozen=True)
class RoomSpec:
    """The room that the host asks for."""

    game: str
    options: dict[str, str] = field(default_factory=dict)
    clock: TimeControl | None = None
    public: bool = False

    def ticket(self, cli: CliContext, server: Address, *, is_here: bool = False) -> Ticket:
        return Ticket.to_create(
            server,
            self.game,
            name=cli.player_name,
            options=named_options(self.game, self.options),
            clock=self.clock,
            public=self.public,
            ca_file=cli.ca_file,
            # Each draw of a sealed match needs both clients, and over days they are seldom online together.
            sealed=cli.sealing_wish(by_default=is_here and not (self.clock and self.clock.days)),
        )


def remember(cli: CliContext, server: Address | None) -> None:
    """Make this the default server. It must answer first, since one that does not is probably a typo."""
    if server:
        asyncio.run(list_rooms(server, ca_file=cli.ca_file))
    remember_server(cli.home, server)


def place_for_a_room(cli: CliContext, flags: Listening, *, is_here: bool = False) -> Address | Listening:
    """The remembered server, unless a flag or a variable asks for this machine."""
    listening = flags.with_variables()
    return listening if is_here or listening != Listening() else usual_server(cli.home) or listening


def host(cli: CliContext, spec: RoomSpec, place: Address | Listening) -> None:
    ticket = spec.ticket(cli, place) if isinstance(place, Address) else _host_here(cli, spec, place)
    # Even this machine's server may be of an older release, if it has been running since before an upgrade.
    choose = partial(choose_options, spec.game, spec.options)
    play_online(cli, SeatFolder(cli.home).add(ticket), is_new=True, choose_options=choose)


def _host_here(cli: CliContext, spec: RoomSpec, listening: Listening) -> Ticket:
    from duelhall_server.games.registry import find_game

    # The server checks these too, but a typo should not start one.
    find_game(spec.game).settle_options(spec.options)
    ticket = spec.ticket(cli, Address("localhost"), is_here=True)
    if listening.is_shared:
        find_cloudflared()
    port = usual_port(saved_seats(cli))
    hosting = start_server(
        cli, listening.host, listening.port, usual_port=port, public_url=listening.public_url
    )
    return hosted_ticket(ticket, open_tunnel(cli, hosting) if listening.is_shared else hosting)
