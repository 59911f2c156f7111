"""No call of a sealed session waits for ever, whatever it overlaps with and whatever becomes of its post."""

import asyncio
import itertools
from contextlib import suppress
from random import Random

import pytest

from duelhall_client.library import DuelhallError, Refusal, Ticket
from tests.support.meddler import Link
from tests.support.processes import until
from tests.support.sealed import checked, play_out, sealed_pair, settled, step
from tests.support.sealed_styles import kind_of

pytestmark = pytest.mark.timeout(60)


def kinds(session, start=0):
    return [kind_of(post.text) for post in session.sealing.match.transcript.posts[start:]]


def in_turn(ana, ben):
    return (ana, ben) if ana.prompt else (ben, ana)


def hold(meddler, kind):
    """Returns two events: that a post of this kind has come, and that it may pass."""
    has_come, may_pass = asyncio.Event(), asyncio.Event()

    async def on_post(link, request):
        if kind_of(request["text"]) == kind and not has_come.is_set():
            has_come.set()
            await may_pass.wait()
        await link.pass_on(request)

    meddler.on_post = on_post
    return has_come, may_pass


def refuse(meddler, kind, code="illegal_action"):
    async def on_post(link, request):
        await (link.refuse(request, code) if kind_of(request["text"]) == kind else link.pass_on(request))

    meddler.on_post = on_post


CALLS = {
    "act": lambda session: session.act((session.state["prompt"] or {"actions": ["call age"]})["actions"][0]),
    "offer": lambda session: session.offer("draw"),
    "resign": lambda session: session.resign(),
    "abort": lambda session: session.abort(),
}


@pytest.mark.long
@pytest.mark.parametrize("has_offered", [False, True], ids=["at rest", "with an offer standing"])
async def test_any_two_calls_may_overlap(server, has_offered, quick_replays):
    for names in itertools.product(CALLS, repeat=2):
        async with sealed_pair(server.address) as pair:
            mover, other = in_turn(*pair)
            if has_offered:
                await mover.offer("draw")
            results = await asyncio.gather(*(CALLS[name](mover) for name in names), return_exceptions=True)
            for name, result in zip(names, results, strict=True):
                is_refused = name == "abort" or names in (("act", "act"), ("act", "offer"))
                assert result is None or (is_refused and isinstance(result, Refusal)), (names, result)
            await settled(mover, other)
            assert bool(mover.state["outcome"]) == ("resign" in names)
            if "resign" not in names:
                assert kinds(mover).count("move") == ("act" in names)
                await step(mover, other)


async def test_a_resignation_may_come_between_a_withdrawal_and_its_move(server):
    async with sealed_pair(server.address) as pair:
        mover, _ = in_turn(*pair)
        await mover.offer("draw")

        async def resign_at_once():
            async for update in mover.updates():
                if kinds(mover)[-1] == "withdraw" and update["type"] == "state":
                    return await mover.resign()
            return None

        await asyncio.gather(resign_at_once(), CALLS["act"](mover))
        assert kinds(mover)[-2:] in (["withdraw", "resign"], ["resign", "share"])


@pytest.mark.long
@pytest.mark.parametrize("kind", ["move", "withdraw", "offer", "resign"])
async def test_a_cancelled_call_leaves_its_post_to_be_stored(meddler, kind):
    async with sealed_pair(meddler.address) as pair:
        mover, other = in_turn(*pair)
        if kind == "withdraw":
            await mover.offer("draw")
        has_come, may_pass = hold(meddler, kind)
        call = asyncio.create_task(CALLS.get(kind, CALLS["act"])(mover))
        await has_come.wait()
        call.cancel()
        await asyncio.wait([call])
        assert (mover.pending is not None) == (kind == "move")
        may_pass.set()
        await until(lambda: kind in kinds(other), "the post")
        await play_out(Random(1), mover, other)


async def test_the_next_prompt_is_there_for_whoever_reads_the_state_that_confirms_a_move(server):
    async with sealed_pair(server.address) as pair:
        mover, _ = in_turn(*pair)
        turns = mover.turns()
        call = asyncio.create_task(mover.act((await anext(turns))["actions"][0]))
        await asyncio.sleep(0)
        assert (await anext(turns))["secret"]
        await call


@pytest.mark.parametrize("name", ["act", "offer", "resign"])
async def test_closing_ends_a_call_and_a_closed_session_writes_nothing(meddler, tmp_path, name):
    async with sealed_pair(meddler.address, folder=tmp_path) as pair:
        mover, other = in_turn(*pair)
        await step(mover, other)
        has_come, _ = hold(meddler, {"act": "lock"}.get(name, name))
        call = asyncio.create_task(CALLS[name](mover))
        await has_come.wait()
        await asyncio.gather(mover.close(), other.close())
        files = {path: path.read_bytes() for path in tmp_path.glob("*.sealed")}
        for ended in (call, CALLS[name](other)):
            with pytest.raises(DuelhallError, match="This session is closed"):
                await ended
        assert {path: path.read_bytes() for path in files} == files


@pytest.mark.long
async def test_a_refused_move_raises_and_stays_pending_even_in_the_next_run(meddler, tmp_path):
    async with sealed_pair(meddler.address, folder=tmp_path) as pair:
        mover, other = in_turn(*pair)
        first, second, *_ = mover.prompt["actions"]
        refuse(meddler, "move")
        with pytest.raises(Refusal, match=r"No\. A sealed seat cannot take a post back.*You can resign"):
            await mover.act(first)
        await mover.close()
        async with checked(mover.ticket, tmp_path / f"{mover.ticket.name.lower()}.sealed") as again:
            assert (again.pending, again.prompt) == (first, None)
            with pytest.raises(Refusal, match="not been confirmed"):
                await again.act(second)
            meddler.on_post = Link.pass_on
            await until(lambda: again.pending is None, "the move")
            assert again.trouble is None
            assert again.sealing.match.transcript.posts[-1].text == f"move {first}"
            await play_out(Random(1), again, other)


@pytest.mark.long
async def test_a_seat_at_the_servers_limit_of_moves_is_told_and_can_resign(serve, redis):
    limited = await asyncio.to_thread(serve, "--redis-url", redis.url, "--max-moves", "1")
    async with sealed_pair(limited.address) as pair:
        mover, other = in_turn(*pair)
        with pytest.raises(Refusal, match="a match has up to 1 moves"):
            await CALLS["act"](mover)
        await mover.resign()
        assert mover.state["outcome"]["winner"] == other.seat


async def test_a_resignation_that_is_refused_as_a_post_is_sent_unsigned(meddler):
    async with sealed_pair(meddler.address) as (ana, _):
        refuse(meddler, "resign", "internal")
        await ana.resign()
        assert ana.history[-1]["text"] == "The server says that Ana has resigned."


async def test_an_abort_that_depends_on_who_is_connected_is_not_signed(serve_here, redis):
    """The opponent could return just before it, and the seat could then sign nothing else."""
    here = await serve_here(redis.url, abort_seconds=1)
    async with sealed_pair(here.address) as (ana, ben):
        await ben.close()
        while not ana.state["outcome"]:
            with suppress(Refusal):
                await ana.abort()
            assert ana.sealing.match.outstanding is None
            await asyncio.sleep(0.1)
        assert ana.history[-1]["text"] == "The server says that the match is aborted."


async def test_an_abort_that_the_opponents_link_overtakes_is_dropped_and_judged_afresh(meddler):
    async def on_post(link, request):
        if (link.name, kind_of(request["text"])) == ("Ben", "link"):
            await is_aborting.wait()
        elif request["text"] == "abort":
            is_aborting.set()
            await until(lambda: kinds(ben).count("link") == 2, "Ben's link")
        await link.pass_on(request)

    is_aborting, meddler.on_post = asyncio.Event(), on_post
    async with checked(Ticket.to_create(meddler.address, "dream-duel", name="Ana", sealed="require")) as ana:
        ben = checked(Ticket.to_join(f"{meddler.address}/{ana.ticket.room}", name="Ben", sealed="require"))
        entering = asyncio.create_task(ben.__aenter__())
        await until(lambda: ana.sealing.match and "link" in kinds(ana), "Ana's link")
        with pytest.raises(Refusal, match="Ben is connected"):
            await ana.abort()
        await entering
        await settled(ana, ben)
        await step(ana, ben)
        assert (is_aborting.is_set(), "abort" in kinds(ana)) == (True, False)
        await ben.close()
