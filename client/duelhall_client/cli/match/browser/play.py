"""Hands a saved seat to the page, and serves it until the player presses Ctrl+C."""

import asyncio
import hashlib
import signal
from contextlib import suppress
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.addresses import best_invitation
from duelhall_client.cli.hosting.startup import keep_hosting
from duelhall_client.cli.match.browser import ports
from duelhall_client.cli.match.browser.follower import SeatFollower
from duelhall_client.cli.match.browser.opening import OneTimeLink, open_browser
from duelhall_client.cli.match.browser.relay import Relay, Upstream
from duelhall_client.cli.match.summary import print_server_note
from duelhall_client.cli.own_command import own_command
from duelhall_client.cli.saves.seat_links import seat_link_of
from duelhall_client.library import Ticket
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.plain.terminal import say, warn
from duelhall_client.presentation.context import SEAT_LINK_WARNING
from duelhall_protocol.invites import Address, Invite


async def play_in_browser(
    cli: CliContext, seat: SavedSeat, ticket: Ticket, *, unix_socket: Path | None = None
) -> None:
    """The seat's lock is held, and no session of the terminal's is open."""
    assert ticket.room
    follower = SeatFollower(cli, seat)
    hosting = asyncio.create_task(keep_hosting(cli.home, ticket.hosting)) if ticket.hosting else None
    try:
        upstream = Upstream(ticket.address, cli.ca_file or ticket.ca_file, unix_socket)
        await _serve(cli, upstream, ticket.room, ticket, follower)
    finally:
        if hosting:
            hosting.cancel()
        for each in follower.followers:
            each.seat.release()
    for practice in follower.followers[1:]:
        if (left := practice.seat.ticket).progress.status != "over":
            say(f"The practice match is saved. To return to it: {own_command()} resume {left.room} --browser")
    ticket = follower.seat.ticket
    again = f"{own_command()} resume {ticket.room}"
    if ticket.progress.status != "over" or ticket.progress.awaits_rematch:
        say(f"The match is saved. To return to it: {again} --browser")
    elif ticket.pledges_are_final:
        say(f"The match is over. To verify it against the rules, and keep its record: {again}")
    print_server_note(cli, ticket)


async def watch_in_browser(cli: CliContext, invite: Invite) -> None:
    await _serve(cli, Upstream(invite.address, cli.ca_file), invite.code, None, None)


async def _serve(
    cli: CliContext, upstream: Upstream, room: str, ticket: Ticket | None, follower: SeatFollower | None
) -> None:
    last_trouble: str | None = None

    def tell_trouble(trouble: str | None) -> None:
        nonlocal last_trouble
        if trouble != last_trouble:
            last_trouble = trouble
            warn(f"{trouble}\nThe page keeps trying." if trouble else "The server answers again.")

    with ports.listen(cli.home) as listening:
        own = Address(ports.LOOPBACK, listening.getsockname()[1], path=_path_for(upstream, ticket))
        link = _seat_link(ticket, own) if ticket else Invite(own, room).link
        opening = OneTimeLink(link)
        relay = Relay(own, upstream, follower=follower, opening=opening, on_trouble=tell_trouble)
        async with relay.open(listening):
            interrupted = _on_ctrl_c()
            say(f"Opening room {room} in your browser. If no tab opens, go to:\n  {relay.opening_url}")
            say("Keep this command running, since the page plays through it. Ctrl+C ends it.")
            browser = asyncio.create_task(_open_or_print(relay.opening_url, link, opening))
            try:
                await interrupted.wait()
            finally:
                browser.cancel()
    say()


def _path_for(upstream: Upstream, ticket: Ticket | None) -> str:
    """Each server has its own, since the page keeps its seats by path. This machine's may change port."""
    if ticket and (ticket.local or ticket.hosting):
        return "/solo" if ticket.local else "/hosted"
    return f"/via-{hashlib.sha256(upstream.address.url.encode()).hexdigest()[:16]}"


def _seat_link(ticket: Ticket, page: Address) -> str:
    link = seat_link_of(ticket, page)
    return link.encode(None if ticket.local else best_invitation(ticket).invite.link)


async def _open_or_print(url: str, link: str, opening: OneTimeLink) -> None:
    if not await open_browser(url) and not opening.is_used:
        say(f"No browser could be opened. Open this in one on this computer:\n  {link}", wrap=False)
        if "#" in link:
            say(SEAT_LINK_WARNING)


def _on_ctrl_c() -> asyncio.Event:
    """Here it is the usual way to leave, and no failure. Windows's loop has no such handlers."""
    pressed = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, pressed.set)
    return pressed
