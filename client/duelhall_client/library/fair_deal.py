"""The client's half of a fair deal: it reveals its entropy for one set of pledges, ever."""

from duelhall_client.library.connection import Connection
from duelhall_client.library.ticket import Ticket
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Frame, State


class UnfairDeal(DuelhallError):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The server {fault}, so this deal cannot be trusted. Start a new match.")


class PledgedElsewhere(DuelhallError):
    """Another copy of the seat has entered this rematch, with entropy that this ticket lacks."""

    def __init__(self, room: str, *, is_dealt: bool) -> None:
        advice = (
            "Play it there, or move it here with `duelhall seat export` and `duelhall seat import`, "
            "or with its seat link."
            if is_dealt
            else "Only that copy can finish the deal, so resume the match there first. "
            "If it was begun with --browser, resume it with that."
        )
        super().__init__(
            f"The server says that the rematch in room {room} was begun from another copy of this seat, "
            f"such as on another computer or in a browser. {advice}"
        )
        self.is_dealt = is_dealt


def note_pledges(ticket: Ticket, seat: int, state: State) -> Ticket:
    """Return the ticket with the pledges shown, which must be saved before any reveal."""
    shown, saved = state["pledges"], ticket.pledges
    is_own = _lists_own_pledge(ticket, seat, state)
    if shown is None or not (is_own or ticket.is_pledged_elsewhere):
        raise UnfairDeal("does not list your pledge")
    # A sealed deal uses no pledge, so a copy that lacks the entropy has nothing to leave undone.
    if not is_own and state["status"] == "waiting" and not ticket.is_sealed:
        raise PledgedElsewhere(ticket.room or "", is_dealt=False)
    if saved and (shown != saved if ticket.pledges_are_final else shown["server"] != saved["server"]):
        raise UnfairDeal("has changed a pledge")
    return ticket.changed(
        pledges=shown,
        pledges_are_final=ticket.pledges_are_final or all(state["players"]),
        is_pledged_elsewhere=not is_own,
    )


async def check_rematch_is_own(connection: Connection, ticket: Ticket) -> None:
    """Raise `PledgedElsewhere` without taking the seat, which would throw out whoever is playing in it.

    If the server will not say, this passes, and joining gives the reason.
    """
    assert ticket.room
    assert ticket.seat is not None
    is_dealt = False
    async with connection.expecting_an_answer():
        # Peeking comes first because the players are told of a spectator. Release 0.1 refuses it.
        await connection.send({"type": "peek", "room": ticket.room, "token": ticket.token})
        peeked = await _answer(connection, "peeked")
        if peeked["type"] == "peeked":
            if peeked["players"][ticket.seat] is None:
                return
            is_dealt = peeked["status"] != "waiting"
        await connection.send({"type": "watch", "room": ticket.room})
        state = await _answer(connection, "state")
    if state["type"] == "state":
        if state["players"][ticket.seat] and not _lists_own_pledge(ticket, ticket.seat, state):
            raise PledgedElsewhere(ticket.room, is_dealt=state["status"] != "waiting")
    elif is_dealt:
        # A deal needs this seat's reveal, and a ticket with no pledges has made none.
        raise PledgedElsewhere(ticket.room, is_dealt=True)


def _lists_own_pledge(ticket: Ticket, seat: int, state: State) -> bool:
    return state["pledges"] is not None and state["pledges"]["seats"][seat] == pledge_of(ticket.entropy)


async def _answer(connection: Connection, kind: str) -> Frame:
    while (frame := await connection.receive())["type"] not in (kind, "error"):
        pass
    return frame
