"""What both front ends say while they show the last position, because the server is unreachable."""

from datetime import datetime

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.seat_client import NOT_CONNECTED
from duelhall_client.presentation import wording

MARK = "Last position"


def is_shown(room: RoomClient) -> bool:
    return isinstance(room, Session) and room.is_showing_last_position


def why_not(room: RoomClient) -> str:
    return NOT_CONNECTED if is_shown(room) else ""


def notice(room: RoomClient) -> str:
    """Empty unless it is shown. It fits two lines of the message bar, but for a long name."""
    if not (isinstance(room, Session) and room.last_position):
        return ""
    is_mine = room.seat in room.state["waiting_for"]
    turn = "your move" if is_mine else f"{wording.opponent_of(room)}'s move"
    return (
        f"This is the last position that you saw, {_when(room.last_position.seen_at)}. It was {turn}.\n"
        "No move can be made while the host is unreachable. Play resumes by itself."
    )


def _when(seen_at: datetime) -> str:
    local = seen_at.astimezone()
    days_ago = (datetime.now().astimezone().date() - local.date()).days
    day = {0: "today", 1: "yesterday"}.get(days_ago, f"on {local.day} {local:%b}")
    return f"{day} at {local:%H:%M}"
