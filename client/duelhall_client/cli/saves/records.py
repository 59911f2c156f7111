"""Opens a record for a replay, a review or a check."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duelhall_client.cli.saves.sealed_journals import (
    SeatsJournal,
    journal_named,
    journal_of_seat,
    saved_journals,
)
from duelhall_client.cli.saves.study import RecordStudy
from duelhall_client.library.files import read_json
from duelhall_client.library.garbage import collection_paused
from duelhall_client.library.sealed.journal import Content
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.records import BadRecord, Record, Unverifiable, parse_record
from duelhall_server import records


@contextmanager
def opened_record(
    home: Path, path: Path, *, if_unverifiable: str = ""
) -> Iterator[tuple[Record, Content | None]]:
    """The record, and the journal that it was made from if `path` led to one."""
    try:
        source = _read(home, path.expanduser())
        if isinstance(source, Record):
            yield source, None
        else:
            own = source.content
            yield records.record_of_posts(own.game, own.rules, own.options, source.players, own.posts), own
    except Unverifiable as cause:
        raise Unverifiable(f"{path}: {if_unverifiable}{cause}") from None
    except BadRecord as fault:
        raise BadRecord(f"{path}: {fault}") from None


def _read(home: Path, path: Path) -> Record | SeatsJournal:
    if journal := journal_named(home, path):
        return journal
    try:
        fields = read_json(path)
    except ValueError as error:
        raise BadRecord(f"It cannot be read ({error}).") from None
    return journal_of_seat(path, fields) or parse_record(fields)


def cursor_of_file(home: Path, path: Path) -> ReplayCursor:
    with collection_paused(), opened_record(home, path) as (record, source):
        return cursor_of(home, record, source)


def cursor_of(home: Path, record: Record, source: Content | None = None) -> ReplayCursor:
    """At the deal, as whoever saved the record saw it."""
    journals = [source] if source else list(saved_journals(home, record))
    secrets = {each.seat: bytes.fromhex(each.secret) for each in journals}
    played = records.replay(record, secrets)
    counts = [step.room.takebacks.count for step in played.steps]
    own = record.witness or record.journal or source
    return ReplayCursor(
        played.seated,
        played.state,
        last=len(played.steps) - 1,
        moves=played.moves,
        viewer=own.seat if own else None,
        shown_as=played.shown_as,
        takebacks=[step for step in range(1, len(counts)) if counts[step] > counts[step - 1]],
        study=RecordStudy(played, secrets),
    )
