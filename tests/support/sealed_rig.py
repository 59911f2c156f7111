"""A sealed match with no sockets: the server's room commands, two clients and their journals on disk.

A test decides when each message arrives. `Host` holds both clients to the journal's rules, on every request.
"""

import os
from itertools import pairwise
from random import Random

from duelhall_client.library.sealed.journal import Content, SealedJournal, Settings
from duelhall_client.library.sealed.match import SealedMatch
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.requests import AddPost, Create, Join
from duelhall_server.games.registry import find_game
from duelhall_server.referee import Referee, referee_for
from duelhall_server.referee.referee import prove_now
from duelhall_server.rooms import seating
from duelhall_server.rooms.entries import posts_in
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.sealing import add_post
from tests.support.sealed_styles import kind_of, secret_of

CODE = "AAAA-BBBB"
_DROPPED_IF_OVERTAKEN = ("offer", "withdraw", "abort")


class Disk:
    """Stands in for `fsync`, and knows how much of each file a power cut would spare."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.synced = {}
        self.synced_before = {}
        """The same, but for each file's last sync."""
        monkeypatch.setattr(os, "fsync", self._sync)

    def _sync(self, descriptor):
        status = os.fstat(descriptor)
        for path in self.folder.glob("*.sealed"):
            if os.path.samestat(path.stat(), status) and self.synced.get(path) != status.st_size:
                self.synced_before[path], self.synced[path] = self.synced.get(path), status.st_size


def remains(content, synced):
    """What a crash can leave of a file: its unsynced end as zeros, or cut within or after a line."""
    ends = [end for end in range(synced + 1, len(content)) if content[end] == ord("\n")] + [len(content)]
    cuts = [cut for start, end in pairwise([synced, *ends]) for cut in ((start + end) // 2, end)]
    # Two entries are enough: the last may be a text, and any before it is a post.
    return [content[:synced].ljust(len(content), b"\0"), *(content[:cut] for cut in [synced, *cuts[-8:]])]


def remember_verdicts(monkeypatch):
    """A sweep replays each post hundreds of times. A referee is a value, so once is enough."""
    accept, steps = Referee.accept, {}

    def remembering(referee, post, *, prove=prove_now, own_lock=None):
        key = referee.ledger.head, post, repr(own_lock)
        if key not in steps:
            steps[key] = accept(referee, post, own_lock=own_lock)
        return steps[key]

    monkeypatch.setattr(Referee, "accept", remembering)


class Host:
    def __init__(self, style):
        create = Create(name="Ana", token="a" * 43, game=style.game, options=style.options, sealed="require")
        opened = seating.new_room(create, find_game(style.game), code=CODE, entropy="00" * 32)
        self.changes = [opened.then(seating.sit(opened.room, create, "ana"))]
        self.seat_the_guest()
        self.last_read = [None, None]
        """The last text of its own that each seat has sent, and how many posts came before it."""

    @property
    def room(self):
        return self.changes[-1].room

    @property
    def log(self):
        return [entry for change in self.changes for entry in change.entries]

    @property
    def posts(self):
        return posts_in(self.log)

    def seat_the_guest(self):
        join = Join(name="Ben", token="b" * 43, room=CODE, sealed="require")
        self.changes.append(seating.sit(self.room, join, "ben"))

    def go_back(self, posts):
        """To that many posts, or with -1 to before the guest sat down."""
        del self.changes[posts + 2 :]

    def read(self, seat, request, accepted):
        """`accepted` are the posts that the client has. It fails if the client has changed its text."""
        text, after = request["text"], request["after"]
        if after < len(accepted):
            assert accepted[after].text == text
            return
        if self.last_read[seat] and self.last_read[seat][0] != text:
            earlier, since = self.last_read[seat][0], accepted[self.last_read[seat][1] :]
            is_stored = any(post[:2] == (seat, earlier) for post in since)
            is_dropped = since and kind_of(earlier) in _DROPPED_IF_OVERTAKEN
            assert is_stored or is_dropped or self.room.outcome, f"{kind_of(earlier)} became {kind_of(text)}"
        self.last_read[seat] = text, after

    def store(self, seat, request):
        """An honest seat's post is refused only for being late."""
        post = AddPost(**{name: request[name] for name in ("after", "text", "signature")})
        try:
            change = add_post(self.room, seat, post, prove_now)
        except Refusal as refusal:
            if refusal.code != ErrorCode.STALE_PROMPT:
                raise
        else:
            self.changes += [change] if change else []


class Client:
    def __init__(self, rig, seat):
        self.seat, self.path = seat, rig.disk.folder / f"{seat}.sealed"
        self._rig = rig
        self.history = []

    def start(self):
        """As a new process does, from the file."""
        journal = SealedJournal.open(self.path)
        settings = Settings(**journal.content.model_dump(include=set(Settings.model_fields)))
        is_checked = self.seat not in self._rig.trusting
        referee = referee_for(settings.game, settings.options) if is_checked else None
        self.match, self.history, self.state = SealedMatch(settings, journal, referee), [], None
        self.connect()

    def crash(self, left):
        """Start again with only this `left` of the file."""
        self.path.write_bytes(left)
        self.start()
        assert self.match.halted is None

    @property
    def remains(self):
        return remains(self.path.read_bytes(), self._rig.disk.synced[self.path])

    def connect(self):
        self._told, self.sent = 0, None
        self.hear(is_first=True)

    @property
    def is_behind(self):
        return self._told < len(self._rig.host.log)

    def hear(self, *, is_first=False):
        """Take the server's next state. What is shown may only ever go forward."""
        host, before = self._rig.host, self.state
        log = host.log
        self.state = state = self.match.take(
            state_frame(host.room, self.seat, log[self._told :]), is_first=is_first
        )
        self._told = len(log)
        if is_first:
            assert state["events"][: len(self.history)] == self.history
        self.history = state["events"] if is_first else self.history + state["events"]
        if before:
            assert state["version"] >= before["version"]
            assert state["answered"] >= before["answered"]
            assert state["players"] == before["players"]
            assert state["view"] or not before["view"]

    def choose(self):
        """Do what a player may, if anything. Now and then that is to offer a draw, never to accept one."""
        match, state, rng = self.match, self.state, self._rig.rng
        if not match.may_sign or state["outcome"] or "seal" not in state or state["seal"]["owing"]:
            return
        offers = state["offers"]["draw"]
        if self.seat in offers:
            if state["prompt"] or rng.random() < 0.5:
                match.say("withdraw")
        elif not offers and match.may_offer and rng.random() < self._rig.offer_rate:
            match.say("offer draw")
        elif state["prompt"]:
            match.choose(self._rig.style.choose(rng, state["prompt"]["actions"]))

    def send(self):
        """Returns the request that is now on its way, which the host has read but not yet answered."""
        request = self.match.next_request()
        if request and request != self.sent:
            assert self._rig.disk.synced[self.path] == self.path.stat().st_size, "It was sent unsynced."
            self._rig.host.read(self.seat, request, self.match.transcript.posts)
        self.sent = request
        return request


class Rig:
    def __init__(self, style, disk, seed, *, trusting=(), offer_rate=0.15):
        self.style, self.disk, self.rng = style, disk, Random(seed)
        self.trusting, self.offer_rate = trusting, offer_rate
        self.host = Host(style)
        self.clients = [Client(self, 0), Client(self, 1)]
        room = self.host.room
        for client in self.clients:
            settings = {"game": style.game, "rules": room.rules_version, "options": room.options}
            secret = secret_of(client.seat)
            SealedJournal.create(client.path, Content(room=CODE, seat=client.seat, secret=secret, **settings))
            client.start()

    @property
    def is_stuck(self):
        """Nobody has anything to hear, send or choose."""
        return not self.host.room.outcome and not any(
            client.is_behind or client.state["prompt"] or client.match.next_request()
            for client in self.clients
        )

    def requests(self):
        """Each post to the end, as it is about to be stored. A test may store it, or others, meanwhile."""
        while True:
            for client in self.rng.sample(self.clients, 2):
                if client.is_behind:
                    client.hear()
                client.choose()
                if request := client.send():
                    yield client, request
                    self.host.store(client.seat, request)
                    break
            else:
                if not any(client.state["prompt"] or client.is_behind for client in self.clients):
                    return

    def play(self, posts=None):
        """Until that many more are stored, or to the end."""
        for number, _ in enumerate(self.requests()):
            if number == posts:
                return

    def finish(self):
        self.play()
        self.check_finished()

    def check_finished(self):
        room, posts = self.host.room, self.host.posts
        assert room.referee.outcome
        for client in self.clients:
            assert client.match.halted is None
            assert (client.state["outcome"], client.state["seal"]["yours"]) == (room.outcome, [])
            history = client.history
            client.start()
            assert (client.match.transcript.posts, client.history) == (posts, history)
            assert client.send() is None

    def save(self):
        """Returns a function that puts the room and both journals back, and starts the clients again."""
        changes, last_read, rng = list(self.host.changes), list(self.host.last_read), self.rng.getstate()
        files = {client.path: client.path.read_bytes() for client in self.clients}
        synced = dict(self.disk.synced)

        def restore():
            self.host.changes, self.host.last_read = list(changes), list(last_read)
            self.disk.synced.update(synced)
            self.rng.setstate(rng)
            for client in self.clients:
                client.path.write_bytes(files[client.path])
                client.start()

        return restore

    def first_of_each_kind(self, seen):
        """Like `requests`, for a seat's first post of each kind. It adds them to `seen`."""
        for client, request in self.requests():
            key = client.seat, kind_of(request["text"]) + (" at the end" if client.state["outcome"] else "")
            if key not in seen:
                seen.add(key)
                yield client, request
