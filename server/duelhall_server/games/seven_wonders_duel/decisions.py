"""The choices that interrupt a turn."""

from duelhall_protocol.seats import other
from duelhall_server.games.seven_wonders_duel.cities import cards_of
from duelhall_server.games.seven_wonders_duel.components import EFFECTS
from duelhall_server.games.seven_wonders_duel.state import Decision, State

VERBS = {
    "progress": "progress",
    "library": "progress",
    "destroy": "destroy",
    "revive": "revive",
    "start": "start",
}


def options(state: State, decision: Decision) -> list[str]:
    cause = decision["cause"] or ""
    match decision["kind"]:
        case "progress":
            return state["progress_tokens"]
        case "library":
            # Sorted, because the order of the box is hidden even from the builder.
            return sorted(drawn_from_box(state, decision))
        case "destroy":
            return cards_of(state["cities"][other(state["turn"])], EFFECTS["destroy"][cause]["colour"])
        case "revive":
            return state["discard"]
        case "start":
            return ["me", "opponent"]


def drawn_from_box(state: State, decision: Decision) -> list[str]:
    return state["box"][: EFFECTS["boxed_progress"][decision["cause"] or ""]["draw"]]


def ask(state: State, decision: Decision) -> None:
    """A decision with no option is skipped."""
    if options(state, decision):
        state["decision"] = decision
