"""Tickets on disk, one file each."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from duelhall_client.library.files import cannot_write, private_folder, read_stored, write_atomically
from duelhall_client.library.ticket import TICKET_FORMAT, Ticket
from duelhall_protocol.errors import DuelhallError, first_fault


class DamagedSeat(DuelhallError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            f"The seat file {path} cannot be read ({fault}).\n"
            "It has been left as it is. Restore it from a backup, or delete it to give that seat up."
        )
        self.fault = fault


class SavedSeat:
    """A running client holds its seat's lock, so that a second terminal takes the other seat."""

    def __init__(self, path: Path, ticket: Ticket) -> None:
        self.path = path
        self.ticket = ticket
        self.journal = path.with_suffix(".journal")
        self.sealed_journal = path.with_suffix(".sealed")
        # A file of its own, since saving replaces the seat file and a lock would stay with the old one.
        self._lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)

    @property
    def saved_at(self) -> float:
        """When its file was last written, as `time.time` counts. Opening the match writes it."""
        return _last_saved(self.path)

    def take(self) -> bool:
        """Lock the seat for this process. False if it is open in another."""
        try:
            # Long enough to outlast another process that is only looking.
            self._lock.acquire(timeout=0.2)
        except Timeout:
            return False
        except OSError as error:
            raise cannot_write(self.path.with_suffix(".lock"), error) from None
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def is_open_elsewhere(self) -> bool:
        if self._lock.is_locked:
            return False
        is_free = self.take()
        self.release()
        return not is_free

    def save(self, ticket: Ticket) -> None:
        write_atomically(self.path, ticket.model_dump_json(indent=2) + "\n")
        self.ticket = ticket

    def delete(self) -> None:
        self.release()
        for path in self.path.parent.glob(f"{self.path.stem}.*"):
            path.unlink(missing_ok=True)


@dataclass
class Listing:
    seats: list[SavedSeat] = field(default_factory=list)
    """The most recently played first."""
    damaged: list[DamagedSeat] = field(default_factory=list)


class SeatFolder:
    def __init__(self, home: Path) -> None:
        self._folder = home / "seats"

    def add(self, ticket: Ticket) -> SavedSeat:
        """Save a new ticket and take its lock. Do this before its token is sent anywhere."""
        seat = SavedSeat(private_folder(self._folder) / f"{secrets.token_hex(6)}.json", ticket)
        seat.take()
        try:
            seat.save(ticket)
        except DuelhallError:
            seat.delete()
            raise
        return seat

    def list(self) -> Listing:
        listing = Listing()
        for path in sorted(self._folder.glob("[!.]*.json"), key=_last_saved, reverse=True):
            try:
                listing.seats.append(SavedSeat(path, read_ticket(path)))
            except DamagedSeat as damage:
                if path.exists():
                    listing.damaged.append(damage)
        return listing


def _last_saved(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def read_ticket(path: Path) -> Ticket:
    try:
        return Ticket.model_validate(read_stored(path, TICKET_FORMAT))
    except ValidationError as error:
        raise DamagedSeat(path, first_fault(error)) from None
    except ValueError as error:
        raise DamagedSeat(path, str(error)) from None
