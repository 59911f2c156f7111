"""Keeps the terminal's seat files up with the page, from the messages that the relay passes on.

So `duelhall status` is right, and `duelhall resume` finds a rematch that the page began, and can verify it.
It also finds a practice match that the page began from a position.
"""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.history import note_finished
from duelhall_client.cli.saves.sealed_seats import note_sealed_by_page
from duelhall_client.cli.saves.seats import seat_in_rematch
from duelhall_client.library import DuelhallError, Ticket, Witness
from duelhall_client.library.fair_deal import note_pledges
from duelhall_client.library.saved_seats import SavedSeat, SeatFolder
from duelhall_client.plain.terminal import say, warn
from duelhall_protocol.codecs import JSON
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import ErrorCode
from duelhall_protocol.frames import Error, Pledges, Seated, State, Terms, parse_frame
from duelhall_protocol.requests import Create

_TERMS = TypeAdapter(Terms)
_DEAL_WAITS = "The deal waits until your seat is saved."


class SeatFollower:
    """It holds the lock of the latest match's seat."""

    def __init__(self, cli: CliContext, seat: SavedSeat) -> None:
        self.seat = seat
        self._cli = cli
        self._practice: list[SeatFollower] = []
        self._final_pledges: Pledges | None = None
        self._unsaved_rematch: str | None = None
        self._has_held_a_reveal = False
        Witness(seat.journal).doubts("moved")

    @property
    def followers(self) -> list["SeatFollower"]:
        """This one, and one for each practice match that the page has begun."""
        return [self, *self._practice]

    def follower_of(self, token: object) -> "SeatFollower | None":
        return next((each for each in self.followers if each.seat.ticket.token == token), None)

    def follow_practice(self, request: Create, seated: Seated) -> "SeatFollower | None":
        """Save the seat that the page has taken. Its pledge is the page's, and is never revealed."""
        own = self.seat.ticket
        try:
            ticket = Ticket.to_create(
                own.server, seated["game"], name=request.name, options=seated["options"], rival=request.rival
            ).changed(
                token=request.token,
                room=seated["room"],
                seat=seated["seat"],
                is_pledged_elsewhere=True,
                ca_file=own.ca_file,
                hosting=own.hosting,
                local=own.local,
            )
            self._practice.append(SeatFollower(self._cli, SeatFolder(self._cli.home).add(ticket)))
        except DuelhallError as error:
            warn(f"{error}\nThe practice match is kept only in the browser.")
            return None
        say(f"The practice match is in room {ticket.room}.")
        return self._practice[-1]

    def note_state(self, seated: Seated, state: State) -> None:
        ticket = self.seat.ticket
        if seated["room"] != ticket.room or seated["seat"] is None:
            return
        if all(state["players"]):
            self._final_pledges = self._final_pledges or state["pledges"]
        # This fails for pledges that have changed, which the page reports, and for one that the page made.
        with suppress(DuelhallError):
            ticket = note_pledges(ticket, seated["seat"], state)
        posts = state["seal"]["posts"] if "seal" in state else ()
        if ticket.mode is None and any(seat == seated["seat"] for seat, _, _ in posts):
            note_sealed_by_page(self.seat)
            # In a rematch the page has pledged entropy of its own, which a sealed match never reveals.
            is_pledged_elsewhere = ticket.is_pledged_elsewhere or ticket.pledges is None
            ticket = ticket.changed(
                sealed=ticket.sealed or "prefer", mode="trusting", is_pledged_elsewhere=is_pledged_elsewhere
            )
        progress = ticket.progress.after(state, seated["seat"], title=seated["title"])
        self._save(ticket.changed(progress=progress).with_rematch_of(state))
        note_finished(self._cli.home, self.seat.ticket)
        if state["rematch"] and state["rematch"] != self._unsaved_rematch:
            self._follow_rematch(state["rematch"])

    def note_terms(self, seated: Seated, terms: Terms) -> None:
        """A sealed seat follows a rematch on other terms only if it knows that its player offered them."""
        ticket = self.seat.ticket
        if seated["room"] == ticket.room and terms not in ticket.terms_offered:
            self._save(ticket.changed(terms_offered=[*ticket.terms_offered, terms]))

    def note_reveal(self, seated: Seated, entropy: str) -> None:
        """The page makes its own entropy for a rematch, and this is the first sight of it."""
        ticket, pledges = self.seat.ticket, self._final_pledges
        if seated["room"] != ticket.room or ticket.pledges_are_final or ticket.seat is None:
            return
        if pledges and pledges["seats"][ticket.seat] == pledge_of(entropy):
            self._save(
                ticket.changed(
                    entropy=entropy, pledges=pledges, pledges_are_final=True, is_pledged_elsewhere=False
                )
            )

    def note_fallback(self, seated: Seated) -> None:
        """The page reveals only once its player has agreed to an ordinary match."""
        ticket = self.seat.ticket
        if seated["room"] == ticket.room and ticket.sealed == "prefer" and ticket.mode is None:
            self._save(ticket.changed(mode="ordinary"))

    def may_reveal(self, entropy: str) -> bool:
        """With the pledges unsaved, a later run could be made to reveal for other ones."""
        ticket = self.seat.ticket
        if ticket.pledges_are_final or entropy != ticket.entropy:
            return True
        if not self._has_held_a_reveal:
            self._has_held_a_reveal = True
            warn(f"{_DEAL_WAITS} Check that {self.seat.path} can be written.")
        return False

    def _follow_rematch(self, code: str) -> None:
        try:
            rematch = seat_in_rematch(self._cli, self.seat, code)
        except DuelhallError as error:
            self._unsaved_rematch = code
            warn(str(error))
            return
        self.seat.release()
        self.seat, self._final_pledges = rematch, None
        Witness(rematch.journal).doubts("moved")
        if rematch.ticket.sealed == "require":
            # The player has agreed to it in the page, which will play it.
            self._save(rematch.ticket.changed(may_trust=True))
        say(f"The rematch is in room {code}.")

    def _save(self, ticket: Ticket) -> None:
        # A full disk does not stop a match: the ticket that was saved before still leads to the seat.
        if ticket != self.seat.ticket:
            with suppress(DuelhallError):
                self.seat.save(ticket)


class SocketFollower:
    """Picks out what concerns the saved seat on one socket. Another tab may watch, or take the other seat."""

    def __init__(self, follower: SeatFollower | None) -> None:
        self._first = follower
        self._follower = follower
        self._entering: dict[str, Any] = {}
        self._seated: Seated | None = None

    def note_request(self, message: str | bytes) -> Error | None:
        """Returns the answer to a request that must not be passed on yet. The page sends it again."""
        if self._follower is None:
            return None
        # A request that cannot be read is for the server to refuse.
        with suppress(DuelhallError, ValueError):
            request = JSON.decode(message)
            if request.get("type") in ("join", "create", "watch"):
                self._entering = request
            elif request.get("type") == "offer" and "game" in request and self._seated:
                self._follower.note_terms(self._seated, _TERMS.validate_python(request))
            elif request.get("type") == "reveal":
                entropy = str(request.get("entropy"))
                if self._seated:
                    self._follower.note_reveal(self._seated, entropy)
                if not self._follower.may_reveal(entropy):
                    code, ref = ErrorCode.UNAVAILABLE, request.get("ref")
                    return {"type": "error", "code": code, "message": _DEAL_WAITS, "ref": ref}
                if self._seated:
                    self._follower.note_fallback(self._seated)
        return None

    def note_frame(self, message: str | bytes) -> None:
        if self._follower is None:
            return
        with suppress(DuelhallError, ValidationError):
            frame = parse_frame(JSON.decode(message))
            if frame and frame["type"] == "seated":
                self._note_seated(frame)
            elif frame and frame["type"] == "state" and self._seated:
                self._follower.note_state(self._seated, frame)

    def _note_seated(self, seated: Seated) -> None:
        assert self._first
        request, self._seated = self._entering, None
        follower = self._first.follower_of(request.get("token"))
        if follower is None and request.get("type") == "create" and request.get("start"):
            follower = self._first.follow_practice(Create.model_validate(request), seated)
        self._follower, self._seated = follower or self._first, seated if follower else None
