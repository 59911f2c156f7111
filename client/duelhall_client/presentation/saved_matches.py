"""How saved matches are described in a list."""

from collections.abc import Iterable

from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.clocks import spell_time_left
from duelhall_client.presentation.turns import Stage, Turn
from duelhall_protocol.frames import ABORTED, Peeked
from duelhall_protocol.names import distinct_names, readable_name
from duelhall_protocol.seats import Seat, other


def count_finished(seats: Iterable[SavedSeat]) -> int:
    """A match counts once, even if both of its seats are here."""
    return len({seat.ticket.room for seat in seats if _is_finished(seat)})


def _is_finished(seat: SavedSeat) -> bool:
    # The pledges become final when both seats are taken. An opponent's name proves nothing, since a
    # rematch starts out with the last one's.
    progress = seat.ticket.progress
    return progress.status == "over" and seat.ticket.pledges_are_final and progress.ending != ABORTED


def headline(match: SavedSeat | Turn) -> str:
    """Given a turn, it has what the server said, such as the name of a guest who has come since."""
    turn = match if isinstance(match, Turn) else Turn(match, Stage.UNREACHABLE)
    ticket = turn.seat.ticket
    opponent = ticket.companion.name if ticket.companion else turn.opponent
    seat = ticket.seat or 0
    own = readable_name(ticket.name, seat)
    against = f" against {readable_name(opponent, other(seat))}" if opponent else ""
    title = turn.peeked["title"] if turn.peeked else ticket.progress.title or ticket.game or "A match"
    return f"{title}, {own}{against}" if ticket.companion else f"{title} as {own}{against}"


def detail(match: SavedSeat | Turn) -> str:
    """Given only a seat, it has what was true on leaving."""
    seat = match.seat if isinstance(match, Turn) else match
    stage = stage_now(match) if isinstance(match, Turn) else _stage_on_leaving(seat)
    ticket = seat.ticket
    place = ticket.local or ("hosted here" if ticket.hosting else f"on {ticket.address}")
    return ", ".join(filter(None, (ticket.room or "No code yet", stage, _sealing(seat), place)))


def stage_now(turn: Turn) -> str:
    if turn.stage is Stage.GONE:
        return "no longer on its server"
    if turn.peeked is None:
        mark = {Stage.UNREACHABLE: "unreachable, ", Stage.NOT_HOSTING: "your server is down, "}
        return mark.get(turn.stage, "") + _stage_on_leaving(turn.seat)
    stage = _stage_told(turn.stage, turn.peeked)
    if turn.is_rematch:
        return (
            "the rematch has begun and waits for you"
            if turn.stage is Stage.YOUR_DEAL
            else f"rematch: {stage}"
        )
    return stage


def next_step(turn: Turn) -> str | None:
    """What resuming the match would be for, if there is anything to do in it."""
    return {
        Stage.YOUR_MOVE: "To play",
        Stage.YOUR_DEAL: "To play",
        Stage.CAN_CLAIM: "To claim the win",
        Stage.REMATCH_OFFERED: "To answer",
        Stage.ENDED: "To see the end and keep its record",
        Stage.NOT_HOSTING: "Your friend cannot move either, until you start it",
        Stage.GONE: "To forget it",
    }.get(turn.stage)


def _stage_told(stage: Stage, peeked: Peeked) -> str:
    if (seat := peeked["seat"]) is None:
        return "you have not sat down yet"
    return {
        Stage.YOUR_MOVE: f"your move{_time_left(peeked, seat)}",
        Stage.THEIR_MOVE: f"their move{_time_left(peeked, other(seat))}",
        Stage.CAN_CLAIM: "their move, past the deadline: you can claim",
        Stage.YOUR_DEAL: "your move: the deal waits for you",
        Stage.THEIR_DEAL: "the deal waits for them",
        Stage.NO_GUEST: "waiting for a friend",
        Stage.ENDED: _result(peeked),
        Stage.REMATCH_OFFERED: f"{_result(peeked)}, they offer a rematch",
        Stage.REMATCH_ASKED: f"{_result(peeked)}, you offered a rematch",
    }[stage]


def _time_left(peeked: Peeked, seat: Seat) -> str:
    if (clock := peeked["clock"]) is None:
        return ""
    left = clock["remaining"][seat]
    return ", past the deadline" if "days" in clock and not left else f", {spell_time_left(clock, left)} left"


def _result(peeked: Peeked) -> str:
    outcome = peeked["outcome"]
    if outcome is None or outcome["reason"] == ABORTED or not all(peeked["players"]):
        return "called off"
    if outcome["winner"] is None:
        return "over: drawn"
    has_won = outcome["winner"] == peeked["seat"]
    how = {"timeout": " on time", "resigned": " by resignation"}.get(outcome["reason"], "")
    return f"over: you {'won' if has_won else 'lost'}{how}"


def _stage_on_leaving(seat: SavedSeat) -> str:
    ticket, progress = seat.ticket, seat.ticket.progress
    if progress.status == "over":
        return (
            "you offered a rematch" if progress.awaits_rematch else "over" if _is_finished(seat) else "closed"
        )
    if ticket.companion:
        return (
            f"{distinct_names([ticket.name, ticket.companion.name])[0 if progress.your_move else 1]} to move"
        )
    if ticket.room is None or (ticket.pledges and not progress.title):
        return "not opened here yet"
    if progress.status == "playing":
        stage = "your move" if progress.your_move else "their move"
    else:
        stage = "waiting for the deal" if progress.opponent else "waiting for a friend"
    return stage if ticket.local else f"{stage} when you left"


def _sealing(seat: SavedSeat) -> str:
    if seat.ticket.is_sealed and not seat.sealed_journal.exists():
        return "sealed, journal not here"
    return {"sealed": "sealed", "trusting": "trusting", "ordinary": "not sealed"}.get(
        seat.ticket.mode or "", ""
    )
