"""One hand of Kuhn poker: three cards, one each, and at most one bet."""

from typing_extensions import TypedDict

from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import SEATS, Seat, Viewer, other
from duelhall_server.games import Announcement, Game, Options, Shuffle, to_all, to_seat, who

CARDS = ("jack", "queen", "king")
GUIDE = """# Kuhn poker

You each put in one chip and get one of three cards: jack, queen or king.
In turn, `check`, or `bet` a second chip.
Answer a bet with `call` or `fold`. After a call or two checks, the higher card takes the pot.
"""


class State(TypedDict):
    deck: list[str]
    """Seat 0's card, seat 1's card, and the one that nobody gets."""
    first: Seat
    betting: list[str]


class View(TypedDict):
    your_card: str | None
    betting: list[str]
    cards_shown: list[str]


def setup(options: Options, shuffle: Shuffle) -> tuple[State, list[Announcement]]:
    deck = shuffle.hide("deck", CARDS)
    for seat in SEATS:
        shuffle.give(seat, [deck[seat]])
    state: State = {"deck": deck, "first": shuffle("first-player", SEATS)[0], "betting": []}
    return state, [to_seat(seat, f"You are dealt the {state['deck'][seat]}.") for seat in SEATS]


def mover(state: State) -> Seat:
    return (state["first"] + len(state["betting"])) % 2


def is_showdown(state: State) -> bool:
    return "call" in state["betting"] or state["betting"] == ["check", "check"]


def actions(state: State, seat: Seat) -> list[str]:
    if seat != mover(state):
        return []
    return ["call", "fold"] if "bet" in state["betting"] else ["check", "bet"]


def why_not(state: State, seat: Seat, action: str) -> str:
    return f"You can {' or '.join(actions(state, seat))}."


def apply(state: State, seat: Seat, action: str, shuffle: Shuffle) -> list[Announcement]:
    state["betting"].append(action)
    faces = shuffle.show(state["deck"][:2]) if is_showdown(state) else []
    shown = [to_all(f"{who(each)} shows the {face}.") for each, face in enumerate(faces)]
    return [to_all(f"{who(seat)} {action}s."), *shown]


def view(state: State, viewer: Viewer) -> View:
    return {
        "your_card": None if viewer is None else state["deck"][viewer],
        "betting": state["betting"],
        "cards_shown": state["deck"][:2] if is_showdown(state) else [],
    }


def outcome(state: State) -> Outcome | None:
    if is_showdown(state):
        winner, reason = max(SEATS, key=lambda seat: CARDS.index(state["deck"][seat])), "showdown"
    elif "fold" in state["betting"]:
        winner, reason = mover(state), "fold"
    else:
        return None
    chips = 2 if "call" in state["betting"] else 1
    return {
        "winner": winner,
        "reason": reason,
        "scores": [-chips if seat == other(winner) else chips for seat in SEATS],
    }


def scores(state: State) -> list[int]:
    ending = outcome(state)
    return ending["scores"] if ending else [0, 0]


GAME = Game(
    id="kuhn-poker",
    title="Kuhn poker",
    summary="Three cards, one bet, one bluff.",
    guide=GUIDE,
    catalogue={"cards": list(CARDS)},
    view_type=View,
    setup=setup,
    actions=actions,
    apply=apply,
    why_not=why_not,
    view=view,
    scores=scores,
    outcome=outcome,
    sealable=True,
)
