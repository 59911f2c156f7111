"""Teaches a game in solo matches, with a tip the first time that each kind of decision comes up."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from duelhall_client.boards.explanations import Tip
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.library import DuelhallError
from duelhall_client.library.files import read_json, write_atomically
from duelhall_protocol.frames import Prompt

_FORMAT = 1
_FILE_NAME = "hints.json"


class _Progress(BaseModel):
    format: int = _FORMAT
    is_on: bool = True
    seen: dict[str, list[str]] = {}
    """The kinds of tip, by game."""


class Tips:
    """One game's tips. If their file cannot be read or written, they are remembered for this match only."""

    def __init__(self, home: Path, game: str) -> None:
        self._path = home / _FILE_NAME
        self._game = game
        self._is_writable = True
        self._progress = self._read() or _Progress()
        self._prompt: Prompt | None = None
        self._current: Tip | None = None

    @property
    def is_on(self) -> bool:
        return self._progress.is_on

    def tip_for(self, scene: Scene[Any, Any]) -> Tip | None:
        """Call it with every scene. A tip counts as seen once its decision has been made."""
        if scene.prompt != self._prompt:
            if self._current:
                self._save(seen=[*self._seen, self._current.kind])
            self._prompt, self._current = scene.prompt, None
        if self._current is None and scene.prompt and self.is_on:
            suited = words_for(self._game).tips(scene)
            self._current = next((tip for tip in suited if tip.kind not in self._seen), None)
        return self._current

    def switch(self, *, on: bool) -> str:
        """Turning them on starts this game's tips afresh. Returns what to tell the player."""
        self._current = None
        self._save(seen=[] if on else self._seen, is_on=on)
        return "Tips are on, and start again for this game." if on else "Tips are off, in every game."

    @property
    def _seen(self) -> list[str]:
        return self._progress.seen.get(self._game, [])

    def _read(self) -> _Progress | None:
        try:
            stored = read_json(self._path)
            # A later release's file may hold more than this one would write back.
            self._is_writable = not (isinstance(stored, dict) and stored.get("format", _FORMAT) != _FORMAT)
            return _Progress.model_validate(stored) if self._is_writable else None
        except ValueError:
            return None

    def _save(self, *, seen: list[str], is_on: bool | None = None) -> None:
        # Read again, since a match in another terminal may have written the file meanwhile.
        stored = self._read() or self._progress
        self._progress = _Progress(
            is_on=self.is_on and stored.is_on if is_on is None else is_on,
            seen=stored.seen | {self._game: seen},
        )
        if self._is_writable:
            with suppress(DuelhallError):
                write_atomically(self._path, self._progress.model_dump_json(indent=2) + "\n")
