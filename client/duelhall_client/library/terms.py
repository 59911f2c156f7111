"""The terms of a match, and which of those that a server names for its rematch a seat believes."""

from collections.abc import Sequence

from duelhall_protocol.frames import Clock, Seated, State, Terms
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import clean_action, clean_game_id


def terms_of(seated: Seated, state: State) -> Terms:
    return {
        "game": seated["game"],
        "options": dict(seated["options"]),
        "clock": _control(state["clock"]) if state["clock"] else None,
        "sealed": state.get("is_sealed", False),
    }


def _control(clock: Clock) -> dict[str, float]:
    if "days" in clock:
        return {"days": clock["days"]}
    return {"seconds": clock["seconds"], "increment": clock["increment"]}


def terms_offered(state: State, seat: Seat) -> Terms | None:
    """None unless the seat has offered a rematch on other terms than this match's."""
    return state["offers"].get("terms", (None, None))[seat]


def is_among(named: Terms, offered: Sequence[Terms]) -> bool:
    """The server fills in the options that an offer left out."""
    return any(
        (clean_game_id(each["game"]), each["sealed"]) == (named["game"], named["sealed"])
        and all(
            named["options"].get(clean_action(name)) == clean_action(value)
            for name, value in each["options"].items()
        )
        for each in offered
    )
