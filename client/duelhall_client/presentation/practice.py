"""Practice: asking for a hint, playing on from a position, and saying why a match counts in no score."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from duelhall_client.boards.english import listed
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation.modes import MatchMode, Solo, Watching
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.wording import names_of
from duelhall_protocol.events.practice import practice_cause
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.requests import RivalLevel
from duelhall_protocol.seats import Seat

HINT_QUESTION = "Show a good move? A hint marks this match as practice, so it will count in no score."
LEVELS: tuple[RivalLevel, ...] = ("easy", "standard", "strong")


class _Cause(NamedTuple):
    brief: str
    clause: str


_CAUSES = {
    "start": _Cause("from a position", "it began from a position"),
    "hint": _Cause("hint", "a hint was taken"),
    "undo": _Cause("undo", "a move was undone"),
}


class StartingPoint(NamedTuple):
    """A position of a recorded match, and the seat to play from it."""

    cursor: ReplayCursor
    step: int
    seat: Seat
    is_in_a_review: bool = False
    """It was chosen in the review and not the replay, so that is where the player returns."""

    @property
    def why_not(self) -> str | None:
        cursor = self.cursor
        if cursor.study is None:
            return "This match cannot be played on."
        if cursor.study.why_not:
            return cursor.study.why_not
        state = cursor.state_for(self.step, None, events_from=self.step + 1)
        if self.seat not in state["waiting_for"]:
            return "Nobody has a move to make here. Go back to an earlier position."
        if cursor.shown_as(self.step, self.seat) != self.seat:
            return "The mover held a card that this sealed match never disclosed."
        return None

    @property
    def explanation(self) -> str:
        name = names_of(self.cursor.state_for(0, None))[self.seat]
        return (
            f"You take {name}'s seat against the computer. The cards that {name} had not seen are dealt "
            "anew. It is practice, and counts in no score."
        )


class PracticeChoice(NamedTuple):
    """A front end closes and hands this to the command line, which starts the match."""

    start: StartingPoint
    rival: RivalLevel


def starting_point(cursor: ReplayCursor) -> StartingPoint:
    """Where a replay stands. If both seats are to move, it is for the one whose view is shown."""
    movers = cursor.state["waiting_for"]
    seat = next((seat for seat in movers if seat == cursor.viewer), movers[0] if movers else 0)
    return StartingPoint(cursor, cursor.step, seat)


def why_no_hint(mode: MatchMode) -> str | None:
    if mode.room.state["outcome"]:
        return "The match is over."
    if isinstance(mode, Watching):
        return "A spectator gets no hint. The review comes after the match."
    if not isinstance(mode, Solo):
        return "There is no hint against a person. The review comes after the match."
    return None if mode.room.prompt else "A hint is for your own move. Wait for your turn."


def _cause_of(event: Mapping[str, Any]) -> str | None:
    return "undo" if is_takeback(event) else practice_cause(event)


def _causes(room: RoomClient) -> list[_Cause]:
    """What came before a start position belongs to another match."""
    found: set[str | None] = set()
    for event in reversed(room.history):
        found.add(_cause_of(event))
        if "start" in found:
            break
    return [cause for name, cause in _CAUSES.items() if name in found]


def practice_marks(room: RoomClient) -> list[str]:
    """For a status bar, the longest first."""
    briefs = [cause.brief for cause in _causes(room)]
    return [f"Practice: {', '.join(briefs)}", "Practice"] if briefs else ["Practice"]


def practice_notice(room: RoomClient) -> str:
    """Empty unless the match is practice."""
    if not room.state.get("is_practice"):
        return ""
    reason = listed([cause.clause for cause in _causes(room)])
    return f"Practice: {reason}, so this match counts in no score." if reason else "Practice: no score."
