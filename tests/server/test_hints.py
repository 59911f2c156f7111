"""A hint is only for a match against a rival, which it makes practice."""

import pytest

from duelhall_client.library import Refusal, Session, Ticket
from duelhall_protocol.events.practice import without_hints
from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.records import parse_record
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.records import verify
from duelhall_server.rivals import evaluation
from tests.support.practice import own_turn, record_of, replayed_events
from tests.support.stores import field_of, key_of


@pytest.fixture
def solo(dial):
    async def sit(server, game="seven-wonders-duel"):
        wire = await (await dial(server)).sit("create", game=game, rival="easy")
        await own_turn(wire)
        return wire

    return sit


async def hint(wire):
    return await wire.ask("hint", prompt=wire.state["prompt"]["id"])


async def test_a_hint_is_stored_as_practice_before_it_is_sent(redis, server, second_server, solo, dial):
    ana = await solo(server)
    assert field_of(redis, ana.room, "room")["format"] == 5
    answer = await hint(ana)
    assert answer["action"] in ana.state["prompt"]["actions"]
    assert ana.state["is_practice"]
    assert ana.events[-1]["text"] == "Ana takes a hint. The match is now practice."

    elsewhere = await (await dial(second_server)).sit("join", room=ana.room, token=ana.token)
    assert elsewhere.state["is_practice"]
    record = await record_of(elsewhere)
    assert "The match was practice: a hint was taken." in verify(record)
    assert field_of(redis, ana.room, "room")["format"] == 6
    assert (await elsewhere.ask("peek", room=ana.room))["is_practice"]
    assert "format 5. Upgrade" in (await elsewhere.ask("record", format=4))["message"]

    code = (await elsewhere.ask("offer", what="rematch"))["rematch"]
    await elsewhere.sit("join", room=code, token=ana.token)
    assert elsewhere.state["series"] == {"wins": [0, 0], "draws": 0}
    assert "is_practice" not in elsewhere.state


@pytest.mark.long
async def test_more_hints_store_nothing_and_a_repeat_is_not_worked_out_again(
    redis, serve_here, solo, monkeypatch
):
    kinds, run = [], RivalQueue.run
    monkeypatch.setattr(RivalQueue, "run", lambda *given: kinds.append(given[2]) or run(*given))
    ana = await solo(await serve_here(redis.url))
    first = await hint(ana)
    length = redis.client.llen(key_of(ana.room, "log"))
    for _ in range(3):
        assert await hint(ana) | {"ref": None} == first | {"ref": None}
    assert (kinds, redis.client.llen(key_of(ana.room, "log"))) == (["hint"], length)

    await ana.act(first["action"])
    assert (await ana.ask("hint", prompt=first["prompt"]))["code"] == "stale_prompt"
    await own_turn(ana)
    length = redis.client.llen(key_of(ana.room, "log"))
    assert (await hint(ana))["prompt"] == first["prompt"] + 1
    assert (kinds, redis.client.llen(key_of(ana.room, "log"))) == (["hint", "hint"], length)


async def test_takebacks_around_a_hint_leave_the_right_events_standing(server, solo):
    ana = await solo(server)
    before = ana.events
    await ana.act()
    await own_turn(ana)
    await hint(ana)
    hinted = ana.events
    await ana.act()
    await own_turn(ana)

    assert "now practice" not in (await ana.ask("offer", what="takeback"))["events"][-1]["text"]
    assert standing_events(ana.events) == hinted
    await ana.ask("offer", what="takeback")
    assert standing_events(ana.events) == before
    await ana.act()
    await own_turn(ana)
    await ana.ask("offer", what="takeback")
    assert standing_events(ana.events) == before

    assert "a hint was taken, and it had 3 takebacks" in " ".join(verify(await record_of(ana)))
    assert standing_events(await replayed_events(ana, 0)) == without_hints(standing_events(ana.events))


async def test_there_is_no_hint_against_a_person_or_for_a_spectator(server, duel, solo, dial):
    mover = next(wire for wire in await duel(server) if wire.state["prompt"])
    assert "against a computer rival" in (await hint(mover))["message"]

    ana = await solo(server)
    watcher = await (await dial(server)).sit("watch", room=ana.room)
    assert (await watcher.ask("hint", prompt=1))["code"] == "not_seated"
    assert "has not been given" in (await ana.ask("hint", prompt=9))["message"]
    await ana.ask("resign")
    assert (await ana.ask("hint", prompt=1))["message"] == "The match is over."
    assert not any(wire.state.get("is_practice") for wire in (mover, ana))


async def test_a_game_with_no_evaluation_says_so_and_stays_a_real_match(redis, serve_here, solo, monkeypatch):
    monkeypatch.setattr(evaluation, "find_evaluation", lambda game: None)
    ana = await solo(await serve_here(redis.url))
    answer = await hint(ana)
    assert (answer["code"], "has no evaluation" in answer["message"]) == ("no_review", True)
    assert "is_practice" not in await ana.ask("resign")


async def test_a_session_asks_for_a_hint_and_its_notes_still_verify(server):
    async with Session(Ticket.to_create(server.address, "splendor-duel", name="Ana", rival="easy")) as ana:
        async for prompt in ana.turns():
            action = (await ana.hint())["action"]
            assert action in prompt["actions"]
            await ana.act(action)
            await ana.resign()
        assert ana.ticket.progress.is_practice
        with pytest.raises(Refusal, match="The match is over"):
            await ana.hint()
        assert "that you were shown was true" in verify(parse_record(await ana.record()))[-1]
