"""Library sessions play sealed matches on a real server."""

import asyncio
from random import Random

import pytest

from duelhall_client.library import (
    DuelhallError,
    Halted,
    Refusal,
    Sealing,
    Session,
    Spectator,
    Ticket,
    TimeControl,
)
from duelhall_protocol.sealed.handles import HANDLE
from duelhall_server.live.sending import long_state
from tests.support.processes import until
from tests.support.sealed import checked, play_out, sealed_pair, settled, step

SETTINGS = [
    ("dream-duel", {}),
    ("seven-wonders-duel", {"draft": "rulebook"}),
    ("seven-wonders-duel", {"draft": "preset"}),
    ("seven-wonders-duel", {"draft": "pass"}),
    ("splendor-duel", {}),
]


def texts(session):
    return [post.text for post in session.sealing.match.transcript.posts]


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), SETTINGS)
async def test_a_whole_match_is_played_across_two_processes(server, second_server, game, options):
    pair = sealed_pair(server.address, game, options=options, guests_address=second_server.address)
    async with pair as (ana, ben), Spectator(f"{server.address}/{ana.ticket.room}") as cat:
        assert ana.sealing.is_sealed
        assert ana.sealing.code == ben.sealing.code
        await play_out(Random(1), ana, ben)
        await until(lambda: cat.state["outcome"], "the spectator to see the end")
        assert ana.state["outcome"] == ben.state["outcome"] == cat.state["outcome"]
        assert (cat.state["is_sealed"], "seal" in cat.state) == (True, False)
        for viewer in (ana, ben, cat):
            assert not HANDLE.search(repr([viewer.history, viewer.state["view"]]))
        await until(lambda: not (ana.state["seal"]["yours"] or ben.state["seal"]["yours"]), "the last shares")


@pytest.mark.long
async def test_a_seat_resumes_from_its_journal_with_its_cards_its_lock_and_its_history(server, tmp_path):
    async with sealed_pair(server.address, folder=tmp_path) as (ana, ben):
        await step(ana, ben)
        await step(ana, ben)
        assert ana.state["view"]["lock"]
        await ana.close()
        async with checked(ana.ticket, tmp_path / "ana.sealed") as again:
            assert (again.state["view"], again.history) == (ana.state["view"], ana.history)
            await play_out(Random(2), again, ben)


async def test_a_card_waits_for_an_absent_opponent_and_counts_as_their_turn(server, tmp_path):
    async with sealed_pair(server.address, folder=tmp_path) as (ana, ben):
        await step(ana, ben)
        await step(ben, ana)
        await ben.close()
        await ana.act(ana.prompt["actions"][0])
        await until(lambda: ana.state["seal"]["owing"] == [1], "Ana to open her lock")
        assert (ana.state["waiting_for"], ana.prompt) == ([1], None)
        assert [side["locked"] for side in ana.state["view"]["sides"]] == [True, True]
        async with checked(ben.ticket, tmp_path / "ben.sealed") as back:
            await settled(ana, back)
            assert ana.state["view"]["clash"] == 2


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_a_long_history_comes_with_every_post(server, dial, codec, monkeypatch, serve_here, redis):
    monkeypatch.setattr("duelhall_server.live.sending.audience.LONG_HISTORY", 3)
    monkeypatch.setattr(long_state, "_ENTRIES_IN_A_PART", 4)
    here = await serve_here(redis.url)
    async with sealed_pair(here.address) as (ana, ben):
        await step(ana, ben)
    states = []
    for target in (here, server):
        wire = await (await dial(target, codec)).sit("join", room=ana.ticket.room, token=ana.ticket.token)
        states.append(wire.state)
    assert states[0] == states[1]
    assert [text for _, text, _ in states[0]["seal"]["posts"]] == texts(ana)


async def test_an_illegal_action_is_explained_and_nothing_is_signed(server):
    async with sealed_pair(server.address) as (ana, ben):
        await step(ana, ben)
        missing = next(
            card for card in ana.seated["catalogue"]["places"] if card not in ana.state["view"]["hand"]
        )
        with pytest.raises(Refusal, match=r"You have no .* in your hand"):
            await ana.act(f"lock {missing}")
        assert ana.sealing.match.outstanding is None
        await ana.act(f"  {ana.prompt['actions'][0].upper()} ")


async def test_a_draw_is_agreed_and_a_move_withdraws_the_movers_own_offer(server):
    async with sealed_pair(server.address) as (ana, ben):
        mover = ana if ana.prompt else ben
        await mover.offer("draw")
        assert mover.state["offers"]["draw"] == [mover.seat]
        await step(ana, ben)
        assert [text.split()[0] for text in texts(ana)[-3:]] == ["offer", "withdraw", "move"]
        await asyncio.gather(ana.offer("draw"), ben.offer("draw"))
        await until(lambda: ana.state["outcome"] and ben.state["outcome"], "the draw")
        assert (ana.state["outcome"]["reason"], ana.state["seal"]["is_over"]) == ("agreed", True)


async def test_a_second_offer_in_one_position_is_refused_before_it_is_signed(server):
    async with sealed_pair(server.address) as (ana, _):
        await ana.offer("draw")
        ana.sealing.match.say("withdraw")
        await ana.say("Sent with this line's answer.")
        await until(lambda: not ana.state["offers"]["draw"], "the withdrawal")
        with pytest.raises(Refusal, match="offered a draw already"):
            await ana.offer("draw")
        assert ana.sealing.match.outstanding is None


def test_a_sealing_serves_one_session():
    ticket, sealing = Ticket.to_join("127.0.0.1:1/K7QF-2M9X", name="Ben", sealed="prefer"), Sealing()
    Session(ticket, sealing=sealing)
    with pytest.raises(DuelhallError, match="serves one session"):
        Session(ticket, sealing=sealing)


async def test_a_resignation_is_signed_and_the_rematch_requires_sealing_with_a_new_secret(server):
    async with sealed_pair(server.address) as (ana, ben):
        await ana.resign()
        assert "resign" in texts(ana)
        await until(lambda: ben.state["outcome"], "the resignation")
        await asyncio.gather(ana.offer("rematch"), ben.offer("rematch"))
        await until(lambda: ana.state["rematch"], "the rematch")
    first, second = (each.ticket.to_rematch(ana.state["rematch"]) for each in (ana, ben))
    with pytest.raises(Refusal, match="requires a sealed match"):
        await Session(first.changed(sealed=None)).__aenter__()
    async with checked(first) as ana_again, checked(second) as ben_again:
        await settled(ana_again, ben_again)
        assert ana_again.sealing.is_sealed
        assert not set(texts(ana_again)) & set(texts(ana))


async def test_an_abort_that_the_server_would_refuse_is_never_signed(server):
    async with sealed_pair(server.address) as (ana, ben):
        with pytest.raises(Refusal, match="Ben is connected"):
            await ana.abort()
        assert ana.sealing.match.outstanding is None
        await step(ana, ben)


async def test_a_host_who_never_returns_for_the_deal_is_not_timed_and_can_be_aborted_on(server):
    ticket = Ticket.to_create(
        server.address, "dream-duel", name="Ana", sealed="prefer", clock=TimeControl(seconds=60)
    )
    async with checked(ticket) as ana:
        invite = f"{server.address}/{ana.ticket.room}"
    async with checked(Ticket.to_join(invite, name="Ben", sealed="prefer")) as ben:
        assert (ben.state["waiting_for"], ben.state["clock"]["running"]) == ([0], [])
        assert not ben.sealing.is_sealed
        await ben.abort()
        assert (ben.state["outcome"]["reason"], texts(ben)[-1]) == ("aborted", "abort")


@pytest.mark.long
async def test_an_unpaid_duty_runs_the_clock_and_the_timeout_is_a_claim_that_discloses_nothing(server):
    async with sealed_pair(server.address, clock=TimeControl(seconds=4)) as (ana, ben):
        await step(ana, ben)
        await step(ben, ana)
        await ben.close()
        await ana.act(ana.prompt["actions"][0])
        await until(lambda: ana.state["outcome"], "the timeout")
        assert (ana.state["outcome"]["winner"], ana.state["seal"]["is_over"]) == (0, False)
        assert ana.history[-1]["text"] == "The server says that Ben has run out of time."
        assert texts(ana)[-1].splitlines()[-1].startswith("open ")
        assert ana.sealing.match.next_request() is None


async def test_a_seat_whose_journal_is_lost_stops_and_can_still_resign(server, tmp_path):
    async with sealed_pair(server.address, folder=tmp_path) as (ana, ben):
        await ana.close()
        (tmp_path / "ana.sealed").unlink()
        async with checked(ana.ticket, tmp_path / "ana.sealed") as again:
            with pytest.raises(Halted, match=r"journal is not here.*you can still resign"):
                await anext(again.turns())
            assert (again.prompt, again.state["view"]["hand"], again.sealing.is_sealed) == (None, None, False)
            await again.resign()
        await until(lambda: ben.state["outcome"], "the resignation")
        assert ben.history[-1]["text"] == "The server says that Ana has resigned."
        assert not (tmp_path / "ana.sealed").exists()


async def test_a_journal_is_used_by_one_session_at_a_time(server, relay_to, tmp_path):
    relay = await relay_to(server)
    async with sealed_pair(relay.address, folder=tmp_path, guests_address=server.address) as (ana, _):
        # If Ana heard that her seat is taken, her session would end and give up the journal.
        relay.silence()
        async with checked(ana.ticket.changed(server=server.address), tmp_path / "ana.sealed") as twin:
            assert "open in another program" in str(twin.sealing.halted)
        relay.cut()


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), [SETTINGS[0], SETTINGS[3], SETTINGS[4]])
@pytest.mark.parametrize("on_fallback", ["warn", "wait"])
async def test_a_client_without_the_rules_is_warned_and_plays_by_trusting(server, game, options, on_fallback):
    ticket = Ticket.to_create(server.address, game, name="Ana", options=options, sealed="prefer")
    async with checked(ticket) as ana:
        ticket = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")
        async with Session(ticket, sealing=Sealing(on_fallback=on_fallback)) as ben:
            warning = await anext(ben.updates())
            assert warning["reason"].endswith("Whoever runs this server could see your cards.")
            assert ben.sealing.awaits_consent == (on_fallback == "wait")
            await ben.accept_fallback()
            await settled(ana, ben)
            await step(ana, ben)
            await play_out(Random(3), ana, ben)
            assert (ben.ticket.mode, ben.sealing.is_sealed) == ("trusting", False)
            assert not HANDLE.search(repr([ben.history, ben.state["view"]]))


async def test_a_fallback_that_is_accepted_after_closing_leaves_the_seat_to_the_next_session(
    server, tmp_path
):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="prefer")) as ana:
        ticket = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")
        journal = tmp_path / "ben.sealed"
        async with Session(ticket, sealing=Sealing(journal=journal, on_fallback="wait")) as closed:
            assert closed.sealing.awaits_consent
        with pytest.raises(DuelhallError, match="This session is closed"):
            await closed.accept_fallback()
        assert (closed.ticket.mode, journal.exists()) == (None, False)
        async with Session(closed.ticket, sealing=Sealing(journal=journal)) as ben:
            assert ben.sealing.halted is None


async def test_a_bot_that_changes_its_view_changes_no_later_one(server):
    async with sealed_pair(server.address, "seven-wonders-duel", options={"draft": "preset"}) as (ana, ben):
        await settled(ana, ben)
        for city in ana.state["view"]["cities"]:
            city["prices"]["pyramids" if "pyramids" in city["prices"] else "piraeus"]["total"] = -1
        await step(ana, ben, choose=lambda actions: next(each for each in actions if "discard" in each))
        assert all(
            price["total"] >= 0 for city in ben.state["view"]["cities"] for price in city["prices"].values()
        )
