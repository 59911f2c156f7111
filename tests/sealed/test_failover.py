"""Redis goes back to an earlier copy of a sealed room, and the clients still have the posts that it lost."""

from contextlib import AsyncExitStack
from itertools import dropwhile
from random import Random

import pytest

from duelhall_client.library import Halted, Sealing, Session, Ticket
from duelhall_server.referee import referee_for
from tests.support.processes import until
from tests.support.sealed import checked, play_out, sealed_pair, settled, step
from tests.support.stores import back_up, log_of

pytestmark = [pytest.mark.timeout(60), pytest.mark.usefixtures("quick_replays")]


def posts(session):
    return list(session.sealing.match.transcript.posts)


async def updates_so_far(session):
    await session.close()
    return [update async for update in session.updates()]


async def fail_over(meddler, redis, code, restore):
    """Returns once the room is as long as it was."""
    length = len(log_of(redis, code))
    restore()
    assert len(log_of(redis, code)) < length
    meddler.cut()
    await until(lambda: len(log_of(redis, code)) == length, "the lost posts")


@pytest.mark.long
@pytest.mark.parametrize("lost", ["moves", "the hellos", "the guest's seating"])
@pytest.mark.parametrize("referee", [referee_for, None], ids=["checked", "trusting"])
async def test_the_lost_posts_are_sent_again_and_nobody_is_shown_a_step_back(meddler, redis, lost, referee):
    backups = {}

    async def on_post(link, request):
        backups.setdefault("the hellos", back_up(redis, ana.ticket.room))
        await link.pass_on(request)

    meddler.on_post = on_post
    async with AsyncExitStack() as stack:
        ticket = Ticket.to_create(meddler.address, "dream-duel", name="Ana", sealed="prefer")
        ana = await stack.enter_async_context(Session(ticket, sealing=Sealing(referee)))
        backups["the guest's seating"] = back_up(redis, code := ana.ticket.room)
        ticket = Ticket.to_join(f"{meddler.address}/{code}", name="Ben", sealed="require")
        ben = await stack.enter_async_context(checked(ticket))
        await settled(ana, ben)
        backups["moves"] = back_up(redis, code)
        for _ in range(5):
            await step(ana, ben)
        before = posts(ana)
        await fail_over(meddler, redis, code, backups[lost])
        await until(lambda: ana.sealing.match.may_sign and ben.sealing.match.may_sign, "both to be back")
        while not ana.state["outcome"]:
            await step(ana, ben)
    assert posts(ben)[: len(before)] == before
    for session in (ana, ben):
        updates = await updates_so_far(session)
        assert not {"rewound", "halted"} & {update["type"] for update in updates}
        states = [update for update in updates if update["type"] == "state"]
        dealt = list(dropwhile(lambda state: state["view"] is None, states))
        for field in ("version", "answered"):
            assert [state[field] for state in dealt] == sorted(state[field] for state in dealt)
        assert all(state["view"] and all(state["players"]) for state in dealt)
        assert [event for update in updates for event in update.get("events", [])] == session.history
    public = [[event for event in each.history if "shows" in event["text"]] for each in (ana, ben)]
    assert public[0] == public[1]


@pytest.mark.long
async def test_one_seat_alone_restores_both_seats_posts_and_a_move_made_meanwhile_waits(
    meddler, redis, tmp_path
):
    async with sealed_pair(meddler.address, folder=tmp_path) as (ana, ben):
        restore = back_up(redis, ana.ticket.room)
        for _ in range(4):
            await step(ana, ben)
        await ben.close()
        restore()
        meddler.cut()
        await ana.act(ana.prompt["actions"][0])
        async with checked(ben.ticket, tmp_path / "ben.sealed") as back:
            assert posts(back) == posts(ana)
            await play_out(Random(1), ana, back)


async def test_a_lost_ending_is_restored(meddler, redis):
    async with sealed_pair(meddler.address) as (ana, ben):
        restore = back_up(redis, ana.ticket.room)
        await ana.resign()
        await until(lambda: not (ana.state["seal"]["yours"] or ben.state["seal"]["yours"]), "the last shares")
        await fail_over(meddler, redis, ana.ticket.room, restore)
        assert ana.state["outcome"]["winner"] == ben.state["outcome"]["winner"] == ben.seat


async def test_a_host_whose_guest_was_lost_and_never_returns_can_still_resign(meddler, redis):
    async with checked(Ticket.to_create(meddler.address, "dream-duel", name="Ana", sealed="require")) as ana:
        restore = back_up(redis, ana.ticket.room)
        async with checked(
            Ticket.to_join(f"{meddler.address}/{ana.ticket.room}", name="Ben", sealed="require")
        ) as ben:
            await settled(ana, ben)
        restore()
        meddler.cut()
        await ana.resign()
        assert ana.history[-1]["text"] == "The server says that the room is closed."


async def test_journals_that_conflict_stop_the_match(meddler, redis, tmp_path):
    async with sealed_pair(meddler.address, folder=tmp_path) as (ana, ben):
        await step(ana, ben)
        await ben.close()
        restore = back_up(redis, ana.ticket.room)
        await ana.act(ana.prompt["actions"][0])
        await ana.close()
        restore()
        # Ben has never heard of Ana's lock, and his own takes its place.
        async with checked(ben.ticket, tmp_path / "ben.sealed") as ben_again:
            await ben_again.act(ben_again.prompt["actions"][0])
            async with checked(ana.ticket, tmp_path / "ana.sealed") as ana_again:
                stopped = rf"post {len(posts(ana))} is not the one .* you can still resign"
                with pytest.raises(Halted, match=stopped):
                    await anext(ana_again.turns())
                assert (posts(ana_again), ana_again.history) == (posts(ana), ana.history)
                await ana_again.resign()
            await until(lambda: ben_again.state["outcome"], "the resignation")
