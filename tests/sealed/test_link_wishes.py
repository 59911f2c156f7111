"""A seat link that is made before the deal carries what its player asked for."""

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.seat_links import seat_link_of, ticket_from_link
from duelhall_client.library import Ticket
from duelhall_protocol.seat_links import find_seat_link


@pytest.mark.parametrize("sealed", ["require", "prefer", None])
def test_the_copy_asks_for_what_the_first_seat_did(tmp_path, sealed):
    ticket = Ticket.to_join("127.0.0.1:1/K7QF-2M9X", name="Ben", sealed=sealed)
    link = find_seat_link(seat_link_of(ticket, ticket.address).encode())
    copy = ticket_from_link(CliContext(home=tmp_path, name=None, asked_for_plain=True), link)
    assert (copy.sealed, copy.address) == (sealed, ticket.address)
