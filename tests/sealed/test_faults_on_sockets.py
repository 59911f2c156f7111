"""Whole sessions meet refusals, lost connections and killed processes, at every kind of post."""

import asyncio
import itertools

import pytest

from duelhall_client.library import Ticket
from duelhall_protocol.errors import ErrorCode
from duelhall_server.private_redis.append_only import repair_torn_tail
from duelhall_server.records import record_of_posts
from tests.faults.forked import ForkedServer
from tests.support.meddler import Link, meddling
from tests.support.processes import until
from tests.support.sealed_players import ForkedPlayer, Player
from tests.support.sealed_styles import STYLES, kind_of

NAMES = ["Ana", "Ben"]
pytestmark = pytest.mark.usefixtures("quick_replays")


async def play_through(meddler, style, folder, faults_for, player_type=Player):
    """`faults_for` is called with the player at its first post of each kind. Each copy meets one fault."""
    seen, last_read, to_come, players = set(), {}, {}, []

    async def on_post(link, request):
        text, seat = request["text"], NAMES.index(link.name)
        on_disk = players[seat].on_disk
        assert len(on_disk.posts) > request["after"] or on_disk.outstanding == text
        if (earlier := last_read.get(seat)) and earlier["text"] != text:
            assert any(post[:2] == (seat, earlier["text"]) for post in on_disk.posts[earlier["after"] :])
        last_read[seat] = request
        if (seat, kind := kind_of(text)) not in seen:
            seen.add((seat, kind))
            to_come[seat] = iter(faults_for(players[seat], kind))
        await next(to_come[seat], Link.pass_on)(link, request)

    def sit(ticket):
        players.append(player_type(style, ticket, folder))
        return tasks.create_task(players[-1].play())

    meddler.on_post = on_post
    async with asyncio.TaskGroup() as tasks:
        host = sit(
            Ticket.to_create(meddler.address, style.game, name="Ana", options=style.options, sealed="require")
        )
        room = await until(lambda: players[0].ticket.room)
        guest = sit(Ticket.to_join(f"{meddler.address}/{room}", name="Ben", sealed="require"))
        await until(lambda: meddler.faults or (host.done() and guest.done()), "the end", timeout=170)
        assert meddler.faults == []
    first, second = (
        record_of_posts(each.game, each.rules, each.options, NAMES, each.posts)
        for each in (player.on_disk for player in players)
    )
    assert first.outcome
    assert (first.moves, first.outcome) == (second.moves, second.outcome)
    assert style.is_covered_by(seen), seen
    assert {(0, "offer"), (0, "withdraw")} <= seen
    return players


def refused(code, **fields):
    return lambda link, request: link.refuse(request, code, **fields)


async def dropped(link, request):
    link.cut()


async def stored_unheard(link, request):
    link.is_deaf = True
    await link.store(request)
    link.cut()


@pytest.mark.long
@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
async def test_every_kind_of_post_is_refused_with_every_error_and_dropped(style, meddler, tmp_path):
    errors = [*map(refused, [*map(str, ErrorCode), "from_the_future"]), refused("replaced", same_client=True)]
    await play_through(meddler, style, tmp_path, lambda player, kind: [*errors, dropped, stored_unheard])


@pytest.mark.long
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

    def faults_for(player, kind):
        is_new = kind not in kinds
        kinds.add(kind)
        return [killed] if is_new else []

    async with asyncio.TaskGroup() as restarts, meddling(server) as meddler:
        await play_through(meddler, STYLES["pass-draft"], tmp_path, faults_for)
    assert "Traceback" not in server.log


@pytest.mark.long
async def test_a_client_is_killed_at_every_kind_of_post(meddler, tmp_path):
    kinds = set()

    def faults_for(player, kind):
        async def killed(link, request):
            # By turns, the post is lost with its client, or is stored.
            link.is_deaf = True
            if len(kinds) % 2:
                await link.store(request)
            player.kill()

        is_new = kind not in kinds
        kinds.add(kind)
        return [killed] if is_new else []

    players = await play_through(meddler, STYLES["dream-duel"], tmp_path, faults_for, ForkedPlayer)
    assert sum(player.kills for player in players) == len(kinds)
