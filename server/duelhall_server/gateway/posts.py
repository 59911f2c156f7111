"""Carries out a `post`, whose proof may take as long to check as a hundred ordinary moves do."""

import asyncio
from collections.abc import Callable

from duelhall_protocol.requests import AddPost
from duelhall_protocol.seats import Seat
from duelhall_server.rooms.abort import check_abort
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.sealing import add_post, author_of


class NeedsProof(Exception):
    """A room command cannot wait, so it hands the slow check back, and is run again once that has passed."""

    def __init__(self, check: Callable[[], object], head: bytes) -> None:
        self.check = check
        self.head = head


class PostCommand:
    """The room command for one request."""

    def __init__(self, request: AddPost, *, seconds_until_abort: float | None) -> None:
        self._request = request
        self._seconds_until_abort = seconds_until_abort
        self._proven_after: bytes | None = None

    def __call__(self, room: Room, seat: Seat) -> Change | None:
        referee, request = room.referee, self._request

        def prove(check: Callable[[], object]) -> None:
            assert referee
            # The head stands for the whole transcript, and so for all that the check was given.
            if referee.ledger.head != self._proven_after:
                raise NeedsProof(check, referee.ledger.head)

        change = add_post(room, seat, request, prove)
        # An abort that the opponent sends again after a failover has the consent of both.
        if change and referee and request.text == "abort" and author_of(referee, seat, request) == seat:
            check_abort(room, seat, seconds_to_wait=self._seconds_until_abort)
        return change

    async def prove(self, needed: NeedsProof) -> None:
        """libsodium releases the interpreter's lock, so other rooms go on meanwhile."""
        await asyncio.to_thread(needed.check)
        self._proven_after = needed.head
