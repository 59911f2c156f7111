"""A sealed seat's secret, with every post that it has accepted and the text that it has yet to see stored.

They are one file, so that the secret cannot be used without the rest. The file's first entry is the whole
content at that time, and each later one adds a post or a text.
"""

import os
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from duelhall_client.library.files import cannot_write, is_newer, sync_folder
from duelhall_client.library.journal import Journal
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.fields import Code, GameId, Hex256, SeatNumber
from duelhall_protocol.sealed.encoding import SIZE
from duelhall_protocol.sealed.player import Choice
from duelhall_protocol.sealed.transcript import Post

_FORMAT = 1

# Signed again after the other seat's post, each of these would answer a position that was not meant.
_DROPPED_IF_OVERTAKEN = ("offer ", "withdraw", "decline", "abort")

_POST = TypeAdapter(Post)
_TEXT: TypeAdapter[tuple[str, Choice | None]] = TypeAdapter(tuple[str, Choice | None])


class DamagedJournal(DuelhallError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"This sealed match's journal, {path}, is damaged.")


class NewerJournal(DuelhallError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"A newer Duelhall saved this sealed match's journal, {path}, so upgrade this one.")


class Settings(BaseModel):
    """Which seat of which match a journal is for."""

    room: Code
    seat: SeatNumber
    game: GameId
    rules: int
    options: dict[str, str]


class Content(Settings):
    """It is also what an exported seat carries."""

    format: Literal[1] = 1
    secret: Hex256 = Field(repr=False)
    posts: list[Post] = []
    outstanding: str | None = Field(default=None, repr=False)
    """A text that the server may have read, and that is not among the `posts`. No other may be signed."""
    locks: list[Choice] = Field(default=[], repr=False)
    """Each lock's action, in order, the outstanding one included."""

    def add_post(self, post: Post) -> None:
        self.posts.append(post)
        if post.seat == self.seat or (self.outstanding or "").startswith(_DROPPED_IF_OVERTAKEN):
            self.outstanding = None

    def add_text(self, text: str, lock: Choice | None) -> None:
        """It replaces one that was outstanding when the match ended."""
        self.outstanding = text
        if lock:
            self.locks.append(lock)


class SealedJournal:
    """With no path, the journal ends with the process.

    Once a write has failed nothing more is written, so the file stays whole up to that point. Posts are still
    kept in memory, for the seat to look on, and `add_text` and `sync` raise the `failure`.
    """

    def __init__(self, content: Content, file: Journal | None) -> None:
        self.content = content
        self.failure: DuelhallError | None = None
        self._file = file
        self._has_ended = False
        # An earlier process may have been killed between writing and syncing.
        self._is_synced = False

    @classmethod
    def begin(cls, path: Path | None, settings: Settings) -> Self:
        return cls.create(path, Content(**dict(settings), secret=secrets.token_hex(SIZE)))

    @classmethod
    def create(cls, path: Path | None, content: Content) -> Self:
        """It replaces any file at the path."""
        if path is None:
            return cls(content, None)
        file = Journal(path)
        try:
            path.unlink(missing_ok=True)
            file.append("content", content.model_dump(mode="json"), sync=True)
            sync_folder(path.parent)
        except OSError as error:
            raise cannot_write(path, error) from None
        return cls(content, file)

    @classmethod
    def open(cls, path: Path) -> Self | None:
        """None if there is none. Raises `DamagedJournal` or `NewerJournal`."""
        file, content = Journal(path), None
        try:
            # An entry without its checksum was cut short by a crash. Believing it is the safe side.
            for entry in file.read():
                if entry and entry.kind == "content" and content is None:
                    if is_newer(entry.value, _FORMAT):
                        raise NewerJournal(path)
                    content = Content.model_validate(entry.value)
                elif entry and entry.kind == "post" and content:
                    content.add_post(_POST.validate_python(entry.value))
                elif entry and entry.kind == "text" and content:
                    content.add_text(*_TEXT.validate_python(entry.value))
                else:
                    raise DamagedJournal(path)
        except ValidationError:
            raise DamagedJournal(path) from None
        return cls(content, file) if content else None

    def add_post(self, post: Post) -> None:
        self._append("post", post)
        self.content.add_post(post)

    def add_text(self, text: str, lock: Choice | None = None) -> None:
        if self.content.outstanding is not None:
            raise DuelhallError("This seat was about to sign a second post for one place in the match.")
        self._append("text", [text, lock])
        if self.failure:
            raise self.failure
        self.content.add_text(text, lock)

    def note_the_end(self) -> None:
        """The transcript has ended the match, which frees the seat from a text that it did not reach."""
        if not self._has_ended:
            self._has_ended, self.content.outstanding = True, None

    def sync(self) -> None:
        """Call it before sending anything."""
        if self._file and not self._is_synced:
            self._write(self._file.sync)
        if self.failure:
            raise self.failure
        self._is_synced = True

    def _append(self, kind: str, value: object) -> None:
        self._is_synced = False
        if self._file:
            self._write(partial(self._file.append, kind, value, sync=False, must_exist=True))

    def _write(self, write: Callable[[], None]) -> None:
        assert self._file
        if self.failure is None:
            try:
                write()
            except DuelhallError as error:
                self.failure = _failure(self._file.path, error)


def _failure(path: Path, error: DuelhallError) -> DuelhallError:
    if os.path.lexists(path):
        return DuelhallError(f"{error} Then resume the match to play on.")
    return DuelhallError(f"This sealed match's journal, {path}, has been deleted or moved.")
