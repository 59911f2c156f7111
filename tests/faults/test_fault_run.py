"""A short fault run, and the proof that its check can fail. `scripts/soak faults` is the long one."""

import asyncio
import copy
from random import Random
from types import SimpleNamespace

import pytest

from duelhall_client.library import Ticket
from duelhall_protocol.records import parse_record
from duelhall_server.kit.sealed_matches import play_on, random_table
from tests.faults.audit import audit, audit_journal
from tests.faults.player import Log, play, play_sealed
from tests.faults.run import FAULTS, FILL_DISK, KILL_REDIS, FaultRun, schedule
from tests.faults.traps import Traps
from tests.records.sealed_tables import record_of
from tests.support.games import GAMES


@pytest.mark.long
@pytest.mark.timeout(360)
async def test_no_fault_loses_or_doubles_a_move(started, redis_program, tmp_path):
    report = await FaultRun(redis_program, tmp_path, seed=1, tables=4).run(schedule(len(FAULTS), seed=1))
    assert report.findings == []
    assert report.faults.keys() == set(FAULTS) - report.skipped
    assert report.skipped <= {FILL_DISK}
    assert report.matches.keys() == {name for game in GAMES for name in (game, f"{game}, sealed")}
    assert min(report.takebacks["ordinary"], report.takebacks["sealed"]) > 0


@pytest.mark.long
async def test_a_redis_with_no_append_only_file_is_found_out(started, redis_program, tmp_path):
    report = await FaultRun(redis_program, tmp_path, seed=1, tables=2, durable=False).run([KILL_REDIS])
    findings = "\n".join(report.findings)
    # A room that was opened after the snapshot is lost whole, and so has no record.
    assert "confirmed moves are not" in findings or "no longer exists" in findings


async def audited_match(server, sealed, play_seat):
    ticket, logs = Ticket.to_create(server.address, "dream-duel", name="Ana", sealed=sealed), [Log(), Log()]
    guests = []

    def invite(code):
        guest = Ticket.to_join(f"{server.address}/{code}", name="Ben", sealed=sealed)
        playing = play_seat(guest, logs[1], Random(1), on_seated=lambda _: None, on_move=lambda: None)
        guests.append(asyncio.create_task(playing))

    await play_seat(ticket, logs[0], Random(0), on_seated=invite, on_move=lambda: None)
    await guests[0]
    return logs


def check_tampering_is_noticed(logs, *more):
    assert audit(logs) == []
    for tamper, finding in [
        (lambda log: log.moves.pop(), "confirmed moves are not"),
        (lambda log: log.moves.append(log.moves[-1]), "confirmed moves are not"),
        (lambda log: log.moves.append((99, log.moves.pop()[1])), "answered other prompts"),
        (lambda log: log.events.append(log.events[-1]), "events that it saw"),
        (lambda log: log.record["moves"].pop(), "does not verify"),
        (lambda log: log.record["moves"].insert(0, log.record["moves"][0]), "different records"),
        (lambda log: setattr(log, "record", None), "did not end"),
        *more,
    ]:
        tampered = copy.deepcopy(logs)
        tamper(tampered[0])
        assert finding in " ".join(audit(tampered))


async def test_the_audit_notices_one_move_or_event_too_many_or_too_few(server):
    check_tampering_is_noticed(await audited_match(server, None, play))


@pytest.mark.long
async def test_the_audit_of_a_sealed_match_also_notices_a_lost_post_or_a_second_text(server, tmp_path):
    def play_seat(ticket, log, rng, **hooks):
        return play_sealed(ticket, log, rng, tmp_path / ticket.name, Traps(), **hooks)

    logs = await audited_match(server, "require", play_seat)
    for seat, log in enumerate(logs):
        log.texts_read = {post.text for post in log.journal.posts if post.seat == seat}
    check_tampering_is_noticed(
        logs,
        (lambda log: log.journal.posts.pop(9), "posts in its journal"),
        (lambda log: log.record["posts"].pop(9), "does not verify"),
        (lambda log: log.texts_read.add("move call nothing"), "texts that it sent"),
    )


@pytest.mark.long
def test_the_audit_excuses_only_the_one_text_that_the_ending_overtook():
    rng = Random(11)
    table, overtaken = random_table(GAMES["splendor-duel"], rng, {}), None
    for _, _, step in play_on(table, rng):
        if step.referee.outcome:
            break
        overtaken = table.owed_text(0)
    assert (table.posts[-1].seat, overtaken.split()[0]) == (1, "ring")
    record, journal = parse_record(record_of(table)), SimpleNamespace(posts=table.posts, outstanding=None)

    def findings(seat, *unposted):
        sent = {post.text for post in table.posts if post.seat == seat}.union(unposted)
        return len(list(audit_journal(seat, Log(journal=journal, texts_read=sent), record)))

    assert findings(0, overtaken) == 0
    assert findings(0, overtaken, f"{overtaken}00") == 1
    assert findings(0, overtaken.replace("#", "#9")) == 1
    assert findings(1, table.posts[-1].text + "00") == 1
