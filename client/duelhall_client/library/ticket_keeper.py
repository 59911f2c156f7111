"""A session's ticket, and which of its changes must reach the disk before the seat goes on."""

from collections.abc import Callable

from duelhall_client.library.ticket import Mode, Ticket
from duelhall_protocol.errors import DuelhallError


class TicketKeeper:
    def __init__(self, ticket: Ticket, save: Callable[[Ticket], None] | None) -> None:
        self.ticket = ticket
        self._save = save
        self._is_saved = True

    def update(self, ticket: Ticket, *, always: bool = False) -> None:
        """A full disk does not stop a match: the ticket that was saved before still leads to the seat."""
        if self._save and (always or ticket != self.ticket or not self._is_saved):
            try:
                self._save(ticket)
                self._is_saved = True
            except DuelhallError:
                self._is_saved = False
        self.ticket = ticket

    def insist_on_saving(self) -> None:
        if self._save and not self._is_saved:
            try:
                self._save(self.ticket)
            except DuelhallError as error:
                raise DuelhallError(
                    f"{error}\nThe deal waits until your seat is saved. Then resume the match."
                ) from None
            self._is_saved = True

    def save_mode(self, mode: Mode) -> None:
        """Unlike the rest of the ticket, it must be on disk before the seat goes on."""
        ticket = self.ticket.changed(mode=mode, sealed=self.ticket.sealed or "prefer")
        if self._save:
            self._save(ticket)
        self.ticket = ticket
