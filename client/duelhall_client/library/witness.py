"""Notes what a player was shown and what they sent, to hold against the record afterwards."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from duelhall_client.library.garbage import collection_paused
from duelhall_client.library.journal import Journal
from duelhall_client.library.rewinds import NO_HISTORY, extend_checksum, find_rewind
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.frames import Event, State
from duelhall_protocol.records import Attempt, Doubt, Sighting, Since
from duelhall_protocol.seats import Seat

_KINDS: dict[str, Any] = {"seen": Sighting, "sent": Attempt, "refused": Attempt, "asked": str, "doubts": str}
_MATCH = "match"


class Witness:
    """With a `journal`, the notes outlast the process.

    A journal that cannot be read or written stops nothing. It only leaves the match unverifiable.
    """

    def __init__(self, journal: Path | None = None) -> None:
        self.notes: dict[str, list[Any]] = {kind: [] for kind in _KINDS}
        self.failure: DuelhallError | None = None
        """Why the journal could not be written, once that has happened."""
        self._known: set[tuple[str, object]] = set()
        self._match: str | None = None
        self._history = NO_HISTORY
        self._owes_mark = False
        self._journal = Journal(Path(journal)) if journal else None
        if self._journal:
            self._load(self._journal)

    @collection_paused()
    def _load(self, journal: Journal) -> None:
        is_broken = False
        for entry in journal.read():
            if entry and entry.kind == _MATCH:
                # Damage to the name of the match must not pass for the start of another.
                if entry.has_sum:
                    self._turn_to(entry.value)
            elif entry and entry.kind not in _KINDS:
                continue
            elif entry is None or not (entry.has_sum or _is_valid(entry.kind, entry.value)):
                is_broken = True
                self._keep("doubts", "damaged")
            else:
                # What was lost may be a request that took effect much later in the same run.
                if entry.kind == "seen" and is_broken:
                    is_broken = entry.value.get("since") != "resumed"
                    entry.value["since"] = "resumed"
                self._keep(entry.kind, entry.value)

    def begins(self, room: str, seat: Seat) -> None:
        """Name the seat that is witnessed. The notes of another, such as the last match's, are dropped."""
        if (match := f"{room} {seat}") != self._match:
            self._turn_to(match)
            self._write(_MATCH, match)

    def _turn_to(self, match: str) -> None:
        if self._match not in (None, match):
            self.notes, self._known = {kind: [] for kind in _KINDS}, set()
            self.failure, self._owes_mark = None, False
        self._match = match

    def saw(self, state: State, seat: Seat, since: Since, events: Iterable[Event]) -> None:
        """`events` are those since the last sighting if the seat was held, and otherwise all of them."""
        self._history = extend_checksum(self._history if since == "held" else NO_HISTORY, events)
        sighting: Sighting = {
            "version": state["version"],
            "view": None if state["view"] is None else dict(state["view"]),
            "prompt": state["prompt"],
            "answered": state["answered"],
            "outcome": state["outcome"],
            "offers_draw": seat in state["offers"]["draw"],
            "since": since,
            "history": self._history,
        }
        seen = self.notes["seen"]
        if not (since == "held" and seen and seen[-1] | {"since": since} == sighting):
            self._note("seen", sighting)

    def resumes(self, first_state: State) -> bool:
        """Returns whether the server has lost something that an earlier run saw, and notes how much."""
        kept = find_rewind(self.notes["seen"], first_state)
        if kept:
            self.doubts("rewound")
            self._note("seen", kept)
        return kept is not None

    def doubts(self, doubt: Doubt) -> None:
        self._note("doubts", doubt)

    def sends(self, prompt: int, action: str) -> None:
        self._note("sent", {"prompt": prompt, "action": action})

    def was_refused(self, prompt: int, action: str) -> None:
        self._note("refused", {"prompt": prompt, "action": action})

    def asks(self, ending: str) -> None:
        self._note("asked", ending)

    def adopt(self, notes: object) -> None:
        """Add what another computer noted of this seat. Sightings that go back in time are left out."""
        latest = max((seen["version"] for seen in self.notes["seen"]), default=-1)
        follows_own = bool(self.notes["seen"])
        for kind in _KINDS:
            theirs = notes.get(kind) if isinstance(notes, dict) else None
            for note in theirs if isinstance(theirs, list) else ():
                if not _is_valid(kind, note):
                    self.doubts("damaged")
                elif kind != "seen":
                    self._note(kind, note, sync=False)
                elif note["version"] > latest:
                    self._note(kind, note | {"since": "resumed"} if follows_own else note)
                    follows_own = False

    def _note(self, kind: str, note: Any, *, sync: bool = True) -> None:
        # Sightings are many, and losing the last few only weakens the check, so they are not synced.
        if self._keep(kind, note):
            self._write(kind, note, sync=sync and kind != "seen")

    def _keep(self, kind: str, note: Any) -> bool:
        """False for a repeat, which would let a bot that keeps trying one move fill the memory."""
        if kind != "seen":
            key = kind, (note["prompt"], note["action"]) if isinstance(note, dict) else note
            if key in self._known:
                return False
            self._known.add(key)
        self.notes[kind].append(note)
        return True

    def _write(self, kind: str, note: object, *, sync: bool = False) -> None:
        if self._journal is None:
            return
        try:
            if self._owes_mark:
                self._journal.append("doubts", "unsaved", sync=True)
                self._owes_mark = False
            self._journal.append(kind, note, sync=sync)
        except DuelhallError as error:
            # If the mark is never written, the next run still finds moves that it has no notes of.
            self.failure, self._owes_mark = self.failure or error, True
            self._keep("doubts", "unsaved")


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(_KINDS[kind])


def _is_valid(kind: str, note: object) -> bool:
    try:
        _adapter(kind).validate_python(note, strict=True)
    except ValidationError:
        return False
    return True
