"""The copies of Redis's files that are kept before a repair changes them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

_FOLDER = "copies"


@contextmanager
def new_folder(data_dir: Path, reason: str) -> Iterator[Path]:
    """An empty folder to copy into. Afterwards it is synced to the disk, or removed if the copying failed."""
    parent = data_dir / _FOLDER
    parent.mkdir(mode=0o700, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S}-", dir=parent))
    try:
        yield folder
        for path in (*folder.rglob("*"), folder, parent):
            _sync(path)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def newest_first(data_dir: Path, reason: str) -> list[Path]:
    folders = (data_dir / _FOLDER).glob(f"{reason}-*")
    return sorted(folders, key=lambda folder: folder.stat().st_mtime_ns, reverse=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
