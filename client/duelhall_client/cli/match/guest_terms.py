"""Lets a guest see a room's terms, and decline them, before anything is saved or any clock starts."""

import asyncio

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.library import Ticket
from duelhall_client.library.peeking import open_peeker
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_protocol.frames import Peeked


def agree_to_terms(cli: CliContext, ticket: Ticket) -> Ticket | None:
    """The ticket to sit down with, or None if the guest declines."""
    room = asyncio.run(_peek(ticket))
    terms = GuestTerms(room, ticket.name, ticket.sealed is not None, cli.in_browser)
    # There is nothing to agree to if the guest cannot have the seat, and joining says why.
    if not room["is_open"] or (ticket.sealed == "require" and not terms.is_sealed):
        return ticket
    if not front_end(cli).ask_to_sit_down(terms):
        return None
    if terms.is_sealed or ticket.sealed is None:
        return ticket
    # The guest has agreed to an ordinary match, so no warning need hold its deal back, in this run or a later
    # one. A page is told only by its link, which says whether the seat asks for sealing.
    return ticket.changed(sealed=None) if cli.in_browser else ticket.changed(mode="ordinary")


async def _peek(ticket: Ticket) -> Peeked:
    assert ticket.room
    async with open_peeker(ticket.address, ca_file=ticket.ca_file) as peeker:
        return await peeker.look_at(ticket.room, token=ticket.token)
