"""A `create` with `start` opens a practice match from a step of a finished one."""

from dataclasses import replace

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import Refusal, Session, Start, Ticket
from duelhall_protocol.records import Unverifiable, parse_record
from duelhall_protocol.sealed.handles import HANDLE
from duelhall_server.gateway.rates import BURST_PERIODS
from duelhall_server.records import replay, verify
from duelhall_server.review.of_record import decisions_of
from duelhall_server.rivals import evaluation
from tests.records.sealed_tables import play, seat_both, send_posts
from tests.support.games import GAMES
from tests.support.in_process import serving
from tests.support.practice import own_turn, practise, record_of, replayed_events, resigned_after
from tests.support.stores import field_of, key_of
from tests.support.wire import move, new_token


def facts(events):
    return [{name: fact for name, fact in event.items() if name != "text"} for event in events]


def last_step_of(seat, movers):
    return max(step for step, mover in enumerate(movers) if mover == seat)


@pytest.mark.parametrize("game", GAMES)
async def test_seat_1_plays_on_from_what_it_knew_against_a_rival_in_seat_0(
    redis, server, second_server, duel, dial, game
):
    ana, ben = await duel(server, game=game)
    step = last_step_of(1, await resigned_after(12, ana, ben))
    own, public = [(await ana.ask("replay", viewer=viewer))["steps"][: step + 1] for viewer in (1, None)]

    cy = await practise(await dial(server), ben, step, 1, name="Cy")
    first = cy.state
    assert (cy.seated["seat"], first["rival_seat"], first["is_practice"]) == (1, 0, True)
    assert first["players"] == [{"name": "Easy rival"}, {"name": "Cy"}]
    *history, start = first["events"]
    assert start["text"] == "Practice starts here. The cards that Cy had not seen are dealt anew."
    if 0 in own[-1]["waiting_for"] or 0 not in first["waiting_for"]:
        assert first["view"] == own[-1]["view"]
    else:
        del own[-1], public[-1]
    assert facts(history) == facts(event for each in own for event in each["events"])
    assert not any("Ana" in event["text"] or "Ben" in event["text"] for event in history)
    await cy.see_connected(True, True)
    assert "no move that can be taken back" in (await cy.ask("offer", what="takeback"))["message"]

    await own_turn(cy)
    while not any(event.get("mover") == 0 for event in cy.events[len(first["events"]) :]):
        await cy.act()
        await own_turn(cy)
    await cy.act()
    await own_turn(cy)
    assert "now practice" not in (await cy.ask("offer", what="takeback"))["events"][-1]["text"]
    await own_turn(cy)
    again = await (await dial(second_server)).sit("join", room=cy.room, token=cy.token)
    assert (again.state["view"], again.events) == (cy.state["view"], cy.events)

    played = replay(await record_of(again))
    assert field_of(redis, cy.room, "room")["format"] == 6
    assert played.state(len(played.steps) - 1, 1)["events"] == again.events == await replayed_events(again, 1)
    told_publicly = facts(event for each in public for event in each["events"])
    assert facts(played.state(0, 0)["events"][:-1]) == told_publicly
    assert facts(played.state(0, None)["events"][:-1]) == told_publicly
    at_the_start = decisions_of(replace(played, steps=played.steps[:1]))
    assert facts(at_the_start.question_for(1).events) == facts([*history, start])
    with pytest.raises(Unverifiable, match="practice from a position"):
        verify(played.record)

    once_more = await practise(await dial(server), again, 0, 1, name="Cy")
    assert once_more.events == first["events"]


async def test_the_unseen_cards_are_dealt_anew_and_undone_moves_are_left_out(server, duel, dial):
    ana, ben = await duel(server)
    caller = await move(ana, ben)
    for wire in (caller, ana if caller is ben else ben):
        await wire.ask("offer", what="takeback")
    seat = caller.seated["seat"]
    states = [replay(await record_of(ana)).steps[2].room.position.packed]
    for _ in range(2):
        cy = await practise(await dial(server), ana, 2, seat)
        assert [event["kind"] for event in cy.events] == ["deal", "draw", "practice"]
        assert ("rival_seat" in cy.state) == (seat == 1)
        states.append(replay(await record_of(cy)).steps[0].room.position.packed)
    assert len(set(states)) == len(states)


async def test_the_rematch_is_a_real_match_in_the_same_seats(redis, server, duel, tmp_path):
    ana, ben = await duel(server, game="seven-wonders-duel")
    start = Start(room=ana.room, step=last_step_of(1, await resigned_after(2, ana, ben)), seat=1)
    ticket = Ticket.to_create(server.address, "seven-wonders-duel", name="Cy", rival="easy", start=start)
    async with Session(ticket) as cy:
        await cy.act(cy.prompt["actions"][0])
        await cy.resign()
        audit = await Auditor(cy, tmp_path)()
        assert (audit.is_sound, "practice from a position" in audit.finding) == (None, True)
        await cy.offer("rematch")
    async with Session(cy.ticket.to_rematch(cy.state["rematch"])) as cy:
        async for prompt in cy.turns():
            if cy.state["answered"]:
                assert (cy.seat, cy.state["rival_seat"], cy.state["series"]["wins"]) == (1, 0, [0, 0])
                assert "is_practice" not in cy.state
                await cy.offer("takeback")
                await cy.resign()
            else:
                await cy.act(prompt["actions"][0])
        record = parse_record(await cy.record())
    assert (record.format, record.start, field_of(redis, cy.ticket.room, "room")["format"]) == (5, None, 6)
    assert "practice: it had 1 takeback" in " ".join(verify(record))


@pytest.mark.long
async def test_a_sealed_room_gives_a_start_only_where_the_seats_hand_was_disclosed(server, dial):
    table = play(until=lambda table: len(table.chosen) == 4)
    whole, cut_short = play(), await seat_both(dial, server, table)
    await send_posts(cut_short, table.posts)
    await cut_short[0].ask("resign")
    start = {"room": cut_short[0].room, "step": 0, "seat": table.chosen[0][0]}
    request = {"name": "Cy", "token": new_token(), "game": "dream-duel", "rival": "easy", "start": start}
    assert "never disclosed" in (await (await dial(server)).ask("create", **request))["message"]

    wires = await seat_both(dial, server, whole)
    await send_posts(wires, whole.posts)
    caller = whole.chosen[6][0]
    cy = await practise(await dial(server), wires[0], 6, caller)
    assert (cy.state["view"], "is_sealed" in cy.state) == (whole.views[caller][6], False)
    assert not HANDLE.search((await record_of(cy)).model_dump_json())


async def test_a_resent_create_finds_its_room_when_the_finished_one_is_gone(redis, server, duel, dial):
    ana, ben = await duel(server)
    step = last_step_of(1, await resigned_after(3, ana, ben))
    cy = await practise(await dial(server), ana, step, 1)
    redis.client.delete(key_of(ana.room, "room"), key_of(ana.room, "log"))
    again = await practise(await dial(server), ana, step, 1, token=cy.token)
    assert (again.room, again.seated["seat"]) == (cy.room, 1)


async def test_each_refusal_gives_its_reason(redis, serve_here, duel, dial, monkeypatch):
    server = await serve_here(redis.url)
    (ana, ben), wire = await duel(server), await dial(server)
    caller = 0 if ana.state["prompt"] else 1

    async def refusal(game="dream-duel", rival="easy", **changes):
        start = {"room": ana.room, "step": 0, "seat": caller} | changes
        answer = await wire.ask("create", name="Cy", token=new_token(), game=game, rival=rival, start=start)
        return f"{answer['code']}: {answer['message']}"

    assert "not_over: That match is not over" in await refusal()
    await resigned_after(1, ana, ben)
    assert "needs a `rival`" in await refusal(rival=None)
    assert "played Dream Duel, not Splendor Duel" in await refusal(game="splendor-duel")
    assert "steps 0 to 2, and no step 3" in await refusal(step=3)
    assert "over in that position" in await refusal(step=2)
    assert "no move to make" in await refusal(seat=1 - caller)
    with monkeypatch.context() as patch:
        patch.setattr("duelhall_server.live.analysis.starts.MOST_MOVES", 0)
        assert "practice starts from one of up to 0" in await refusal()
    monkeypatch.setattr(evaluation, "find_evaluation", lambda game: None)
    assert "no_review: Dream Duel has no evaluation" in await refusal()


async def test_a_missing_room_counts_as_a_wrong_code(redis, tmp_path, dial):
    async with serving(tmp_path, redis_url=redis.url, wrong_codes_per_minute=1) as server:
        wire, start = await dial(server), {"room": "0000-0000", "step": 0, "seat": 0}
        request = {"name": "Cy", "token": new_token(), "game": "dream-duel", "rival": "easy", "start": start}
        for _ in range(BURST_PERIODS):
            assert (await wire.ask("create", **request))["code"] == "no_such_room"
        assert "Too many wrong room codes" in (await wire.ask("create", **request))["message"]


async def test_a_session_does_not_ask_a_server_that_would_ignore_the_start(redis, serve_here, monkeypatch):
    monkeypatch.setattr("duelhall_server.gateway.hello.FEATURES", ("peek",))
    server, start = await serve_here(redis.url), Start(room="0000-0000", step=0, seat=0)
    with pytest.raises(Refusal, match="too old to start a match from a position"):
        await Session(
            Ticket.to_create(server.address, "dream-duel", name="Cy", rival="easy", start=start)
        ).__aenter__()
