"""Finds a sealed seat's journal, for `verify` and `replay`. It only reads, so the seat may be in use."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from duelhall_client.library.saved_seats import DamagedSeat, SeatFolder, read_ticket
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_client.library.ticket import Ticket
from duelhall_protocol.errors import DuelhallError, first_fault
from duelhall_protocol.invites import BadInvite, exact_code
from duelhall_protocol.records import BadRecord, Record, Unverifiable
from duelhall_protocol.seats import SEATS

_FIRST_ENTRY = b'["content",'


class SeatsJournal(NamedTuple):
    content: Content
    ticket: Ticket | None = None

    @property
    def players(self) -> list[str | None]:
        own, opponent = (self.ticket.name, self.ticket.progress.opponent) if self.ticket else (None, None)
        return [own if seat == self.content.seat else opponent for seat in SEATS]


def journal_named(home: Path, path: Path) -> SeatsJournal | None:
    """For a journal's own file, or the code of a room with a sealed seat in this home."""
    try:
        # Looking into a pipe would use up the start of the record in it.
        if not path.is_file():
            return None if path.exists() else _journal_of_room(home, str(path))
        with path.open("rb") as file:
            if path.suffix != ".sealed" and _FIRST_ENTRY not in file.read(len(_FIRST_ENTRY) + 2):
                return None
    except OSError:
        return None
    with suppress(DamagedSeat):
        return _read(path, read_ticket(path.with_suffix(".json")))
    return _read(path, None)


def _journal_of_room(home: Path, text: str) -> SeatsJournal | None:
    try:
        code = exact_code(text)
    except BadInvite:
        return None
    seats = [
        seat for seat in SeatFolder(home).list().seats if seat.ticket.room == code and seat.ticket.is_sealed
    ]
    if not seats:
        raise BadRecord("It is neither a file nor the room of a match that was played here.")
    return _read(seats[0].sealed_journal, seats[0].ticket)


def journal_of_seat(path: Path, fields: Any) -> SeatsJournal | None:
    """For an exported seat, or a seat file that has its journal beside it. None if `fields` is no seat."""
    if not isinstance(fields, dict) or "token" not in fields:
        return None
    try:
        ticket = read_ticket(path)
        if "sealed_journal" in fields:
            return SeatsJournal(Content.model_validate(fields["sealed_journal"]), ticket)
    except DamagedSeat as damage:
        raise BadRecord(f"The seat is damaged: {damage.fault}.") from None
    except ValidationError as error:
        match error.errors()[0]["loc"]:
            case ("posts", int(index), *_):
                raise BadRecord(f"Post {index + 1} is not a seat, a text and a signature.") from None
        raise BadRecord(f"The seat's journal is damaged: {first_fault(error)}.") from None
    if not ticket.is_sealed:
        raise Unverifiable(
            "It is a seat in a match that is not sealed, which has a record only once it is over."
        )
    return _read(path.with_suffix(".sealed"), ticket)


def _read(path: Path, ticket: Ticket | None) -> SeatsJournal:
    try:
        journal = SealedJournal.open(path)
    except DuelhallError as error:
        raise BadRecord(str(error)) from None
    if journal is None:
        raise Unverifiable("This sealed seat's journal is not here.")
    return SeatsJournal(journal.content, ticket)


def saved_journals(home: Path, record: Record) -> Iterator[Content]:
    """This home's journals of the record's match. A record names no room, so they are known by their keys."""
    hellos = [post[:2] for post in (record.posts or [])[: len(SEATS)]]
    for seat in SeatFolder(home).list().seats if hellos else ():
        if seat.ticket.game != record.game or (record.journal and record.journal.seat != seat.ticket.seat):
            continue
        # One that cannot be read may be of any match, and `verify` says when it has compared none.
        with suppress(BadRecord):
            content = _read(seat.sealed_journal, None).content
            if any(post.seat == content.seat and post[:2] in hellos for post in content.posts[: len(SEATS)]):
                yield content
