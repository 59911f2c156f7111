"""Holds a seat across connections: enters the room, checks and saves what comes, and sends what is owed."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

from duelhall_client.library.connection import Connection, refusal_of
from duelhall_client.library.fair_deal import check_rematch_is_own, note_pledges
from duelhall_client.library.last_position import LastPosition, count_shared
from duelhall_client.library.room_client import RoomClient
from duelhall_client.library.sealed.gate import Gate
from duelhall_client.library.sealed.poster import Poster
from duelhall_client.library.sealed.sealing import Sealing
from duelhall_client.library.terms import ChooseOptions, terms_of
from duelhall_client.library.ticket import Ticket
from duelhall_client.library.ticket_keeper import TicketKeeper
from duelhall_client.library.witness import Witness
from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal
from duelhall_protocol.frames import Error, Event, Frame, Prompt, Seated, State, Terms
from duelhall_protocol.records import Since
from duelhall_protocol.seats import Seat

# A server that never takes a sealed seat's post must not keep its player from the screen, and from resigning.
_OPENING_SECONDS = 5
NOT_CONNECTED = "The host is unreachable, so this is only the last position that you saw."


class SeatClient(RoomClient):
    """All that a seat does unasked. `Session` adds what its player asks for."""

    seat: Seat

    def __init__(
        self,
        ticket: Ticket,
        *,
        save: Callable[[Ticket], None] | None = None,
        witness: Witness | None = None,
        on_turn: Callable[[Self], None] | None = None,
        before_retry: Callable[[], Awaitable[None]] | None = None,
        socket: Path | None = None,
        sealing: Sealing | None = None,
        on_state: Callable[[Self], None] | None = None,
        last_position: Callable[[], LastPosition | None] | None = None,
        choose_options: ChooseOptions | None = None,
    ) -> None:
        """Every keyword is optional.

        `save` is called with the ticket whenever it changes, and must have stored it when it returns.
        `witness` notes what is shown and sent, for `record`. One with a journal keeps that across runs.
        `on_turn` is called with the session whenever this seat has a prompt after having had none.
        `on_state` is called with the session after each state that the server sends.
        `last_position` is called if the first connection fails. What it returns is shown, and the session
        goes on trying. Until it succeeds, chat waits and every other request is refused.
        `before_retry` is awaited before each attempt to reconnect.
        `socket` is a Unix socket to use in place of the ticket's address.
        `sealing` is for a ticket that asks for a sealed match.
        `choose_options` is given the server's `about` before a room is created, and returns its options.
        """
        super().__init__(ticket.address, ca_file=ticket.ca_file, socket=socket, before_retry=before_retry)
        self.last_position: LastPosition | None = None
        """Set only while it is shown, in place of a server that has not been reached yet."""
        self.unreachable: DuelhallError | None = None
        """Why the last attempt to connect failed, while `last_position` is shown."""
        self.has_sent_token = False
        self.sealing = sealing or Sealing()
        self.sealing.begin(ticket)
        self._keeper = TicketKeeper(ticket, save)
        self._gate = Gate(self.sealing, self._keeper, self._updates.put)
        self._poster = Poster(self, self._pending, self._send_now)
        self._had_prompt = False
        self._opening: asyncio.TimerHandle | None = None
        self._witness = witness or Witness()
        self._on_turn = on_turn and partial(on_turn, self)
        self._on_state = on_state and partial(on_state, self)
        self._read_last_position = last_position
        self._choose_options = choose_options
        self._client = secrets.token_hex(8)
        self._since: Since = "resumed"
        self._has_told_of_unsaved = False

    async def __aenter__(self) -> Self:
        if self.ticket.is_for_a_new_rematch and not self.ticket.is_pledged_elsewhere:
            async with self._connect() as connection:
                await check_rematch_is_own(connection, self.ticket)
        return await super().__aenter__()

    @property
    def ticket(self) -> Ticket:
        return self._keeper.ticket

    @ticket.setter
    def ticket(self, ticket: Ticket) -> None:
        self._keeper.ticket = ticket

    @property
    def pending(self) -> str | None:
        """The move that was sent and is not yet known to be stored."""
        move = self._pending.first("act")
        return move["action"] if move else self._poster.pending_action

    @property
    def prompt(self) -> Prompt | None:
        """The choice to make now, if there is one and no move is on its way."""
        return None if self.pending is not None else self.state["prompt"]

    @property
    def is_showing_last_position(self) -> bool:
        return self.last_position is not None

    @property
    def terms(self) -> Terms:
        """This match's. A changed copy proposes another in `offer`."""
        return terms_of(self.seated, self.state)

    def check_feature(self, feature: str, purpose: str) -> None:
        self._check_is_seated()
        if feature not in self.features:
            raise Refusal(ErrorCode.BAD_MESSAGE, f"This server is too old to {purpose}.")

    def _check_is_seated(self) -> None:
        """The match may have gone on since the last position, so nothing that was meant for it is kept."""
        if self.last_position:
            raise Refusal(ErrorCode.UNAVAILABLE, NOT_CONNECTED)

    async def _ask(self, request: dict[str, Any]) -> Frame:
        self._tell_if_unsaved()
        return await super()._ask(request)

    async def _run(self) -> None:
        try:
            await super()._run()
        finally:
            self.sealing.close()
            self._poster.wake()

    async def _send_entry_request(self, connection: Connection) -> None:
        ticket = self.ticket
        needs_sealing = ticket.sealed == "require" and ticket.mode is None
        needs_days = ticket.room is None and ticket.clock and ticket.clock.days
        needs_start = ticket.room is None and ticket.start
        choose_options = self._choose_options if ticket.room is None else None
        if needs_sealing or needs_days or needs_start or choose_options:
            hello = await connection.receive()
            if hello["type"] == "error":
                raise refusal_of(hello)
            if hello["type"] == "hello":
                self._take_hello(hello)
        if needs_sealing:
            self.sealing.check_server(self.features)
        if needs_days:
            self.check_feature("claim", "keep a clock of days")
        if needs_start:
            self.check_feature("start", "start a match from a position")
        if choose_options:
            self._keeper.update(ticket.changed(options=choose_options(self.about)))
        await super()._send_entry_request(connection)

    def _entry_request(self) -> dict[str, Any]:
        self.has_sent_token = True
        ticket = self.ticket
        request = {
            "name": ticket.name,
            "token": ticket.token,
            "pledge": pledge_of(ticket.entropy),
            "client": self._client,
            "reconnect": self._was_seated,
            "features": ["takeback"],
        }
        if ticket.sealed and ticket.mode != "ordinary":
            request["sealed"] = ticket.sealed
        if ticket.room:
            return request | {"type": "join", "room": ticket.room}
        settings = ticket.model_dump(include={"game", "options", "rival", "clock", "public"})
        if ticket.start:
            settings["start"] = ticket.start.model_dump()
        return request | {"type": "create", **settings}

    def _opens_without_server(self, cause: DuelhallError) -> bool:
        if self.last_position is None and self._read_last_position and self.ticket.seat is not None:
            self.seat = self.ticket.seat
            if last := self._read_last_position():
                self._show_last_position(last)
        self.unreachable = cause if self.last_position else None
        return self.last_position is not None

    def _show_last_position(self, last: LastPosition) -> None:
        """It skips the witness and the seal, so the server's first state is still checked as a first."""
        self.last_position, self.seated = last, last.seated
        super()._take_state(last.state, last.state["events"])
        for line in last.chat:
            super()._take_frame(line)

    def _take_seated(self, seated: Seated) -> None:
        seat, ticket = seated["seat"], self.ticket
        if seat is None or ticket.seat not in (None, seat) or ticket.room not in (None, seated["room"]):
            raise DuelhallError("The server offered another seat than yours.")
        self._gate.take_seated(seated)
        self.seated, self.seat = self._gate.seated, seat
        self._witness.begins(seated["room"], seat)
        options = dict(self.seated["options"])
        self._keeper.update(
            ticket.changed(room=seated["room"], game=self.seated["game"], options=options, seat=seat),
            always=not self._was_seated,
        )
        if ticket.seat is None:
            self._keeper.insist_on_saving()

    def _interpret(self, sent: State, *, is_first: bool) -> State:
        state = self._gate.take_state(sent, self.features, is_first=is_first)
        self.seated = self._gate.seated
        return state

    def _has_gone_back(self, first_state: State) -> bool:
        if self._was_seated:
            return super()._has_gone_back(first_state)
        return self.sealing.match is None and self.sealing.may_play and self._witness.resumes(first_state)

    def _rewind(self) -> None:
        self._witness.doubts("rewound")
        if self._since == "held":
            self._since = "rewound"
        super()._rewind()

    def _will_resend(self, frame: Error) -> bool:
        if super()._will_resend(frame):
            return True
        if self._pending.kind_of(frame.get("ref")) != "post" or frame["code"] == ErrorCode.REPLACED:
            return False
        if refusal := self._poster.note_error(frame):
            self._set_trouble(str(refusal))
        return True

    def _take_whole_state(self, state: State) -> None:
        if self.last_position:
            self.history = state["events"][: count_shared(self.history, state["events"])]
            self.last_position = self.unreachable = None
            self._set_trouble(None)
        super()._take_whole_state(state)

    def _take_state(self, state: State, events: list[Event]) -> None:
        # A sealed deal uses no pledge, and a failover can take the guest's away for a time.
        if not (self.sealing.match and self.ticket.pledges_are_final):
            self._keeper.update(note_pledges(self.ticket, self.seat, state))
        # In a sealed match the transcript is the record, and the journal already holds it.
        if self.sealing.match is None and (self.sealing.may_play or not all(state["players"])):
            self._witness.saw(state, self.seat, self._since, events)
        # A reconnection is no break: the server refuses it if another client has had the seat meanwhile.
        self._since = "held"
        super()._take_state(state, events)
        progress = self.ticket.progress.after(state, self.seat, title=self.seated["title"])
        self._keeper.update(self.ticket.changed(progress=progress).with_rematch_of(state))
        self._tell_if_unsaved()
        self._poster.wake()
        self._call_back(state)

    def _call_back(self, state: State) -> None:
        if self._on_state:
            self._on_state()
        had_prompt = self._had_prompt
        # The wait for a link or a share, in the middle of a turn, does not end that turn.
        if not ("seal" in state and state["seal"]["owing"]):
            self._had_prompt = state["prompt"] is not None
        if self._on_turn and state["prompt"] and not had_prompt:
            self._on_turn()

    def _tell_if_unsaved(self) -> None:
        if self._witness.failure and not self._has_told_of_unsaved:
            self._has_told_of_unsaved = True
            self._updates.put({"type": "unsaved", "reason": str(self._witness.failure)})

    async def _send_now(self) -> None:
        """Send what this seat owes, without waiting for the server's next frame."""
        if self._connection:
            await self._between_frames(self._connection)
        self._gate.tell_of_halt()

    async def _between_frames(self, connection: Connection) -> None:
        """`async with` is entered only once this seat owes nothing.

        Otherwise a client that left at once would keep the other player waiting for the deal.
        """
        if self.sealing.match:
            if await self._poster.send_next(connection):
                self._opened.set()
            elif not (self._opened.is_set() or self._opening):
                self._opening = asyncio.get_running_loop().call_later(_OPENING_SECONDS, self._opened.set)
            self._gate.tell_of_halt()
        elif not self._owes_a_reveal:
            self._opened.set()
        elif not self._pending.first("reveal"):
            # With the pledges unsaved, a later run could be made to reveal for other ones.
            self._keeper.insist_on_saving()
            message, _ = self._pending.add({"type": "reveal", "entropy": self.ticket.entropy})
            await connection.send(message)

    @property
    def _owes_a_reveal(self) -> bool:
        return (
            self.sealing.may_play and self.ticket.pledges_are_final and self.seat in self.state["unrevealed"]
        )
