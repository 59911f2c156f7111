"""What a seat was last shown, which a session can show again while its server is unreachable."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from duelhall_protocol.frames import Chat, Event, Seated, State


class LastPosition(NamedTuple):
    seated: Seated
    state: State
    """Its `events` are the whole history."""
    chat: Sequence[Chat]
    seen_at: datetime


def only_to_look_at(state: State, history: Sequence[Event]) -> State:
    """The position alone, with nothing to answer and nothing of the deal or the seal.

    Its version is below any real one, so the server's first state is news even if nobody has moved.
    """
    clock = state["clock"]
    return {
        "type": "state",
        "version": -1,
        "status": state["status"],
        "players": state["players"],
        "view": state["view"],
        "prompt": None,
        "answered": state["answered"],
        "waiting_for": state["waiting_for"],
        "events": list(history),
        "outcome": None,
        "pledges": None,
        "unrevealed": [],
        "clock": clock and clock | {"running": []},
        "offers": {"draw": [], "rematch": []},
        "rematch": None,
        "series": state["series"],
    }


def count_shared(shown: Sequence[Event], history: Sequence[Event]) -> int:
    """How many events the two begin with."""
    pairs = enumerate(zip(shown, history, strict=False))
    return next((index for index, (a, b) in pairs if a["text"] != b["text"]), min(len(shown), len(history)))
