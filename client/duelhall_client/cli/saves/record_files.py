"""The folder of records: what each is called, and saving one without losing what an earlier one proves."""

import itertools
import json
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from duelhall_client.library.files import private_folder, read_json, write_atomically
from duelhall_protocol.records import BadRecord, Record, parse_record
from duelhall_protocol.seats import SEATS, Seat

Fields: TypeAlias = dict[str, Any]

_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-.+-([0-9A-Z]{4}-[0-9A-Z]{4})-seat([01])\.json")


class RecordFile(NamedTuple):
    """What a record's name says. The record itself names no room."""

    path: Path
    day: str
    room: str
    seat: Seat


def records_folder(home: Path) -> Path:
    return home / "records"


def record_name(game: str | None, room: str, seat: Seat) -> str:
    """`save_record` puts the date in front."""
    return f"{game or 'match'}-{room}-seat{seat}.json"


def record_files(home: Path) -> list[RecordFile]:
    """The newest first. None of them is opened."""
    named = ((path, _NAME.fullmatch(path.name)) for path in records_folder(home).glob("*.json"))
    files = [RecordFile(path, name[1], name[2], SEATS[int(name[3])]) for path, name in named if name]
    # The second record of a room on one day has a number, which makes its name longer.
    return sorted(files, key=lambda file: (file.day, len(file.path.name), file.path), reverse=True)


def save_record(folder: Path, name: str, record: Fields) -> tuple[Path, Fields]:
    """Returns the file, and what it now holds. The server chooses a room's code, so a name can recur."""
    earlier = sorted(private_folder(folder).glob(f"*-{name}"))
    for path in earlier:
        if fullest := _fullest(path, record):
            return _write(path, fullest)
    names = (f"{date.today()}{f'-{number}' if number > 1 else ''}-{name}" for number in itertools.count(1))
    return _write(next(folder / each for each in names if folder / each not in earlier), record)


def _write(path: Path, record: Fields) -> tuple[Path, Fields]:
    with suppress(ValueError):
        if read_json(path) == record:
            return path, record
    write_atomically(path, _layout(record))
    return path, record


def _fullest(path: Path, record: Fields) -> Fields | None:
    """What the file should hold, or None if it has another account of a match and must be left as it is."""
    try:
        fields: Fields = read_json(path)
        saved = parse_record(fields)
    except (ValueError, BadRecord):
        return record
    try:
        new = parse_record(record)
    except BadRecord:
        return None
    if saved.posts is not None or new.posts is not None:
        return _fullest_sealed(saved, fields, new, record)
    if not (saved.witness and new.witness and saved.witness.pledges == new.witness.pledges):
        return None
    # Fuller notes, from before the journal was lost, may be the only proof of a fault.
    return fields if len(saved.witness.seen) > len(new.witness.seen) else record


def _fullest_sealed(saved: Record, fields: Fields, new: Record, record: Fields) -> Fields | None:
    if saved.posts is None or new.posts is None or (saved.game, saved.options) != (new.game, new.options):
        return None
    if new.posts[: len(saved.posts)] == saved.posts:
        has_fuller_mark = saved.journal and saved.journal.length > (new.journal.length if new.journal else -1)
        return record | {"journal": fields["journal"]} if has_fuller_mark else record
    return fields if saved.posts[: len(new.posts)] == new.posts and saved.outcome == new.outcome else None


def _layout(record: dict[str, object]) -> str:
    """JSON with each field, move and post on a line of its own, so that a person can read it."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=repr)

    def field(name: str, value: object) -> str:
        if name in ("moves", "posts") and isinstance(value, list) and value:
            return f'"{name}": [\n  ' + ",\n  ".join(map(compact, value)) + "]"
        return f"{compact(str(name))}: {compact(value)}"

    return "{" + ",\n ".join(field(name, value) for name, value in record.items()) + "}\n"
