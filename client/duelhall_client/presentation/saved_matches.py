"""The two lines that describe a saved match in a list."""

from duelhall_client.library.saved_seats import SavedSeat


def headline(seat: SavedSeat) -> str:
    ticket = seat.ticket
    if ticket.companion:
        return f"{ticket.progress.title or ticket.game}, {ticket.name} against {ticket.companion.name}"
    against = f" against {ticket.progress.opponent}" if ticket.progress.opponent else ""
    return f"{ticket.progress.title or ticket.game or 'A match'} as {ticket.name}{against}"


def detail(seat: SavedSeat) -> str:
    ticket, progress = seat.ticket, seat.ticket.progress
    if progress.status == "over":
        stage = "you offered a rematch" if progress.awaits_rematch else "over"
    elif ticket.companion:
        stage = f"{(ticket if progress.your_move else ticket.companion).name} to move"
    elif progress.status == "playing":
        stage = "your move" if progress.your_move else "their move when you left"
    else:
        stage = "waiting for the deal" if progress.opponent else "waiting for a friend"
    place = ticket.local or ("hosted here" if ticket.hosting else f"on {ticket.address}")
    return f"{ticket.room or 'No code yet'}, {stage}, {place}"
