"""Which files hold a Redis's data. From version 7 a manifest lists them. Before that there is one file."""

import os
import re
import shutil
from pathlib import Path

from duelhall_protocol.errors import DuelhallError

FOLDER = "appendonlydir"
SINGLE_FILE = "appendonly.aof"
MANIFEST = "appendonly.aof.manifest"
FIRST_BASE = "appendonly.aof.1.base.rdb"

_LINE = re.compile(r"file (?P<name>[\w.-]+) seq \d+ type (?P<type>[bhi])( \w+ \d+)*", re.ASCII)
_DATA_FILE = re.compile(r"appendonly\.aof(?:\.(?P<number>\d+)\.(?:base|incr)\.(?:rdb|aof))?")


class DamagedData(DuelhallError):
    """Damage that only the player may have repaired, because the repair can lose moves."""

    def __init__(self, file: Path, fault: str, *, sound_bytes: int = 0) -> None:
        super().__init__(
            f"The saved matches are damaged: {file} {fault}.\n"
            "Restore a backup, or run `duelhall doctor --repair`, which keeps a copy and says what is lost."
        )
        self.file = file
        self.fault = fault
        self.sound_bytes = sound_bytes


def data_files(data_dir: Path) -> list[Path]:
    """The files that Redis will load, in order. It appends to the last."""
    manifest, single = data_dir / FOLDER / MANIFEST, data_dir / SINGLE_FILE
    if not manifest.exists():
        if single.exists():
            return [single]
        # Redis would take this for a first start, and write new files over these.
        if any(file.name != FIRST_BASE and file.stat().st_size for file in files_in_folder(data_dir)):
            raise DamagedData(manifest, "is missing")
        return []
    files = listed_files(data_dir)
    # Redis 7 writes a manifest for the single file first, and then moves that file.
    if files == [manifest.with_name(SINGLE_FILE)] and not files[0].exists() and single.exists():
        return [single]
    for file in files:
        if not file.exists():
            raise DamagedData(file, "is missing")
    return files


def listed_files(data_dir: Path) -> list[Path]:
    manifest = data_dir / FOLDER / MANIFEST
    text = manifest.read_text(encoding="ascii", errors="replace")
    lines = [_LINE.fullmatch(line) for line in text.splitlines() if not line.startswith("#")]
    if not lines or not all(lines) or not text.endswith("\n"):
        raise DamagedData(manifest, "cannot be read")
    return [
        manifest.parent / line["name"] for kind in "bi" for line in lines if line and line["type"] == kind
    ]


def files_in_folder(data_dir: Path) -> list[Path]:
    """The files to load, as far as their names tell."""
    found = (file for file in (data_dir / FOLDER).glob("*") if _DATA_FILE.fullmatch(file.name))
    files = sorted(found, key=_number)
    bases = [file for file in files if not is_incremental(file)]
    increments = [file for file in files if is_incremental(file)]
    # Two bases mean that a rewrite has just ended, and the newer holds all but the last incremental file.
    return [*bases[-1:], *(increments[-1:] if len(bases) > 1 else increments)]


def write_manifest(data_dir: Path, files: list[Path]) -> None:
    with (data_dir / FOLDER / MANIFEST).open("w", encoding="ascii") as manifest:
        for file in files:
            kind = "i" if is_incremental(file) else "b"
            manifest.write(f"file {file.name} seq {_number(file)} type {kind}\n")
        manifest.flush()
        os.fsync(manifest.fileno())


def copy_data(data_dir: Path, target: Path) -> None:
    # Not `copytree`, whose error hides that the disk is full.
    for file in (data_dir / SINGLE_FILE, *(data_dir / FOLDER).glob("*")):
        if file.is_file():
            copy = target / file.relative_to(data_dir)
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.copyfile(file, copy)


def is_incremental(file: Path) -> bool:
    return ".incr." in file.name


def _number(file: Path) -> int:
    name = _DATA_FILE.fullmatch(file.name)
    return int(name["number"] or 1) if name else 1
