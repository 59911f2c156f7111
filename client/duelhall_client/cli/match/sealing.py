"""Makes the terminal a checked client, and holds a seat to what its player asks of sealing."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.own_command import own_command
from duelhall_client.library import DuelhallError, Sealing, Session, Ticket
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.sealed.rules import Referee

_LEAVING_SECONDS = 5


def sealing_for(cli: CliContext, seat: SavedSeat) -> Sealing:
    if cli.in_browser:
        # Whichever copy of a seat says hello has its secret, and that is to be the page.
        return Sealing(is_deferred=True)
    return Sealing(_referee_for, seat.sealed_journal, on_fallback="wait")


def _referee_for(game: str, options: Mapping[str, str], rules: int | None = None) -> Referee | None:
    # The rules are slow to import, and an ordinary match needs none until it is over.
    from duelhall_server.referee import referee_for

    return referee_for(game, options, rules)


def check_page_can_play(seat: SavedSeat) -> None:
    """For `--browser`. A page is given a seat by its link, which never holds a sealed seat's secret."""
    ticket = seat.ticket
    if ticket.progress.status == "over":
        return
    if ticket.is_sealed and seat.sealed_journal.exists():
        raise DuelhallError(
            "This seat is sealed in the terminal, which alone can read its cards. To play on, leave out "
            f"--browser.\nTo move it, run `{own_command()} seat export {ticket.room}`, and open that file "
            "on the match's page. It then trusts the server, which the terminal does not."
        )
    if ticket.sealed == "require" and not (ticket.mode or ticket.may_trust):
        raise DuelhallError(
            "This seat requires a client that checks the server, and the page does not. Leave out --browser."
        )


def as_required(cli: CliContext, ticket: Ticket) -> Ticket:
    """For `join --sealed` at a seat that is already saved here."""
    if not cli.sealed_flag or cli.sealing_wish() != "require" or ticket.mode == "sealed":
        return ticket
    if ticket.mode or not ticket.sealed:
        raise DuelhallError(
            f"You already have a seat in room {ticket.room}, and it is less than --sealed asks for. "
            f"To play it as it is: {own_command()} resume {ticket.room}"
        )
    return ticket.changed(sealed="require", may_trust=False)


async def call_off(ticket: Ticket) -> None:
    """End an undealt match if its server allows, so that the opponent is not left waiting."""
    with suppress(DuelhallError, TimeoutError):
        async with (
            asyncio.timeout(_LEAVING_SECONDS),
            Session(ticket, sealing=Sealing(is_deferred=True)) as session,
        ):
            await (session.abort() if all(session.state["players"]) else session.resign())
