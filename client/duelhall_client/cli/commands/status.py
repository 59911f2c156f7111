"""`duelhall status` and `duelhall stop`."""

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import invitations_for
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.browser_access import why_none_is_installed
from duelhall_client.cli.hosting.install_source import own_command
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import saved_seats, unfinished
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.saved_matches import count_finished, detail, headline
from duelhall_protocol.invites import ALL_INTERFACES, Address


def status(cli: CliContext) -> None:
    server = BackgroundServer(cli.home)
    if running := server.running():
        place = "all interfaces" if running.host == ALL_INTERFACES else running.host
        say(f"This machine is hosting on port {running.port} of {place} (process {running.pid}).")
        say(f"The server's log is {server.log}")
        if tunnel := Tunnel(cli.home).working():
            say(f"It is shared through {Address.parse(tunnel.url)}")
    else:
        say("This machine is not hosting.")
    if usual := usual_server(cli.home):
        say(f"New rooms are opened on {usual}. `duelhall host --here --remember` undoes that.")
    seats = saved_seats(cli)
    open_seats = unfinished(seats)
    say("Saved matches:" if open_seats else "No match is in progress.")
    for seat in open_seats:
        in_use = ", open in a terminal" if seat.is_open_elsewhere() else ""
        say(f"  {headline(seat)}\n    {detail(seat)}{in_use}")
        if seat.ticket.hosting and Tunnel(cli.home).has_ended_for(seat.ticket.hosting):
            say(f"    Its tunnel has ended. For a new invite: {own_command()} resume {seat.ticket.room}")
        elif seat.ticket.hosting and seat.ticket.room:
            invitation = invitations_for(seat.ticket, seat.ticket.room)[0]
            say(f"    Invite: {invitation.line}")
            if not why_none_is_installed():
                say(f"    Link: {invitation.invite.link}")
    if finished := count_finished(seat for seat in seats if seat not in open_seats):
        say(f"Finished matches: {finished}. Their records are in {cli.home / 'records'}")


def stop(cli: CliContext) -> None:
    Tunnel(cli.home).stop()
    server = BackgroundServer(cli.home)
    was_hosting = server.stop()
    # A solo or hot-seat client that was killed leaves the private Redis behind, and so may release 0.1.
    had_redis = (cli.home / "redis").exists() and server.stop_redis()
    if was_hosting:
        say(f"The server has stopped. Every match is saved, and `{own_command()} resume` starts it again.")
    elif had_redis:
        say("This machine is not hosting. A Redis that was left running has stopped.")
    else:
        say("This machine is not hosting.")
