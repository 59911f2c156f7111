"""A review on a server, which shares the rivals' workers."""

import asyncio
from types import SimpleNamespace

import pytest

from duelhall_client.library import Spectator
from duelhall_protocol.frames import parse_frame
from duelhall_protocol.records import parse_record
from duelhall_server import records
from duelhall_server.live.analysis import review_job
from duelhall_server.review.judging import Judgement, judge
from duelhall_server.review.local import review_locally
from duelhall_server.review.of_record import decisions_of
from duelhall_server.rivals.pool import RivalPool
from tests.records import sealed_tables
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.visitors import NEWCOMER, PEST, assert_refused, seat_both
from tests.support.wire import move


async def resigned_after(moves, ana, ben):
    for _ in range(moves):
        await move(ana, ben)
    await ana.ask("resign")
    return ana


async def answer_to(wire):
    while (frame := await wire.ask("review"))["type"] == "review" and frame["review"] is None:
        await asyncio.sleep(0.02)
    assert parse_frame(frame) == frame
    return frame


@pytest.fixture
def judging(monkeypatch):
    """The workers judge a move only when the test releases one. Rivals play their first action at once."""
    judging = SimpleNamespace(begun=[], release=asyncio.Semaphore(0), fault=None)

    async def run(pool, function, question):
        assert function is judge
        judging.begun.append(question)
        await judging.release.acquire()
        if judging.fault:
            raise judging.fault
        return Judgement(question.played, 0.5, 0, 0)

    async def choose(pool, game, level, options, seat, state):
        return state["prompt"]["actions"][0]

    monkeypatch.setattr(RivalPool, "run", run)
    monkeypatch.setattr(RivalPool, "choose", choose)
    return judging


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
async def test_a_server_gives_the_review_that_this_machine_does(server, duel, game):
    ana = await resigned_after(4, *await duel(server, game=game))
    record, progress = parse_record((await ana.ask("record"))["record"]), []
    here = await review_locally(decisions_of(records.replay(record)), lambda *counts: progress.append(counts))
    assert progress == [(done, 4) for done in range(5)]
    assert [(each["seat"], each["action"]) for each in here["moves"]] == record.moves
    async with Spectator(f"{server.address}/{ana.room}") as spectator:
        assert await spectator.review() == here


async def test_nobody_gets_a_review_until_the_match_is_over(server, duel, dial):
    assert_refused(await (await dial(server)).ask("review"), "not_seated", "its review")
    ana, ben = await duel(server)
    await move(ana, ben)
    for wire in (ana, await (await dial(server)).sit("watch", room=ana.room)):
        assert_refused(await wire.ask("review"), "not_over", "until the match is over")


async def test_a_sealed_hand_that_was_never_disclosed_is_not_judged(server, dial):
    table = sealed_tables.play(until=lambda table: len(table.chosen) == 6)
    wires = await sealed_tables.seat_both(dial, server, table)
    await sealed_tables.send_posts(wires, table.posts)
    await wires[0].ask("resign")
    moves = (await answer_to(wires[1]))["review"]["moves"]
    assert [each["why_unjudged"].endswith("never disclosed.") for each in moves] == [True] * 4


async def test_the_work_stops_when_nobody_asks_and_goes_on_from_there(limited, duel, judging, monkeypatch):
    ana = await resigned_after(3, *await duel(await limited()))
    await ana.ask("review")
    await until(lambda: judging.begun)
    with monkeypatch.context() as impatient:
        impatient.setattr(review_job, "PATIENCE_SECONDS", 0)
        for _ in range(3):
            judging.release.release()
        for _ in range(3):
            await ana.ask("ping")
        assert len(judging.begun) == 1
    frame = await ana.ask("review")
    assert (frame["done"], frame["total"], frame["review"]) == (1, 3, None)
    assert len((await answer_to(ana))["review"]["moves"]) == len(judging.begun) == 3


async def test_the_reviews_of_one_address_hold_up_no_other(limited, dial_from, judging):
    server = await limited()
    for _ in range(3):
        pair = await seat_both(await dial_from(PEST, server), await dial_from(PEST, server))
        await (await resigned_after(2, *pair)).ask("review")
    await until(lambda: judging.begun)

    ana = await (await dial_from(NEWCOMER, server)).sit("create", game="dream-duel", rival="easy")
    while not ana.state["outcome"]:
        await (ana.act() if ana.state["prompt"] else ana.expect("state"))
    assert len(judging.begun) == 1


async def test_an_evaluation_that_fails_is_named_without_its_message(limited, duel, judging):
    ana = await resigned_after(1, *await duel(await limited()))
    judging.fault = KeyError("palace")
    judging.release.release()
    refusal = await answer_to(ana)
    assert (refusal["code"], refusal["message"]) == (
        "no_review",
        "The evaluation of Dream Duel failed (KeyError).",
    )
