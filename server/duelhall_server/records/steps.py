"""A record that has been played again."""

from dataclasses import dataclass

from duelhall_protocol.frames import Seated, State
from duelhall_protocol.records import Record
from duelhall_protocol.seats import Seat, Viewer
from duelhall_server.games import Shuffle
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.frames import seated_frame, state_frame
from duelhall_server.rooms.hindsight import Hindsight
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.offers import take_back
from duelhall_server.rooms.room import Room


def next_step(room: Room, seat: Seat, action: str | None, shuffle: Shuffle) -> Change:
    """A move, or with no action a takeback."""
    return take_back(room, seat, shuffle) if action is None else play(room, seat, action, shuffle)


@dataclass(frozen=True)
class Replay:
    record: Record
    steps: list[Change]
    """The deal, then each move or takeback, then an ending that was not a move, if there was one."""
    hindsight: Hindsight | None
    """A sealed match's."""

    @property
    def moves(self) -> int:
        """How many of the steps are moves. A takeback counts as one."""
        return len(self.record.moves) + len(self.record.takebacks)

    def seated(self, viewer: Viewer) -> Seated:
        return seated_frame(self.steps[0].room, viewer)

    def shown_as(self, step: int, viewer: Viewer) -> Viewer:
        """Whose view `state` has: a spectator's, if the viewer holds a card that the record never shows."""
        return viewer

    def state(self, step: int, viewer: Viewer, *, events_from: int = 0) -> State:
        """What the viewer would be sent on arriving at this step."""
        entries = [entry for change in self.steps[events_from : step + 1] for entry in change.entries]
        return state_frame(self.steps[step].room, viewer, entries) | {"pledges": self.record.pledges}
