"""`duelhall replay` and `duelhall verify`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.library.files import read_json
from duelhall_client.library.garbage import collection_paused
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.records import BadRecord, Record, Unverifiable, parse_record
from duelhall_server import records


@contextmanager
def _opened(path: Path, *, if_unverifiable: str = "") -> Iterator[Record]:
    try:
        try:
            fields = read_json(path.expanduser())
        except ValueError as error:
            raise BadRecord(f"It cannot be read ({error}).") from None
        yield parse_record(fields)
    except Unverifiable as cause:
        raise Unverifiable(f"{path}: {if_unverifiable}{cause}") from None
    except BadRecord as fault:
        raise BadRecord(f"{path}: {fault}") from None


@collection_paused()
def verify(path: Path) -> None:
    with _opened(path, if_unverifiable="Not verified. ") as record:
        findings = records.verify(record)
    say("Verified.")
    for finding in findings:
        say(f"  {finding}")


def replay(cli: CliContext, path: Path, *, as_json: bool) -> None:
    with collection_paused(), _opened(path) as record:
        played = records.replay(record)
    last = len(played.steps) - 1
    if as_json:
        print(json.dumps(played.state(last, None)))
        return
    cursor = ReplayCursor(played.seated, played.state, last=last, moves=played.moves)
    cursor.viewer = record.witness.seat if record.witness else None
    front_end(cli).show_replay(cursor)
