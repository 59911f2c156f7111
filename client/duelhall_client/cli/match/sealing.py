"""Makes the terminal a checked client, and gives up a seat whose player requires more than it offers."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from duelhall_client.cli.context import CliContext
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


async def call_off(ticket: Ticket) -> None:
    """End an undealt match if its server allows, so that the opponent is not left waiting."""
    with suppress(DuelhallError, TimeoutError):
        async with (
            asyncio.timeout(_LEAVING_SECONDS),
            Session(ticket, sealing=Sealing(is_deferred=True)) as session,
        ):
            await (session.abort() if all(session.state["players"]) else session.resign())
