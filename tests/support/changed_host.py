"""A host who holds a seat and has changed the server, with a real session as the other player.

It speaks the protocol on a loopback socket, and is honest until a test changes something.
"""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from duelhall_client.library import Sealing, Session, Ticket
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.sealed.encoding import BadPost
from duelhall_protocol.sealed.transcript import Post
from duelhall_server.referee import referee_for
from tests.support.cheating import new_table

ROOM = "K7QF-2M9X"
_MOST_MESSAGES = 500


class ChangedHost:
    """Hal is the host, and his `guest` is Gil. Gil is in seat 1 unless he created the room."""

    def __init__(self, folder, game, options):
        self.folder, self.room = folder, ROOM
        self.set_up(game, **options)
        self.features = ["sealed", "abort"]
        self.is_sealed = self.is_full = True
        self.seated_lies, self.state_lies, self.seal_lies = {}, {}, {}
        self.withholds = ()
        """Hal does not pay a duty whose text starts with this."""
        self.refusal = None
        """The code of the error with which every post is answered, and not stored."""
        self.requests = []
        self.guest = self.ticket = self._socket = self._entering = self._fault = None
        self._traffic = self._told = 0

    def set_up(self, game, **options):
        """Only Hal's half of the table is real. The posts of the other seat come from Gil."""
        self._settings = game, options
        self.table, self.unchecked = new_table(game, **options), []

    # What Gil has sent.

    @property
    def heard(self):
        """Each text, once, in order."""
        return list(dict.fromkeys(each["text"] for each in self.requests if each["type"] == "post"))

    @property
    def kinds(self):
        return {each["type"] for each in self.requests} - {"join", "create"}

    # What Hal can do.

    @property
    def seat(self):
        return 1 - self._guests_seat

    def store(self, post):
        self.table.referee = self.table.referee.accept(post).referee
        self.table.posts.append(post)
        for player in self.table.players:
            player.follow(post)

    async def post(self, text):
        self.table.post(self.seat, text)
        await self.tell()

    async def pass_on(self, text, seat=None):
        """Sign a post that the referee would refuse, and show it as the next all the same."""
        post = self.table.players[self.seat].sign(text)
        self.unchecked.append(post if seat is None else post._replace(seat=seat))
        await self.tell()

    def roll_back(self, length):
        kept, locks = self.table.posts[:length], self.table.locks
        self.set_up(self._settings[0], **self._settings[1])
        self.table.locks, self._told = locks, 0
        for post in kept:
            self.store(post)

    async def tell(self):
        """Send the state, and wait until Gil has done all that he will about it."""
        await self._send_state()
        await self.settle()

    async def cut(self):
        """Close the connection, and wait until Gil is back."""
        await self._socket.close()
        await self.settle()

    # Gil.

    @property
    def journal(self):
        return self.folder / f"{self.ticket.room or self.room}.sealed"

    def invitation(self, sealed="prefer"):
        return Ticket.to_join(f"{self.address}/{self.room}", name="Gil", sealed=sealed)

    async def admit(self, ticket=None, referee=referee_for, **sealing):
        """Start Gil's client. With no ticket, restart it from what it has saved."""
        await self.dismiss()
        self.ticket = ticket or self.ticket or self.invitation()
        self.guest = Session(
            self.ticket,
            save=lambda saved: setattr(self, "ticket", saved),
            sealing=Sealing(referee, self.journal, **sealing),
        )
        self._entering = asyncio.create_task(self.guest.__aenter__())
        await self.settle()
        return self.guest

    async def dismiss(self):
        if self.guest:
            await self.guest.close()
            await asyncio.gather(self._entering, return_exceptions=True)

    async def settle(self):
        """A chat line's answer comes after every earlier frame. So two with nothing between show a rest."""
        quiet, most = 0, self._traffic + _MOST_MESSAGES
        while quiet < 2 and not self.guest.is_closed:
            assert self._traffic < most, "The guest never comes to rest."
            before = self._traffic
            with suppress(DuelhallError):
                await self.guest.say("Well?")
            quiet = quiet + 1 if self._traffic == before else 0
            if self._fault:
                raise self._fault

    async def attempt(self, request):
        """Let Gil begin something that Hal may never let him finish. Returns its task."""
        task = asyncio.create_task(request)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        await self.settle()
        return task

    async def move(self, seat=None, choose=lambda actions: actions[0]):
        """A move or lock by the given seat, or else by the first that has one."""
        seat = self.table.referee.waiting_for[0] if seat is None else seat
        if seat == self.seat:
            await self.post(self.table.text_for(seat, choose(list(self.table.choices(seat)))))
        else:
            await self.attempt(self.guest.act(choose(self.guest.prompt["actions"])))

    # The server.

    async def serve(self, socket):
        with suppress(ConnectionClosed):
            await socket.send(
                json.dumps({"type": "hello", "protocol": 1, "games": [], "features": self.features})
            )
            async for message in socket:
                try:
                    await self._answer(socket, json.loads(message))
                except (BadPost, LookupError) as error:
                    # Left to close the socket, it would have Gil come back to it for ever.
                    self._fault = error

    async def _answer(self, socket, request):
        kind, ref = request["type"], request.get("ref")
        if kind == "chat":
            line = {"type": "chat", "seat": self._guests_seat, "text": request["text"], "number": 1}
            return await socket.send(json.dumps(line | {"ref": ref}))
        if kind in ("peek", "watch"):
            return await socket.send(json.dumps({"type": "error", "code": "bad_message", "message": "No."}))
        self.requests.append(request)
        self._traffic += 1
        if kind in ("create", "join"):
            self._guests_seat = self.ticket.seat if self.ticket.seat is not None else int(kind == "join")
            self._socket, self._told, self._pledge = socket, 0, request["pledge"]
            await self._send(self.table.referee.seated(self.room, self._guests_seat) | self.seated_lies)
        elif kind == "post" and (code := self._take_post(request)):
            return await self._send({"type": "error", "code": code, "message": "No.", "ref": ref})
        return await self._send_state(ref)

    def _take_post(self, request):
        """Returns the code of any refusal."""
        if self.refusal or request["after"] != len(self.table.posts):
            return self.refusal or "stale_prompt"
        is_hals = self.table.referee.is_signed_by(self.seat, request["text"], request["signature"])
        try:
            self.store(
                Post(self.seat if is_hals else self._guests_seat, request["text"], request["signature"])
            )
        except BadPost:
            return "illegal_action"
        return None

    async def _send_state(self, ref=None):
        table, seat, is_sealed = self.table, self._guests_seat, self.is_sealed and self.is_full
        while is_sealed and (text := table.owed_text(self.seat)) and not text.startswith(self.withholds):
            table.post(self.seat, text)
        referee, posts = table.referee, table.posts + self.unchecked
        names = {seat: {"name": "Gil"}, self.seat: {"name": "Hal"} if self.is_full else None}
        state = {
            "type": "state",
            "version": len(posts),
            "status": "over" if referee.outcome else "playing" if referee.position else "waiting",
            "players": [names[0], names[1]],
            "view": referee.view(seat),
            "prompt": referee.prompt(seat),
            "answered": referee.ledger.parties[seat].choices,
            "waiting_for": referee.waiting_for,
            "events": [],
            "outcome": referee.outcome,
            "pledges": {"server": "00" * 32, "seats": [self._pledge, self._pledge]},
            "unrevealed": [] if is_sealed or "reveal" in self.kinds else [seat],
            "clock": None,
            "offers": {"draw": [], "rematch": []},
            "rematch": None,
            "series": None,
            "ref": ref,
        }
        if is_sealed:
            news = {"after": self._told, "posts": posts[self._told :]}
            state |= {"is_sealed": True, "seal": referee.seal(seat) | news | self.seal_lies}
            self._told = len(posts)
        await self._send(state | self.state_lies)

    async def _send(self, frame):
        self._traffic += 1
        await self._socket.send(json.dumps(frame))


@asynccontextmanager
async def changed_host(folder, game="dream-duel", **options):
    folder.mkdir(exist_ok=True)
    host = ChangedHost(folder, game, options)
    async with serve(host.serve, "127.0.0.1", 0) as listening:
        host.address = f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"
        try:
            yield host
        finally:
            await host.dismiss()


def assert_stopped(guest, cause):
    """It says why, and offers no move."""
    assert cause in str(guest.sealing.halted)
    assert guest.prompt is None
    assert not guest.is_closed


def assert_goes_on(guest):
    assert (guest.sealing.halted, guest.is_closed, guest.sealing.is_sealed) == (None, False, True)


async def updates_of(guest):
    """All that its front end was told. It closes the session."""
    await guest.close()
    updates = []
    with suppress(DuelhallError):
        async for update in guest.updates():
            updates.append(update)
    return updates
