"""A clock of days during a match: who is past the deadline, and claiming the win."""

from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import last_position, wording
from duelhall_client.presentation.clocks import spell_duration
from duelhall_protocol.frames import Clock, State
from duelhall_protocol.seats import Seat, Viewer, other


def has_deadlines(state: State) -> bool:
    return state["clock"] is not None and "days" in state["clock"]


def late_seats(clock: Clock | None) -> tuple[Seat, ...]:
    """As the server last said."""
    if not clock or "days" not in clock:
        return ()
    return tuple(seat for seat in clock["running"] if clock["remaining"][seat] <= 0)


def time_for_the_move(room: RoomClient, seat: Seat) -> float | None:
    """None unless the seat has a deadline to meet."""
    clock = room.state["clock"]
    is_running = clock and "days" in clock and seat in clock["running"] and not room.state["outcome"]
    return room.seconds_left(seat) if is_running else None


def describe_deadline(room: RoomClient, seat: Seat) -> str:
    """Empty unless the seat has a deadline to meet."""
    left, name = time_for_the_move(room, seat), wording.names_of(room.state)[seat]
    if left is None:
        return ""
    return f"{name} has {spell_duration(left)} left to move." if left else f"{name} is past the deadline."


def late_notice(state: State, seat: Seat, viewer: Viewer) -> str:
    names = wording.names_of(state)
    if seat == viewer:
        return f"You are past the deadline. Until you move, {names[other(seat)]} may claim the win."
    return f"{names[seat]} is past the deadline."


def why_no_claim(session: Session) -> str | None:
    state, opponent = session.state, wording.opponent_of(session)
    if state["outcome"]:
        return "The match is over."
    if reason := last_position.why_not(session):
        return reason
    if not has_deadlines(state):
        return "Only a match with a clock of days can be claimed."
    left = time_for_the_move(session, other(session.seat))
    if left is None:
        return f"There is nothing to claim: it is not {opponent}'s move."
    return f"Not yet: {opponent} has {spell_duration(left)} left to move." if left else None


def claim_question(session: Session) -> str:
    return f"{wording.opponent_of(session)} is past the deadline. Claim the win, and end the match?"
