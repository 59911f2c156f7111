"""`duelhall status` and `duelhall stop`."""

import asyncio
import json

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import best_invitation
from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.browser_access import why_no_page, why_none_is_installed
from duelhall_client.cli.hosting.results import result_awaits_guest, stop_hosting_results
from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.preferences import usual_server
from duelhall_client.cli.saves.seats import saved_seats
from duelhall_client.cli.saves.turns import ask_whose_turn
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.saved_matches import count_finished, detail, headline, next_step
from duelhall_client.presentation.turns import Stage, Turn
from duelhall_protocol.invites import Address, listening_place


def status(cli: CliContext) -> None:
    server = BackgroundServer(cli.home)
    if running := server.running():
        place = listening_place(running.host, running.port)
        say(f"This machine is hosting on {place} (process {running.pid}).")
        say(f"The server's log is {server.log}")
        if tunnel := Tunnel(cli.home).working():
            say(f"It is shared through {Address.parse(tunnel.url)}")
    else:
        say("This machine is not hosting.")
    if usual := usual_server(cli.home):
        say(f"New rooms are opened on {usual}. `{own_command()} host --here --remember` undoes that.")
    seats = saved_seats(cli)
    turns = ask_whose_turn(cli, seats)
    say("Saved matches:" if turns else "No match is in progress.")
    hosted = [turn for turn in turns if _is_hosted_here(turn)]
    has_page = bool(hosted) and not why_none_is_installed()
    why_no_link = _why_not_served(hosted) if has_page and running else ""
    for turn in turns:
        in_use = ", open in a terminal" if turn.seat.is_open_elsewhere() else ""
        say(f"  {headline(turn)}\n    {detail(turn)}{in_use}")
        invite = _invite(cli, turn, has_page=has_page, why_no_link=why_no_link) if turn in hosted else []
        for line in (*([] if in_use else _advice(turn)), *invite):
            say(f"    {line}")
    for seat in filter(result_awaits_guest, [] if running else seats):
        say(
            f"Your friend may not have seen how the match in room {seat.ticket.room} ended. "
            f"To host it again: {own_command()} resume {seat.ticket.room}"
        )
    listed = [turn.seat for turn in turns]
    if finished := count_finished(seat for seat in seats if seat not in listed):
        say(f"Finished matches: {finished}. Their records are in {cli.home / 'records'}")
        say(f"To list them, with the score: {own_command()} history")


def print_json(cli: CliContext) -> None:
    turns = [turn for turn in ask_whose_turn(cli, saved_seats(cli)) if turn.seat.ticket.room]
    rows = [
        {"room": turn.seat.ticket.room, "game": turn.game, "is_my_move": turn.is_my_move} for turn in turns
    ]
    print(json.dumps(rows))


def _advice(turn: Turn) -> list[str]:
    if turn.stage is Stage.UNREACHABLE:
        return [f"Its server could not be asked: {turn.reason}."]
    step = next_step(turn)
    return [f"{step}: {own_command()} resume {turn.seat.ticket.room}"] if step else []


def _is_hosted_here(turn: Turn) -> bool:
    ticket = turn.seat.ticket
    return bool(ticket.hosting and ticket.room) and turn.stage not in (Stage.GONE, Stage.ENDED)


def _why_not_served(hosted: list[Turn]) -> str:
    """A server that an older release started may still be running, and has no page."""
    reached = [turn.seat.ticket for turn in hosted if turn.stage is not Stage.UNREACHABLE]
    return asyncio.run(why_no_page(reached[0])) if reached else ""


def _invite(cli: CliContext, turn: Turn, *, has_page: bool, why_no_link: str) -> list[str]:
    ticket = turn.seat.ticket
    assert ticket.hosting
    if Tunnel(cli.home).has_ended_for(ticket.hosting):
        return [f"Its tunnel has ended. For a new invite: {own_command()} resume {ticket.room}"]
    invitation = best_invitation(ticket)
    link = [why_no_link or f"Link: {invitation.invite.link}"] if has_page else []
    return [f"Invite: {invitation.line}", *link]


def stop(cli: CliContext) -> None:
    Tunnel(cli.home).stop()
    stop_hosting_results(cli.home)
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
