"""`duelhall doctor --repair`: keeps what comes before the damage, and gives up the rest.

Writes after the damage are given up even if they can be read, since each builds on those before it.
"""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from duelhall_protocol.errors import DuelhallError
from duelhall_server.private_redis import copies
from duelhall_server.private_redis.append_only import Repair, cut, repair_torn_tail
from duelhall_server.private_redis.disk import explaining_failures
from duelhall_server.private_redis.folder import RedisFolder
from duelhall_server.private_redis.manifest import (
    FIRST_BASE,
    FOLDER,
    MANIFEST,
    DamagedData,
    copy_data,
    files_in_folder,
    is_incremental,
    listed_files,
    write_manifest,
)
from duelhall_server.private_redis.trial import NoProgram, open_on_trial

_ROOM_KEY = re.compile(rb":\{(\w{4}-\w{4})\}:(?:room|log)\r\n")


@dataclass
class Salvage:
    copy: Path
    bytes_lost: int = 0
    rooms: set[str] = field(default_factory=set)
    """Those that the lost bytes name."""
    has_lost_a_file: bool = False
    has_lost_all: bool = False

    def __str__(self) -> str:
        if self.has_lost_all:
            loss = "No saved match could be kept. New ones can be played."
        elif self.bytes_lost or self.has_lost_a_file:
            amount = (
                "A missing file's writes" if self.has_lost_a_file else f"The last {self.bytes_lost:,} bytes"
            )
            loss = f"{amount} are lost. A match that was played in that time has gone back, or is gone."
            if self.rooms:
                loss += f" These are among them: {', '.join(sorted(self.rooms))}."
        else:
            loss = "Nothing is lost."
        return f"{loss} A copy of the files as they were is in {self.copy}"


def salvage(path: Path) -> Salvage | Repair | None:
    """None if there is no damage."""
    folder = RedisFolder(path)
    if not folder.path.exists():
        return None
    with explaining_failures(folder.path), folder.control():
        if not (damage := _find_damage(folder.path)):
            return None if folder.is_running() else repair_torn_tail(folder.path)
        if folder.is_running():
            raise DuelhallError(
                "The private Redis is running. Close every match and run `duelhall stop` first."
            )
        with copies.new_folder(folder.path, "damaged") as copy:
            copy_data(folder.path, copy)
        result = Salvage(copy)
        while damage:
            if damage.file.name == MANIFEST:
                _rebuild_manifest(folder.path, result)
            else:
                _cut_at(damage, folder.path, result)
            damage = _find_damage(folder.path)
        return result


def _find_damage(folder: Path) -> DamagedData | None:
    try:
        with open_on_trial(folder):
            return None
    except DamagedData as damage:
        return damage
    except NoProgram:
        return None


def _rebuild_manifest(folder: Path, result: Salvage) -> None:
    files = files_in_folder(folder)
    # Only the first incremental file can be loaded without a base, since the base before it is empty.
    if files and is_incremental(files[0]) and not files[0].name.endswith(".1.incr.aof"):
        result.has_lost_all, files = True, []
    _keep_only(folder, files)


def _cut_at(damage: DamagedData, folder: Path, result: Salvage) -> None:
    file = damage.file
    files = listed_files(folder) if file.parent.name == FOLDER else [file]
    earlier, later = files[: files.index(file)], files[files.index(file) + 1 :]
    if file.name == FIRST_BASE:
        # Redis writes this one as it first starts, so it holds no match.
        _keep_only(folder, later)
        return
    for each, start in ((file, damage.sound_bytes), *((each, 0) for each in later)):
        lost = each.read_bytes()[start:] if each.exists() else b""
        result.has_lost_a_file |= not each.exists()
        result.bytes_lost += len(lost)
        result.rooms |= {code.decode() for code in _ROOM_KEY.findall(lost)}
    kept = [*earlier, file] if damage.sound_bytes else earlier
    result.has_lost_all |= all(each.name == FIRST_BASE for each in kept)
    if file.parent.name == FOLDER:
        _keep_only(folder, kept)
    elif not kept:
        file.unlink()
    if damage.sound_bytes:
        cut(file, damage.sound_bytes)


def _keep_only(folder: Path, files: list[Path]) -> None:
    if not files:
        shutil.rmtree(folder / FOLDER)
        return
    write_manifest(folder, files)
    for other in set(files_in_folder(folder)) - set(files):
        other.unlink()
