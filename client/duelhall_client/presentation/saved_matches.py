"""How saved matches are described in a list."""

from collections.abc import Iterable

from duelhall_client.library.saved_seats import SavedSeat
from duelhall_protocol.text import distinct_names, readable_name


def count_finished(seats: Iterable[SavedSeat]) -> int:
    """A match counts once, even if both of its seats are here."""
    return len({seat.ticket.room for seat in seats if _is_finished(seat)})


def _is_finished(seat: SavedSeat) -> bool:
    # The pledges become final when both seats are taken. An opponent's name proves nothing, since a
    # rematch starts out with the last one's.
    progress = seat.ticket.progress
    return progress.status == "over" and seat.ticket.pledges_are_final and progress.ending != "aborted"


def headline(seat: SavedSeat) -> str:
    ticket = seat.ticket
    other = ticket.companion.name if ticket.companion else ticket.progress.opponent
    own = readable_name(ticket.name, ticket.seat or 0)
    against = f" against {readable_name(other, 1 - (ticket.seat or 0))}" if other else ""
    title = ticket.progress.title or ticket.game or "A match"
    return f"{title}, {own}{against}" if ticket.companion else f"{title} as {own}{against}"


def detail(seat: SavedSeat) -> str:
    ticket, progress = seat.ticket, seat.ticket.progress
    if progress.status == "over":
        stage = (
            "you offered a rematch" if progress.awaits_rematch else "over" if _is_finished(seat) else "closed"
        )
    elif ticket.companion:
        stage = (
            f"{distinct_names([ticket.name, ticket.companion.name])[0 if progress.your_move else 1]} to move"
        )
    elif ticket.pledges and not progress.title:
        stage = "not opened here yet"
    elif progress.status == "playing":
        stage = "your move" if progress.your_move else "their move when you left"
    else:
        stage = "waiting for the deal" if progress.opponent else "waiting for a friend"
    place = ticket.local or ("hosted here" if ticket.hosting else f"on {ticket.address}")
    return ", ".join(filter(None, (ticket.room or "No code yet", stage, _sealing(seat), place)))


def _sealing(seat: SavedSeat) -> str:
    if seat.ticket.is_sealed and not seat.sealed_journal.exists():
        return "sealed, journal not here"
    return {"sealed": "sealed", "trusting": "trusting", "ordinary": "not sealed"}.get(
        seat.ticket.mode or "", ""
    )
