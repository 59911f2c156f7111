"""The history: a small file for each seat in a finished match, which outlasts the seat and the record.

Listing it opens no record. A match that has no such file yet, as one from an earlier release, is given one
from its seat file or its record.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from duelhall_client.cli.saves.record_files import RecordFile, record_files
from duelhall_client.library import DuelhallError, Ticket, Witness
from duelhall_client.library.files import (
    NewerFormat,
    private_folder,
    read_json,
    read_stored,
    write_atomically,
)
from duelhall_client.library.garbage import collection_paused
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.sealed.journal import SealedJournal
from duelhall_client.presentation.history import HISTORY_FORMAT, FinishedMatch
from duelhall_protocol.errors import first_fault
from duelhall_protocol.frames import Outcome, Peeked
from duelhall_protocol.records import BadRecord, parse_record
from duelhall_protocol.seats import SEATS, Seat


@dataclass
class History:
    matches: list[FinishedMatch] = field(default_factory=list)
    """The newest first. Aborted ones are here too, and so is each seat of a match that has both here."""
    problems: list[str] = field(default_factory=list)
    """One for each file that cannot be read, unless another file tells of its match."""


def note_finished(home: Path, ticket: Ticket) -> None:
    """Add the ticket's match, if it is over. A full disk stops nothing, since a later listing tries again."""
    if outcome := ticket.progress.outcome:
        _note(home, _from_ticket(ticket, outcome, datetime.now(UTC)))


def note_ending(home: Path, ticket: Ticket, peeked: Peeked) -> None:
    """Add a match that ended while its player was away, if that is what a peek with their token shows.

    The seat file is left as it is, so the match stays among the saved ones until its player has seen the end.
    """
    seat, outcome = peeked["seat"], peeked["outcome"]
    if seat is None or outcome is None or not all(peeked["players"]) or peeked["room"] != ticket.room:
        return
    # What the seat saw for itself is worth more than the server's word.
    if ticket.progress.outcome or _path(home, peeked["room"], seat).exists():
        return
    # A listing will make the file from an earlier release's record, which also has the day.
    if any((file.room, file.seat) == (ticket.room, seat) for file in record_files(home)):
        return
    match = FinishedMatch(
        room=peeked["room"],
        seat=seat,
        game=peeked["game"],
        title=peeked["title"],
        players=[player["name"] if player else None for player in peeked["players"]],
        outcome=outcome,
        ended_at=datetime.now(UTC),
        is_practice=peeked.get("is_practice", False) and not ticket.is_sealed,
        local=ticket.local,
        server=None if ticket.local else ticket.server,
    )
    _write(home, match)


def delete_seat(home: Path, seat: SavedSeat) -> None:
    """Delete a seat, whose file may be all that tells of its match so far."""
    if seat.ticket.progress.status == "over":
        read_history(home, [seat])
    seat.delete()


@collection_paused()
def read_history(home: Path, seats: Sequence[SavedSeat]) -> History:
    known: dict[Path, FinishedMatch] = {}
    faults: dict[Path, str] = {}
    for path in sorted((home / "history").glob("[!.]*.json")):
        try:
            match = _read(path)
            known[_path(home, match.room, match.seat)] = match
        except ValueError as fault:
            faults[path] = f"{path} cannot be read ({fault}), so its match is not in the history."
    for match in _from_other_files(home, seats, known, faults):
        path = _path(home, match.room, match.seat)
        known[path] = match
        # A file that cannot be read may be a newer release's, and is left as it is.
        if not path.exists():
            _write(home, match)
    return History(
        sorted(known.values(), key=lambda match: match.ended_at, reverse=True),
        [fault for path, fault in faults.items() if path not in known],
    )


def _from_other_files(
    home: Path, seats: Sequence[SavedSeat], known: dict[Path, FinishedMatch], faults: dict[Path, str]
) -> Iterator[FinishedMatch]:
    """The matches that are not `known`, which grows meanwhile. A damaged record is added to `faults`."""
    over = {
        _path(home, ticket.room, ticket.seat): seat
        for seat in seats
        if (ticket := seat.ticket).progress.status == "over" and ticket.room and ticket.seat is not None
    }
    for file in record_files(home):
        if (path := _path(home, file.room, file.seat)) not in known:
            try:
                match = _from_record(file, over[path].ticket if path in over else None)
            except (ValueError, OSError, BadRecord) as fault:
                cause = str(fault).rstrip(".")
                faults[path] = f"{file.path} cannot be read ({cause}), so its match is not in the history."
                continue
            if match:
                yield match
    for path, seat in over.items():
        if path not in known and (outcome := seat.ticket.progress.outcome or _last_outcome_seen(seat)):
            with suppress(OSError):
                yield _from_ticket(seat.ticket, outcome, _last_written(seat.path))


def _last_outcome_seen(seat: SavedSeat) -> Outcome | None:
    """An earlier release's seat file has no outcome. A journal has, unless a sealed match timed out."""
    if seat.ticket.is_sealed:
        return None if seat.ticket.progress.ending == "timeout" else _outcome_of_posts(seat)
    seen = Witness(seat.journal).notes["seen"] if seat.ticket.pledges_are_final else []
    outcome: Outcome | None = seen[-1]["outcome"] if seen else None
    return outcome


def _outcome_of_posts(seat: SavedSeat) -> Outcome | None:
    from duelhall_server.records import record_of_posts

    with suppress(DuelhallError):
        if journal := SealedJournal.open(seat.sealed_journal):
            own = journal.content
            return record_of_posts(own.game, own.rules, own.options, [None, None], own.posts).outcome
    return None


def _from_ticket(ticket: Ticket, outcome: Outcome, ended_at: datetime) -> FinishedMatch:
    assert ticket.room
    assert ticket.seat is not None
    progress = ticket.progress
    return FinishedMatch(
        room=ticket.room,
        seat=ticket.seat,
        game=ticket.game or "",
        title=progress.title or _title_of(ticket.game or ""),
        players=[ticket.name if seat == ticket.seat else progress.opponent for seat in SEATS],
        outcome=outcome,
        ended_at=ended_at,
        is_practice=progress.is_practice,
        local=ticket.local,
        server=None if ticket.local else ticket.server,
    )


def _from_record(file: RecordFile, ticket: Ticket | None) -> FinishedMatch | None:
    """None for a match that was stopped before its end, and for a room that nobody joined."""
    record = parse_record(read_json(file.path))
    if record.outcome is None or not all(record.players):
        return None
    # A copy of the home folder may have new times on its files, but the day is in the name.
    ended_at = _last_written(file.path)
    if ended_at.astimezone().date().isoformat() != file.day:
        ended_at = datetime.fromisoformat(f"{file.day}T12:00").astimezone()
    return FinishedMatch(
        room=file.room,
        seat=file.seat,
        game=record.game,
        title=(ticket and ticket.progress.title) or _title_of(record.game),
        players=record.players,
        outcome=record.outcome,
        ended_at=ended_at,
        is_practice=record.is_practice,
        local=ticket.local if ticket else None,
        server=ticket.server if ticket and not ticket.local else None,
    )


def _title_of(game: str) -> str:
    from duelhall_server.games.registry import installed_games

    return found.title if (found := installed_games().get(game)) else game


def _last_written(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _path(home: Path, room: str, seat: Seat) -> Path:
    return home / "history" / f"{room}-seat{seat}.json"


def _read(path: Path) -> FinishedMatch:
    try:
        return FinishedMatch.model_validate(read_stored(path, HISTORY_FORMAT))
    except ValidationError as error:
        raise ValueError(first_fault(error)) from None


def _note(home: Path, match: FinishedMatch) -> None:
    try:
        earlier = _read(_path(home, match.room, match.seat))
    except NewerFormat:
        return
    except ValueError:
        _write(home, match)
        return
    # A match that is opened again keeps its place in the list.
    match = match.model_copy(update={"ended_at": earlier.ended_at})
    if match != earlier:
        _write(home, match)


def _write(home: Path, match: FinishedMatch) -> None:
    path = _path(home, match.room, match.seat)
    with suppress(DuelhallError):
        private_folder(path.parent)
        write_atomically(path, match.model_dump_json(indent=2) + "\n")
