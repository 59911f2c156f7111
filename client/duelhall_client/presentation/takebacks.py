"""Asking to take a move back, and what both front ends say of a request."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from duelhall_client.boards.history import StandingEvents
from duelhall_client.library import Refusal, Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_client.presentation.pacing import finish_exchange
from duelhall_client.presentation.waiting import wait_while
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.frames import Event, State
from duelhall_protocol.seats import Seat, other
from duelhall_protocol.text import printable

NO_LONGER_ASKED = "That request for a takeback no longer stands."
DECLINE_BY_MOVING = "Your opponent's client cannot be told of a refusal. Your next move declines."

_MOVE_WAIT_SECONDS = 3


class Request(NamedTuple):
    """A seat asks once between two moves, so two requests are never equal."""

    asker: Seat
    events_before: int


class Lapse(NamedTuple):
    text: str
    ender: Seat | None
    """Who declined or withdrew the request, if that is known."""


def asker_in(state: State) -> Seat | None:
    return None if state["outcome"] else next(iter(state["offers"].get("takeback", ())), None)


def request_in(room: RoomClient) -> Request | None:
    asker = asker_in(room.state)
    return None if asker is None else Request(asker, len(room.history))


def is_same_request(before: State, state: State) -> bool:
    """One that is made after a move can come in the same state as that move."""
    return asker_in(before) == asker_in(state) and not state["events"]


def lapse_between(before: State, state: State, room: RoomClient | None) -> Lapse | None:
    """For two states with no takeback between them. None unless a request has ended."""
    asker, names = asker_in(before), wording.names_of(state)
    if asker is None or is_same_request(before, state):
        return None
    ender = _who_ended_the_request(before, state, room, asker)
    if ender is None:
        return Lapse("Play goes on, with no takeback.", None)
    if ender == asker:
        return Lapse(f"{names[asker]} plays on, and no longer asks for a takeback.", asker)
    return Lapse(f"{names[ender]} declines the takeback{' by moving' * bool(state['events'])}.", ender)


def _who_ended_the_request(before: State, state: State, room: RoomClient | None, asker: Seat) -> Seat | None:
    match = room.sealing.match if isinstance(room, Session) else None
    if match and "seal" in before:
        later = match.transcript.posts[before["seal"]["after"] + len(before["seal"]["posts"]) :]
        return later[0].seat if later else None
    events: list[Any] = state["events"]
    if events or state["view"] != before["view"]:
        return next((event["mover"] for event in events if event.get("mover") in (0, 1)), None)
    # A sealed seat withdraws its request before it moves, and a spectator is not sent the posts.
    return None if state.get("is_sealed") else other(asker)


def last_mover(history: Sequence[Event]) -> Seat | None:
    """None in a game whose events do not say."""
    events: Any = StandingEvents(history, is_public=True)
    return next((event["mover"] for event in reversed(events) if event.get("mover") in (0, 1)), None)


def what_is_undone(state: State, history: Sequence[Event]) -> str:
    """For the request that stands, as in `It would undo: Ana built Tavern; Ben took Law.`"""
    count, asker, names = state["offers"].get("takeback_moves", 1), asker_in(state), wording.names_of(state)
    events: Any = StandingEvents(history, is_public=True)
    moves: list[tuple[Seat, str]] = []
    for event in reversed(events):
        if event.get("mover") in (0, 1) and "brief" in event:
            moves.insert(0, (event["mover"], str(event["brief"])))
            if len(moves) >= count and event["mover"] == asker:
                break
    if len(moves) != count or moves[0][0] != asker:
        return f"It would undo the last {'move' if count == 1 else f'{count} moves'}."
    runs = (
        f"{names[mover]} {', then '.join(brief for _, brief in run)}"
        for mover, run in groupby(moves, key=lambda move: move[0])
    )
    return printable(f"It would undo: {'; '.join(runs)}.")


async def ask(session: Session) -> None:
    """It never agrees to a request of the opponent's. A rival takes the move back at once."""
    # A slip is noticed at once, often before the move has been confirmed.
    await wait_while(lambda: session.pending is not None and not session.trouble, at_most=_MOVE_WAIT_SECONDS)
    await finish_exchange(session)
    if asker_in(session.state) == other(session.seat):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"{wording.opponent_of(session)} has asked for one first.")
    await session.offer("takeback")


async def answer(session: Session, request: Request, *, agrees: bool) -> None:
    """Only the request that the player has read is answered."""
    if request_in(session) != request:
        raise Refusal(ErrorCode.STALE_PROMPT, NO_LONGER_ASKED)
    if agrees:
        await session.offer("takeback", version=session.state["version"])
        return
    await session.decline_takeback()
    if request_in(session) == request:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, DECLINE_BY_MOVING)
