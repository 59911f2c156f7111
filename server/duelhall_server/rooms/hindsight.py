"""Plays a sealed match again as an ordinary one, with every card that its posts came to show.

It runs only the game's rules, and so costs no more than an ordinary replay. A card that was never shown
stays a handle, and a viewer who would meet one is shown what a spectator is.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import SPOILED_DECK, Event, Outcome
from duelhall_protocol.records import with_takebacks
from duelhall_protocol.sealed.handles import HANDLE, handle_of, pile_of, with_faces
from duelhall_protocol.sealed_records import Script
from duelhall_protocol.seats import SEATS, Seat, Viewer
from duelhall_server.games import Announcement
from duelhall_server.games.chance import OpenShuffle, SeededShuffle
from duelhall_server.games.endings import early_ending
from duelhall_server.games.events import events_for
from duelhall_server.games.position import Position
from duelhall_server.referee import Referee
from duelhall_server.referee.ledger import Ledger
from duelhall_server.referee.playing import final_faces
from duelhall_server.rooms.entries import Ended

T = TypeVar("T")


class _KnownShuffle(OpenShuffle):
    def __init__(self, faces: Mapping[str, str], seed: bytes | None) -> None:
        self._faces = faces
        self._seed = seed

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        if self._seed is None:
            raise Refusal(ErrorCode.NO_REPLAY, "The rules draw a card where the match has no links for one.")
        return SeededShuffle(self._seed)(label, items)

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        handles = (handle_of(label, place) for place in range(len(items)))
        return [self._faces.get(handle, handle) for handle in handles]


def _moves_applied(ledger: Ledger) -> int:
    """The match may have ended while the last ones waited for a link, a share or an `open`."""
    made = sum(party.choices for party in ledger.parties)
    # A move whose own shares show a spoiled card ends the match before it can be pending.
    is_spoiled = ledger.ending is not None and ledger.ending.reason == SPOILED_DECK
    unapplied = sum(len(party.locks) for party in ledger.parties) or len(ledger.pending) or is_spoiled
    return max(made - unapplied, 0)


class Hindsight:
    """`referee` has had all of the posts. The `script` must have had them too before anything is played."""

    def __init__(self, referee: Referee, script: Script, readable: Mapping[str, str] | None = None) -> None:
        """`readable` has the faces of more handles, for a seat that is replaying its own match."""
        self._referee = referee
        self._script = script
        self._faces = {**(readable or {}), **final_faces(referee.ledger)}
        self._choices = _moves_applied(referee.ledger)
        self.moves = self._choices + referee.ledger.takebacks.count
        """A takeback counts as one."""

    @cached_property
    def _course(self) -> list[tuple[Seat, str | None]]:
        return with_takebacks(self._script.moves[: self._choices], self._script.takebacks)

    @cached_property
    def _seeds(self) -> dict[int, bytes]:
        """By step. The script has them by move."""
        steps = [0, *(step for step, (_, action) in enumerate(self._course, start=1) if action)]
        return {steps[move]: seed for move, seed in self._script.seeds.items() if move < len(steps)}

    @property
    def last_position(self) -> Position | None:
        position = self._referee.position
        return position and Position(position.game, with_faces(position.state, self._faces))

    def shuffle(self, step: int) -> OpenShuffle:
        """For the deal, which is step 0, or for a move."""
        return _KnownShuffle(self._faces, self.seed(step))

    def seed(self, step: int) -> bytes | None:
        return self._seeds.get(step)

    def move(self, step: int) -> tuple[Seat, str | None]:
        """A takeback has no action."""
        return self._course[step - 1]

    def ending(self, outcome: Outcome | None) -> Ended | None:
        """The last step, if the match has an `outcome` that is not the result of a move."""
        referee = self._referee
        if outcome is None or (referee.outcome and not referee.ledger.ending):
            return None
        _, (audience, event) = early_ending(referee.position, outcome["reason"], outcome["winner"])
        if referee.outcome is None:
            event = {**event, "text": f"{event['text']} That is only the server's claim."}
        return Ended(outcome, [*self._last_locks(), Announcement(audience, event)])

    def _last_locks(self) -> list[Announcement]:
        """Those of a round that was never played out. They have no steps, but were told of at the time."""
        position = self.last_position
        return [
            announcement
            for seat, _ in self._script.choices[self._choices :]
            if position and self._referee.ledger.parties[seat].locks
            for announcement in position.game.note_lock(position.state, seat, None)
        ]

    def shown_as(self, position: Position | None, viewer: Viewer) -> Viewer:
        """Whose view to show this viewer."""
        return None if position and self._has_handle(position.view(viewer)) else viewer

    def events(
        self, announcements: Sequence[Announcement], viewer: Viewer, names: Sequence[str]
    ) -> list[Event]:
        return events_for(self.heard_as(announcements, viewer), announcements, names)

    def heard_as(self, announcements: Sequence[Announcement], viewer: Viewer) -> Viewer:
        """Whose events to tell this viewer."""
        own = [event for audience, event in announcements if viewer in audience]
        return None if self._has_handle(own) else viewer

    def waiting_for(self, position: Position) -> list[Seat]:
        """A seat whose whole hand is unknown has no action that can be listed, and may still have to lock."""
        if position.outcome:
            return []
        game, state = position.game, position.state
        return [seat for seat in SEATS if position.actions[seat] or game.secret_moves(state, seat)]

    def _has_handle(self, value: object) -> bool:
        text, piles = repr(value), self._referee.ledger.piles
        return "#" in text and any(pile_of(handle) in piles for handle in HANDLE.findall(text))
