"""A server names a rematch's room, and could name one that this home has a weaker seat in."""

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.seats import seat_in_rematch
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.saved_seats import SeatFolder

EARLIER, CURRENT = "AAAA-BBBB", "K7QF-2M9X"


def rematch_in(home, code, **earlier):
    ticket = Ticket.to_join(f"127.0.0.1:1/{CURRENT}", name="Ben", sealed="prefer").changed(
        seat=1, mode="sealed"
    )
    folder = SeatFolder(home)
    folder.add(ticket.changed(room=EARLIER, **earlier)).release()
    return seat_in_rematch(CliContext(home=home, name=None, asked_for_plain=True), folder.add(ticket), code)


@pytest.mark.parametrize(
    ("code", "mode"), [(EARLIER, "ordinary"), (EARLIER, "trusting"), (CURRENT, "sealed")]
)
def test_an_earlier_match_is_not_taken_for_a_sealed_matchs_rematch(tmp_path, code, mode):
    with pytest.raises(DuelhallError, match="that is an earlier match"):
        rematch_in(tmp_path, code, mode=mode)


@pytest.mark.parametrize("sealed", [None, "prefer"])
def test_a_saved_seat_in_the_rematch_comes_to_require_sealing(tmp_path, sealed):
    rematch = rematch_in(tmp_path, EARLIER, mode=None, sealed=sealed)
    rematch.release()
    assert (rematch.ticket.sealed, rematch.ticket.may_trust) == ("require", False)
