"""What a checked client needs of a referee. The library has no rules, so a program hands it one."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from duelhall_protocol.frames import Event, Outcome, Prompt, Seal, Seated
from duelhall_protocol.sealed.player import Choice
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat, Viewer


class KnownPosition(Protocol):
    @property
    def actions(self) -> list[list[str]]: ...

    def view(self, viewer: Viewer) -> Mapping[str, Any]: ...

    def why_not(self, seat: Seat, action: str) -> str: ...


class Step(Protocol):
    @property
    def referee(self) -> "Referee": ...

    def events(self, viewer: Viewer, names: Sequence[str]) -> list[Event]: ...


class Referee(Protocol):
    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def scores(self) -> list[int]: ...

    @property
    def code(self) -> str | None: ...

    @property
    def draw_offer(self) -> Seat | None: ...

    @property
    def takeback_offer(self) -> tuple[Seat, int] | None: ...

    @property
    def waiting_for(self) -> list[Seat]: ...

    def accept(self, post: Post, *, own_lock: Choice | None = None) -> Step: ...

    def seated(self, room: str, seat: Seat) -> Seated: ...

    def seal(self, seat: Seat) -> Seal: ...

    def answered(self, seat: Seat) -> int: ...

    def prompt(self, seat: Seat) -> Prompt | None: ...

    def canonical(self, action: str) -> str: ...

    def as_known_to(
        self, viewer: Viewer, faces: Mapping[str, str], own_locks: Sequence[str]
    ) -> KnownPosition | None: ...


class RefereeFor(Protocol):
    """`duelhall_server.referee.referee_for` is one."""

    def __call__(self, game: str, options: Mapping[str, str], rules: int | None = None) -> Referee | None: ...
