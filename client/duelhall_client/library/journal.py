"""A file that only grows, and that shows on reading where a part of it has been lost.

An entry is a line of JSON, `[kind, value]`, followed by a line `["sum", [number, CRC-32]]`. Release 0.1
wrote no sums, and skips those lines.
"""

import json
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from duelhall_client.library.files import cannot_write, owner_only

_SUM = "sum"
_JOINED_SUM = re.compile(rb'.\["sum",\[\d+,\d+\]\]$')


class Entry(NamedTuple):
    kind: str
    value: Any
    has_sum: bool


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._next_number = 0

    def read(self) -> Iterator[Entry | None]:
        """The entries in order, with None where some are missing or damaged. Read before appending.

        A lost end leaves no trace, since a crash in the middle of a write looks just the same.
        """
        held: Entry | None = None
        checksum = 0
        try:
            for line in self._lines():
                match _parse(line):
                    case ["sum", [int(number), int(expected)]]:
                        is_whole = held is not None and checksum == expected
                        if not is_whole or number != self._next_number:
                            yield None
                        if held and is_whole:
                            yield held._replace(has_sum=True)
                        held, self._next_number = None, number + 1
                    case [str(kind), value]:
                        if held:
                            yield held
                        held, checksum = Entry(kind, value, has_sum=False), zlib.crc32(line)
                    # A crash can cut a sum short, but only damage can join one to the line before it.
                    case None if _JOINED_SUM.search(line):
                        yield None
        except OSError:
            yield None
        if held:
            yield held

    def _lines(self) -> Iterator[bytes]:
        if not self.path.is_file():
            return
        with self.path.open("rb") as file:
            for line in file:
                # A power cut can leave zero bytes in place of the last writes.
                yield from filter(None, line.strip().split(b"\0"))

    def append(self, kind: str, value: object, *, sync: bool, must_exist: bool = False) -> None:
        """Raises `DuelhallError` if it cannot be written. Its number is used up, so the loss shows later."""
        line = _dump([kind, value])
        proof = _dump([_SUM, [self._next_number, zlib.crc32(line)]])
        self._next_number += 1
        try:
            with open(self.path, "ab", opener=_existing if must_exist else owner_only) as file:
                # The newline comes first, so that half a line from a crash cannot spoil this one.
                file.write(b"\n" + line + b"\n" + proof)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def sync(self) -> None:
        try:
            with open(self.path, "ab", opener=_existing) as file:
                os.fsync(file.fileno())
        except OSError as error:
            raise cannot_write(self.path, error) from None


def _existing(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)


def _dump(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=repr).encode()


def _parse(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
