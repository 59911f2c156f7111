"""Whole sessions meet refusals, lost connections and killed processes, at every kind of post."""

import asyncio
import itertools
from contextlib import suppress
from random import Random

import pytest

from duelhall_client.library import Refusal, Ticket, Unreachable
from duelhall_client.library.sealed.journal import Content, SealedJournal
from duelhall_protocol.errors import ErrorCode
from duelhall_server.games.registry import find_game
from duelhall_server.private_redis.append_only import repair_torn_tail
from duelhall_server.rooms.seating import code_for
from tests.faults.forked import ForkedServer
from tests.support.meddler import meddling
from tests.support.processes import until
from tests.support.sealed import checked
from tests.support.sealed_styles import STYLES, kind_of, secret_of

NAMES = ["Ana", "Ben"]
pytestmark = pytest.mark.usefixtures("quick_replays")


class Player:
    """Plays a style to the end. Whenever its seat is taken away, it starts again from its files."""

    def __init__(self, style, ticket, folder):
        self.ticket, self.path = ticket, folder / f"{ticket.name}.sealed"
        self.session, self._has_offered = None, False
        self._style, self._rng = style, Random(ticket.name)
        game, seat = find_game(style.game), NAMES.index(ticket.name)
        settings = {
            "game": game.id,
            "rules": game.rules_version,
            "options": game.settle_options(style.options),
        }
        room = ticket.room or code_for(ticket.token, 0)
        SealedJournal.create(self.path, Content(room=room, seat=seat, secret=secret_of(seat), **settings))

    def _save(self, ticket):
        self.ticket = ticket

    async def play(self):
        while True:
            try:
                async with checked(self.ticket, self.path, save=self._save) as self.session:
                    return await self._take_turns(self.session)
            except Refusal as refusal:
                if refusal.code not in (ErrorCode.REPLACED, ErrorCode.UNAVAILABLE):
                    raise
            except Unreachable:
                await asyncio.sleep(0.02)

    async def _take_turns(self, session):
        async for prompt in session.turns():
            # A refused move stays pending, and an offer may be refused while a card is on its way.
            with suppress(Refusal):
                if session.seat == 0 and not (prompt["secret"] or self._has_offered):
                    self._has_offered = True
                    await session.offer("draw")
                await session.act(self._style.choose(self._rng, prompt["actions"]))
        await until(lambda: session.is_closed or not session.state["seal"]["yours"], "the last shares")
        if session.is_closed:
            raise session.failure


async def play_through(meddler, style, folder, faults_for):
    """`faults_for` gives the faults for a seat's first post of each kind. One meets each copy of the post."""
    ticket = Ticket.to_create(
        meddler.address, style.game, name="Ana", options=style.options, sealed="require"
    )
    seen, last_read, to_come = set(), {}, {}

    async def on_post(link, request):
        text, after, seat = request["text"], request["after"], NAMES.index(link.name)
        on_disk = SealedJournal.open(players[seat].path).content
        assert (len(on_disk.posts) > after) or on_disk.outstanding == text
        if (earlier := last_read.get(seat)) and earlier["text"] != text:
            is_stored = any(post[:2] == (seat, earlier["text"]) for post in on_disk.posts[earlier["after"] :])
            assert is_stored or kind_of(earlier["text"]) in ("offer", "withdraw")
        last_read[seat] = request
        if (key := (seat, kind_of(text))) not in seen:
            seen.add(key)
            to_come[seat] = iter(faults_for(*key))
        await next(to_come[seat], type(link).pass_on)(link, request)

    meddler.on_post, players = on_post, [Player(style, ticket, folder)]
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(players[0].play())
        room = await until(lambda: players[0].ticket.room)
        players.append(
            Player(style, Ticket.to_join(f"{meddler.address}/{room}", name="Ben", sealed="require"), folder)
        )
        tasks.create_task(players[1].play())
        await until(
            lambda: meddler.faults or all(each.session and each.session.state["outcome"] for each in players),
            timeout=150,
        )
        assert meddler.faults == []
    ana, ben = (player.session for player in players)
    assert ana.state["outcome"] == ben.state["outcome"]
    assert ana.state["seal"]["is_over"]
    assert style.is_covered_by(seen), seen
    assert {(0, "offer"), (0, "withdraw")} <= seen


def refused(code, **fields):
    return lambda link, request: link.refuse(request, code, **fields)


async def dropped(link, request):
    link.cut()


async def stored_unheard(link, request):
    link.is_deaf = True
    await link.store(request)
    link.cut()


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
async def test_every_kind_of_post_is_refused_with_every_error_and_dropped(style, meddler, tmp_path):
    errors = [*map(refused, [*map(str, ErrorCode), "from_the_future"]), refused("replaced", same_client=True)]
    await play_through(meddler, style, tmp_path, lambda seat, kind: [*errors, dropped, stored_unheard])


async def test_the_server_and_redis_are_killed_at_every_kind_of_post(own_redis, started, impatient, tmp_path):
    server = started(await asyncio.to_thread(ForkedServer, tmp_path / "server", "--redis-url", own_redis.url))
    killing, turns, kinds = asyncio.Lock(), itertools.count(), set()

    def restart():
        for victim in (own_redis, server):
            victim.kill()
        repair_torn_tail(tmp_path)
        own_redis.start()
        server.start()

    async def restart_alone():
        async with killing:
            await asyncio.to_thread(restart)

    async def killed(link, request):
        # By turns, the post is being stored as they die, or is stored and its answer is lost.
        link.is_deaf = True
        try:
            await (link.store if next(turns) % 2 else link.pass_on)(request)
        finally:
            restarts.create_task(restart_alone())

    def faults_for(seat, kind):
        is_new = kind not in kinds
        kinds.add(kind)
        return [killed] if is_new else []

    async with asyncio.TaskGroup() as restarts, meddling(server) as meddler:
        await play_through(meddler, STYLES["pass-draft"], tmp_path, faults_for)
    assert "Traceback" not in server.log
