"""The terms of a match, and which of those that a server names for its rematch a seat believes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from duelhall_protocol.frames import About, Clock, Seated, State, Terms
from duelhall_protocol.requests import Offer, parse_request
from duelhall_protocol.seats import Seat
from duelhall_protocol.text import clean_action

ChooseOptions: TypeAlias = Callable[[Mapping[str, About]], dict[str, str]]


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


def complete_terms(asked: Mapping[str, Any], played: Terms, about: Mapping[str, About]) -> Terms:
    """Fill in what a proposal leaves out, as the server would. Raises `Refusal` for a malformed one."""
    offer = parse_request({**asked, "type": "offer", "what": "rematch"})
    assert isinstance(offer, Offer)
    game, options = offer.game or played["game"], played["options"]
    if offer.options is not None or game != played["game"]:
        options = clean_options(offer.options or {})
        if game in about:
            options = _settled(options, about[game])
    clock = offer.clock.as_fields() if offer.clock else None
    return {
        "game": game,
        "options": options,
        "clock": clock if "clock" in asked else played["clock"],
        "sealed": played["sealed"] if offer.sealed is None else offer.sealed,
    }


def clean_options(typed: Mapping[str, str]) -> dict[str, str]:
    return {clean_action(name): clean_action(value) for name, value in typed.items()}


def _settled(asked: dict[str, str], about: About) -> dict[str, str]:
    """As a room holds them."""
    defaults = {name: values[0] for name, values in about["options"].items() if values}
    return {
        name: value
        for name, value in (defaults | asked).items()
        if name not in about.get("later_options", ()) or value != defaults.get(name)
    }


def is_among(named: Terms, offered: Sequence[Terms]) -> bool:
    """A clock is the server's word in any case, and it rounds one."""
    return any(each | {"clock": None} == named | {"clock": None} for each in offered)
