"""`duelhall status` and `duelhall stop`."""

from duelhall_client.cli.context import Setting
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.match.online import invitations_for
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import detail, headline, saved_seats, unfinished
from duelhall_client.plain.terminal import say
from duelhall_protocol.invites import ALL_INTERFACES, Address


def status(setting: Setting) -> None:
    server = BackgroundServer(setting.home)
    if running := server.running():
        place = "all interfaces" if running.host == ALL_INTERFACES else running.host
        say(f"This machine is hosting on port {running.port} of {place} (process {running.pid}).")
        say(f"The server's log is {server.log}")
        if tunnel := Tunnel(setting.home).running():
            say(f"It is shared through {Address.parse(tunnel.url)}")
    else:
        say("This machine is not hosting.")
    if usual := usual_server(setting.home):
        say(f"New rooms are opened on {usual}. `duelhall host --here --remember` undoes that.")
    seats = saved_seats(setting)
    open_seats = unfinished(seats)
    say("Saved matches:" if open_seats else "No match is in progress.")
    for seat in open_seats:
        in_use = ", open in a terminal" if seat.is_open_elsewhere() else ""
        say(f"  {headline(seat)}\n    {detail(seat)}{in_use}")
        if seat.ticket.hosting and seat.ticket.room:
            say(f"    Invite: {invitations_for(seat.ticket, seat.ticket.room)[0].line}")
    if finished := len(seats) - len(open_seats):
        say(f"Finished matches: {finished}. Their records are in {setting.home / 'records'}")


def stop(setting: Setting) -> None:
    Tunnel(setting.home).stop()
    server = BackgroundServer(setting.home)
    if server.stop():
        say("The server has stopped. Every match is saved, and `duelhall resume` starts it again.")
    else:
        if (setting.home / "redis").exists():
            # A solo or hot-seat client that was killed leaves the private Redis behind.
            server.clear_up()
        say("This machine is not hosting.")
