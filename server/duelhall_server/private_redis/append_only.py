"""Repairs what a power cut leaves at the end of Redis's append-only file, and nothing more.

Redis syncs each write before it answers. So a write that is not whole was never confirmed to anyone, and
cutting it off loses nothing that a player saw. Such a torn tail is part of a write, zeros where the file grew
before its data reached the disk, or a mix. Redis by itself cuts off only the first kind, and refuses to start
on zeros.
"""

import mmap
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from duelhall_server.private_redis import copies
from duelhall_server.private_redis.commands import EXEC, Content, Reading, has_write_after, read_writes
from duelhall_server.private_redis.manifest import DamagedData, data_files

_TAIL_BYTES = 2**20
_TORN_COPIES_KEPT = 5
_SNAPSHOT_SIGNATURES = (b"REDIS", b"VALKEY")
_SELECT = b"*2\r\n$6\r\nSELECT\r\n"


@dataclass(frozen=True)
class Repair:
    file: Path
    bytes_cut: int
    copy: Path
    """The whole file as it was."""

    def __str__(self) -> str:
        return (
            f"The saved matches were repaired: {self.bytes_cut:,} bytes of an unfinished write, as a power "
            f"cut leaves, were cut off. A copy of the file as it was is {self.copy}"
        )


def repair_torn_tail(data_dir: Path) -> Repair | None:
    """Cut a torn tail off the data in Redis's `dir`, keeping a copy. Redis must not be running.

    Raises DamagedData for any other damage that it sees. It reads only the last megabyte or so, since Redis
    refuses earlier damage as it loads, given `aof-load-truncated no`.
    """
    files = data_files(data_dir)
    if not files or files[-1].suffix == ".rdb" or (end := _torn_tail_start(files[-1])) is None:
        return None
    file = files[-1]
    repair = Repair(file, file.stat().st_size - end, _keep_copy(file, data_dir))
    cut(file, end)
    return repair


def check_whole(file: Path) -> None:
    """Read all of a file's commands, and raise DamagedData unless it ends with a whole write."""
    with _mapped(file) as content:
        end = read_writes(content, _commands_start(content)).writes_end
        if end < len(content):
            raise _unreadable(file, content, end)


def writes_before(file: Path, command: bytes) -> int | None:
    """Where the writes end that come before the first command of this name, if there is one."""
    with _mapped(file) as content:
        start = _commands_start(content)
        found = content.find(b"$%d\r\n%s\r\n" % (len(command), command), start)
        return read_writes(content[:found], start).writes_end if found >= 0 else None


def cut(file: Path, size: int) -> None:
    with file.open("r+b") as opened:
        opened.truncate(size)
        os.fsync(opened.fileno())


def _torn_tail_start(file: Path) -> int | None:
    with _mapped(file) as content:
        recent_exec = content.rfind(EXEC, 0, max(0, len(content) - _TAIL_BYTES))
        # A stored value may hold the bytes of an EXEC, so only a reading from the start proves damage.
        for start in (recent_exec, None) if recent_exec >= 0 else (None,):
            reading = read_writes(content, _commands_start(content) if start is None else start)
            if reading.writes_end == len(content):
                return None
            if _is_torn(content, reading):
                return reading.writes_end
        raise _unreadable(file, content, reading.writes_end)


def _unreadable(file: Path, content: Content, end: int) -> DamagedData:
    return DamagedData(file, f"cannot be read after byte {end:,} of {len(content):,}", sound_bytes=end)


def _is_torn(content: Content, reading: Reading) -> bool:
    wrong = content[reading.first_wrong_byte : reading.first_wrong_byte + 1]
    return wrong in (b"", b"\0") and not has_write_after(content, reading.commands_end)


def _commands_start(content: Content) -> int:
    if not content[:6].startswith(_SNAPSHOT_SIGNATURES):
        return 0
    # Redis 6 appends to the file that holds its snapshot, and begins with a SELECT.
    select = content.find(_SELECT, 0)
    return select if select >= 0 else len(content)


@contextmanager
def _mapped(file: Path) -> Iterator[Content]:
    if not file.stat().st_size:
        yield b""
        return
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
        yield content


def _keep_copy(file: Path, data_dir: Path) -> Path:
    older = copies.newest_first(data_dir, "torn")
    with copies.new_folder(data_dir, "torn") as folder:
        copy = shutil.copyfile(file, folder / file.name)
    for surplus in older[_TORN_COPIES_KEPT - 1 :]:
        shutil.rmtree(surplus, ignore_errors=True)
    return copy
