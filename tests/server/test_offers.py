"""Draws, resignations and rematches, with the players on different processes."""

import asyncio
import secrets
from random import Random

import pytest

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.records import parse_record
from duelhall_server.kit import Story, random_match
from duelhall_server.records import verify
from tests.support.games import GAMES
from tests.support.staging import CODE, shuffle_of, stage
from tests.support.wire import level, move, new_token


@pytest.mark.parametrize("game", GAMES)
async def test_a_draw_needs_both_and_an_offer_lapses_at_the_next_move(server, second_server, duel, game):
    ana, ben = await duel(server, second_server, game)
    version = (await ana.ask("offer", what="draw"))["version"]
    assert (await ana.ask("offer", what="draw"))["version"] == version
    assert (await ben.reach(version))["offers"] == {"draw": [0], "rematch": [], "takeback": []}
    await move(ana, ben)
    state = await ben.ask("offer", what="draw")
    assert (state["offers"]["draw"], state["outcome"]) == ([1], None)
    outcome = (await ana.ask("offer", what="draw"))["outcome"]
    assert (outcome["winner"], outcome["reason"]) == (None, "agreed")
    assert (await ben.ask("offer", what="draw"))["outcome"] == outcome
    assert verify(parse_record((await ana.ask("record"))["record"]))


async def test_a_draw_can_be_agreed_while_the_deal_is_awaited(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", pledge=pledge_of("11" * 32))
    assert "nobody has joined" in (await ana.ask("offer", what="draw"))["message"]
    ben = await (await dial(server)).sit("join", room=ana.room)
    await ben.ask("offer", what="draw")
    assert (await ana.ask("offer", what="draw"))["outcome"]["reason"] == "agreed"
    assert verify(parse_record((await ana.ask("record"))["record"]))


async def test_a_resignation_against_a_winning_move_has_one_result(redis, server, second_server, dial):
    *_, last = random_match(GAMES["dream-duel"], 3, shuffle=shuffle_of(0))
    *lead_up, (mover, action) = last.story.moves
    for delay in (0, 0, 0.001, 0.002, 0.05):
        tickets = await stage(redis, server, "dream-duel", Story(moves=lead_up))
        wires = [
            await (await dial(place)).sit("join", room=CODE, token=ticket.token)
            for place, ticket in zip((server, second_server), tickets, strict=True)
        ]

        async def resign(wire=wires[1 - mover], delay=delay):
            await asyncio.sleep(delay)
            return await wire.ask("resign")

        prompt = wires[mover].state["prompt"]["id"]
        answer, resigned = await asyncio.gather(
            wires[mover].ask("act", prompt=prompt, action=action), resign()
        )
        await level(*wires)
        record = (await wires[0].ask("record"))["record"]
        is_played = answer["type"] == "state"
        assert wires[mover].state["outcome"] == resigned["outcome"] == record["outcome"]
        assert (record["outcome"] == last.room.outcome) == is_played
        assert len(record["moves"]) == len(lead_up) + is_played
        for wire in wires:
            await wire.socket.close()


async def agree_to_a_rematch(ana, ben):
    answers = await asyncio.gather(*(wire.ask("offer", what="rematch") for wire in (ana, ben)))
    await level(ana, ben)
    assert {answer["rematch"] for answer in answers} == {None, ana.state["rematch"]}
    assert ana.state["rematch"] == ben.state["rematch"] not in (None, ana.room)
    return ana.state["rematch"]


async def test_two_rematch_offers_at_once_make_one_room_with_the_same_settings_and_a_running_score(
    server, second_server, duel, dial
):
    settings = {"options": {"draft": "pass"}, "clock": {"seconds": 300, "increment": 2}}
    ana, ben = await duel(server, second_server, "seven-wonders-duel", **settings)
    assert (await ana.ask("offer", what="rematch"))["code"] == "not_over"
    watcher = await (await dial(second_server)).sit("watch", room=ana.room)
    pledges = {ana.state["pledges"]["server"]}
    for loser, wins in [(ana, [0, 1]), (ana, [0, 2]), (ben, [1, 2])]:
        await loser.ask("resign")
        await level(ana, ben)
        code = await agree_to_a_rematch(ana, ben)
        assert (await ben.ask("offer", what="rematch"))["rematch"] == code
        await level(ana, watcher)
        await watcher.sit("watch", room=watcher.state["rematch"])
        stranger = await (await dial(server)).ask("join", room=code, name="Eve", token=new_token())
        assert stranger["code"] == "room_full"
        for wire in (ben, ana):
            await wire.sit("join", room=code, token=wire.token)
        await level(ana, ben, watcher)
        assert [wire.seated["seat"] for wire in (ana, ben)] == [0, 1]
        assert (ana.seated["options"], ana.state["status"]) == (settings["options"], "playing")
        assert (ana.state["clock"]["remaining"], ana.state["clock"]["increment"]) == ([300, 300], 2)
        assert watcher.state["series"] == ana.state["series"] == {"wins": wins, "draws": 0}
        pledges.add(ana.state["pledges"]["server"])
    assert len(pledges) == 4
    assert (await ben.ask("resign"))["series"] == {"wins": [2, 2], "draws": 0}


@pytest.mark.long
async def test_a_rematch_waits_for_both_players_new_pledges_across_a_restart(redis, serve, duel, dial):
    server = serve("--redis-url", redis.url)
    ana, ben = await duel(server)
    await ana.ask("resign")
    await ana.ask("offer", what="rematch")
    server.kill()
    server.start()
    ana, ben = [await (await dial(server)).sit("join", room=old.room, token=old.token) for old in (ana, ben)]
    code = (await ben.ask("offer", what="rematch"))["rematch"]
    entropies = [secrets.token_hex(32) for _ in range(2)]
    await ben.sit("join", room=code, token=ben.token, name="Ben", pledge=pledge_of(entropies[1]))
    assert (ben.state["status"], ben.state["players"]) == ("waiting", [None, {"name": "Ben"}])
    assert (await ben.ask("reveal", entropy=entropies[1]))["code"] == "bad_message"
    await ana.sit("join", room=code, token=ana.token, pledge=pledge_of(entropies[0]))
    assert ana.state["pledges"]["seats"] == list(map(pledge_of, entropies))
    assert (await ana.ask("reveal", entropy=entropies[0]))["status"] == "waiting"
    assert (await ben.ask("reveal", entropy=entropies[1]))["status"] == "playing"


async def test_a_rematch_that_one_player_never_joins_can_be_closed(server, duel):
    ana, ben = await duel(server)
    await ana.ask("resign")
    await level(ana, ben)
    await ben.sit("join", room=await agree_to_a_rematch(ana, ben), token=ben.token)
    state = await ben.ask("resign")
    assert (state["outcome"]["winner"], state["series"]) == (None, {"wins": [0, 1], "draws": 0})
    assert verify(parse_record((await ben.ask("record"))["record"]))
    assert "closed" in (await ana.ask("join", room=ben.room, name="Ana", token=ana.token))["message"]


async def test_a_rival_plays_on_when_offered_a_draw_and_always_takes_a_rematch(server, dial):
    ana = await (await dial(server)).sit("create", game="dream-duel", rival="easy")
    assert (await ana.ask("offer", what="draw"))["outcome"] is None
    await ana.ask("resign")
    await ana.sit("join", room=(await ana.ask("offer", what="rematch"))["rematch"], token=ana.token)
    while ana.state["answered"] < 2:
        await (
            ana.act(Random(0).choice(ana.state["prompt"]["actions"]))
            if ana.state["prompt"]
            else ana.receive()
        )
    assert ana.state["players"][1] == {"name": "Easy rival"}
