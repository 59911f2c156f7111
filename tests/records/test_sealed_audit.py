"""The record that a sealed seat saves at the end, and what it tells its player."""

import asyncio
import json
from random import Random

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import Sealing, Session, Ticket
from duelhall_client.library.sealed import record as sealed_record
from duelhall_protocol.records import parse_record
from duelhall_protocol.sealed_records import write_down
from duelhall_server.records import replay, verify
from tests.support.processes import until
from tests.support.sealed import checked, play_out, sealed_pair, settled, step


def saved(audit):
    return json.loads(audit.record.read_text())


@pytest.fixture
async def server_that_drops_a_post(serve_here, redis, monkeypatch):
    def without_the_last_post(*, posts, **fields):
        return write_down(posts=posts[:-1], **fields)

    monkeypatch.setattr("duelhall_server.rooms.record.write_down", without_the_last_post)
    return await serve_here(redis.url)


@pytest.mark.long
async def test_a_checked_seat_writes_its_own_record_with_both_hands(server_that_drops_a_post, tmp_path):
    async with sealed_pair(server_that_drops_a_post.address) as (ana, ben):
        await play_out(Random(1), ana, ben)
        audit = await Auditor(ben, tmp_path)()
        secret, posts = (
            ben.sealing.match.transcript.journal.content.secret,
            ben.sealing.match.transcript.posts,
        )
    assert (audit.is_sound, audit.finding) == (
        True,
        "Verified: every post and proof holds, and the outcome follows.",
    )
    assert secret not in audit.record.read_text()
    record = parse_record(saved(audit))
    assert (record.players, record.posts) == (["Ana", "Ben"], posts)
    assert (record.journal.seat, record.journal.mode, record.journal.length) == (1, "sealed", len(posts))
    played = replay(record)
    for seat in (ana, ben):
        assert played.state(played.moves, seat.seat)["view"] == seat.state["view"]
        assert played.state(played.moves, seat.seat)["events"] == seat.history


async def test_shares_that_never_come_hold_nothing_up(server, tmp_path, monkeypatch):
    monkeypatch.setattr(sealed_record, "_CLOSING_SECONDS", 0.05)
    async with sealed_pair(server.address) as (ana, ben):
        ben.sealing.match.halt("The test says so.")
        await ana.resign()
        assert (await Auditor(ana, tmp_path)()).is_sound
        assert ben.state["seal"]["yours"]


async def test_an_unsigned_resignation_is_reported_as_the_servers_claim(server, dial, tmp_path):
    async with sealed_pair(server.address) as (ana, ben):
        await step(ana, ben)
        await ben.close()
        await (await (await dial(server)).sit("join", room=ben.ticket.room, token=ben.ticket.token)).ask(
            "resign"
        )
        await until(lambda: ana.state["outcome"], "the resignation")
        audit = await Auditor(ana, tmp_path)()
    assert audit.finding == "Verified: every post and proof holds. The outcome is only the server's claim."
    assert saved(audit)["is_claimed"]


async def test_a_seat_that_stopped_the_match_does_not_call_it_verified(server, tmp_path):
    async with sealed_pair(server.address) as (ana, _):
        ana.sealing.match.halt("The test says so.")
        await ana.resign()
        audit = await Auditor(ana, tmp_path)()
    assert (audit.is_sound, "this client stopped the match" in audit.finding) == (False, True)
    assert "had stopped the match" in verify(parse_record(saved(audit)))[-1]


async def test_a_lost_journal_verifies_nothing_and_replaces_no_saved_record(server, tmp_path):
    async with sealed_pair(server.address) as (ana, _):
        await ana.resign()
        first = await Auditor(ana, tmp_path / "kept")()
    kept = saved(first)
    async with checked(ana.ticket, tmp_path / "lost.sealed") as again:
        audit = await Auditor(again, tmp_path / "fresh")()
        assert (audit.is_sound, "your journal is not here" in audit.finding) == (False, True)
        assert await Auditor(again, tmp_path / "kept")() == first
    assert saved(first) == kept


async def trusting_audit(server, home):
    async with checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")) as ana:
        ticket = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="prefer")
        async with Session(ticket, sealing=Sealing()) as ben:
            await settled(ana, ben)
            await asyncio.gather(ana.resign(), until(lambda: ben.state["outcome"], "the resignation"))
            return await Auditor(ben, home)()


async def test_a_trusting_seat_fetches_its_record_and_says_what_is_not_checked(server, tmp_path):
    audit = await trusting_audit(server, tmp_path)
    assert (audit.is_sound, audit.finding.endswith("What you were shown is not checked.")) == (True, True)
    record = parse_record(saved(audit))
    assert "trusted the server" in verify(record)[-1]
    assert [replay(record).shown_as(1, seat) for seat in (0, 1)] == [0, 1]


async def test_a_trusting_seat_holds_the_servers_record_against_its_journal(
    server_that_drops_a_post, tmp_path
):
    audit = await trusting_audit(server_that_drops_a_post, tmp_path)
    assert (audit.is_sound, "CHECK FAILED. The record stops after post" in audit.finding) == (False, True)


async def test_a_fallback_keeps_its_mark(server, tmp_path):
    async with (
        checked(Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="prefer")) as ana,
        Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await until(lambda: ana.state["view"] and ben.state["view"], "the deal")
        await ana.resign()
        await until(lambda: ben.state["outcome"], "the resignation")
        audits = [await Auditor(each, tmp_path)() for each in (ana, ben)]
    assert [(audit.is_sound, "not sealed" in audit.finding) for audit in audits] == [
        (True, True),
        (True, False),
    ]
    findings = [" ".join(verify(parse_record(saved(audit)))) for audit in audits]
    assert ["could see your cards" in each for each in findings] == [True, False]
    assert saved(audits[0])["format"] == 1
