"""How local files are written and read."""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from duelhall_protocol.errors import DuelhallError


def private_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return folder


def owner_only(path: str, flags: int) -> int:
    """An opener for `open`."""
    return os.open(path, flags, 0o600)


def write_atomically(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one, and only its owner can read either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with open(draft, "w", encoding="utf-8", opener=owner_only) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise cannot_write(path, error) from None


def sync_folder(path: Path) -> None:
    """Without this, a power cut can lose a new file's name, even though its content was synced."""
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def cannot_write(path: Path, error: OSError) -> DuelhallError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    advice = "Free some space on that disk." if is_full else "DUELHALL_HOME moves Duelhall's files."
    return DuelhallError(f"Cannot write {path} ({error.strerror}). {advice}")


def read_text(path: Path) -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark."""
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data))


def read_json(path: Path) -> Any:
    """Read JSON as any editor saves it. A ValueError says what is wrong and where, quoting nothing."""
    try:
        # Given bytes, `json` works out UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
        return json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not UTF-8 or UTF-16 text") from None
    except RecursionError:
        raise ValueError("nested too deeply") from None
    except OSError as error:
        raise ValueError(error.strerror) from None


class NewerFormat(ValueError):
    def __init__(self) -> None:
        super().__init__("a newer Duelhall saved it, so upgrade this one")


def is_newer(fields: object, newest_format: int) -> bool:
    version = fields.get("format") if isinstance(fields, dict) else None
    return isinstance(version, int) and version > newest_format


def read_stored(path: Path, newest_format: int) -> Any:
    """As `read_json`, for a file with a `format`. Raises `NewerFormat` if a later release wrote it."""
    fields = read_json(path)
    if is_newer(fields, newest_format):
        raise NewerFormat
    return fields
