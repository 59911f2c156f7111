"""Whatever happens to a player's files, an honest server is not accused, and a cheat still is."""

import asyncio
import json
from contextlib import suppress

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import DuelhallError, Session, Ticket, Witness
from duelhall_protocol.records import BadRecord, Unverifiable, parse_record
from duelhall_server.records import verify
from tests.privacy.test_dishonest_server import (
    ChangesALock,
    Honest,
    RefusesALegalAction,
    ResignsForThePlayer,
    ShowsAFalseView,
    front,
    play_out,
)
from tests.support.processes import until
from tests.support.staging import stage


class Match:
    """Ana plays in several runs, with a journal, against an opponent who always answers."""

    def __init__(self, ticket, home):
        self.ticket, self.home, self.journal = ticket, home, home / "journal"

    def session(self, witness=None):
        def save(ticket):
            self.ticket = ticket

        return Session(self.ticket, save=save, witness=witness or Witness(self.journal))

    async def play(self, moves, witness=None):
        async with self.session(witness) as session:
            await make_moves(session, moves)

    async def finish(self, witness=None):
        async with self.session(witness) as session:
            await play_out(session)
            return await Auditor(session, self.home)()


async def make_moves(session, moves):
    last = session.state["answered"] + moves
    async for prompt in session.turns():
        if prompt["id"] > last:
            return
        await session.act(prompt["actions"][0])


@pytest.fixture
async def match(server, redis, tmp_path):
    ana, ben = await stage(redis, server, "dream-duel")
    async with Session(ben) as opponent:
        answering = asyncio.create_task(play_out(opponent))
        yield Match(ana, tmp_path)
        answering.cancel()
        await asyncio.wait([answering])


def assert_not_verified(audit, reason):
    assert not audit.is_sound
    assert audit.finding.startswith("Not verified."), audit.finding
    assert reason in audit.finding
    with pytest.raises(Unverifiable):
        verify(parse_record(json.loads(audit.record.read_text())))


def without_the_first_move(data):
    return data.replace(next(line for line in data.splitlines() if line.startswith(b'["sent"')), b"")


def zeroed(data, start, end):
    return data[:start] + bytes(end - start) + data[end:]


NO_NOTES, DAMAGED = "has no notes of that moment", "lost or damaged"
MISHAPS = {
    "emptied": (lambda data: b"", NO_NOTES),
    "cut short": (lambda data: data[: len(data) // 2], NO_NOTES),
    "zero-filled": (lambda data: bytes(len(data)), NO_NOTES),
    "its end zero-filled": (lambda data: zeroed(data, len(data) // 2, len(data)), NO_NOTES),
    "its middle zero-filled": (lambda data: zeroed(data, len(data) // 4, len(data) * 3 // 4), DAMAGED),
    "a line removed": (without_the_first_move, DAMAGED),
    "a digit changed": (lambda data: data.replace(b'"sparks":3', b'"sparks":2', 1), DAMAGED),
    "a move changed": (lambda data: data.replace(b'"action":"', b'"action":"x', 1), DAMAGED),
    "a note of the wrong shape": (lambda data: data + b'\n["seen",7]\n["sent",{}]', DAMAGED),
    "saved as UTF-16": (lambda data: data.decode().encode("utf-16"), NO_NOTES),
}


@pytest.mark.parametrize(("mishap", "reason"), MISHAPS.values(), ids=MISHAPS)
async def test_a_spoiled_journal_is_not_verified(match, mishap, reason):
    await match.play(4)
    match.journal.write_bytes(mishap(match.journal.read_bytes()))
    assert_not_verified(await match.finish(), reason)


async def test_a_deleted_journal_is_not_verified(match):
    await match.play(2)
    match.journal.unlink()
    assert_not_verified(await match.finish(), NO_NOTES)


async def test_a_journal_that_is_deleted_during_play_is_not_verified_after_resuming(match):
    async with match.session() as session:
        await make_moves(session, 2)
        match.journal.unlink()
        await make_moves(session, 2)
    assert_not_verified(await match.finish(), DAMAGED)


async def test_a_journal_that_cannot_be_read_stops_nothing(match):
    await match.play(2)
    match.journal.unlink()
    match.journal.mkdir()
    assert_not_verified(await match.finish(), "could not all be saved")


@pytest.mark.parametrize("moves_since", [1, 3])
async def test_an_old_copy_of_the_whole_home_is_not_verified(match, moves_since):
    await match.play(2)
    ticket, journal = match.ticket, match.journal.read_bytes()
    await match.play(moves_since)
    match.ticket = ticket
    match.journal.write_bytes(journal)
    assert_not_verified(await match.finish(), NO_NOTES)


async def test_an_old_copy_of_the_seat_file_alone_still_verifies(match):
    ticket = match.ticket
    await match.play(3)
    match.ticket = ticket
    assert (await match.finish()).is_sound


async def test_a_bot_that_resumes_with_a_new_witness_is_not_verified(match):
    await match.play(2, Witness())
    assert_not_verified(await match.finish(Witness()), NO_NOTES)


async def test_a_move_that_never_arrived_may_be_made_otherwise_on_another_computer(match):
    async with match.session() as session:
        prompt = await anext(session.turns())
    witness = Witness(match.journal)
    witness.sends(prompt["id"], prompt["actions"][-1])
    witness.doubts("moved")
    await match.play(2, Witness())
    assert (await match.finish()).is_sound


async def test_a_resignation_from_another_copy_is_not_verified(match):
    await match.play(2)
    async with match.session(Witness()) as other_copy:
        await other_copy.resign()
    assert_not_verified(await match.finish(), "you resigned")


async def test_a_draw_that_another_copy_offered_is_not_verified(server, redis, tmp_path):
    ana, ben = await stage(redis, server, "dream-duel")
    async with Session(ana) as other_copy:
        await other_copy.offer("draw")
    async with Session(ana) as session, Session(ben) as opponent:
        await opponent.offer("draw")
        await until(lambda: session.state["outcome"])
        assert_not_verified(await Auditor(session, tmp_path)(), "agreed to a draw")


async def test_no_crash_between_two_writes_or_inside_one_leads_to_an_accusation(match, tmp_path):
    async with match.session() as session:
        await make_moves(session, 2)
        await session.resign()
    whole = match.journal.read_bytes()
    ends = [end for end in range(len(whole)) if whole[end : end + 1] == b"\n"]
    for end in [*ends, *(end + 9 for end in ends), len(whole)]:
        match.journal.write_bytes(whole[:end])
        audit = await match.finish()
        audit.record.unlink()
        assert audit.is_sound == (end >= whole.index(b'"resign"]') + 9), audit.finding
        assert "FAILED" not in audit.finding


async def test_half_a_line_from_a_crash_does_no_harm(match):
    for tail in (b'\n["sent",{"prompt":3,"ac', bytes(4096)):
        await match.play(2)
        match.journal.write_bytes(match.journal.read_bytes() + tail)
    assert (await match.finish()).is_sound


async def test_one_journal_can_serve_match_after_match(server, tmp_path):
    for _ in range(2):
        match = Match(Ticket.to_create(server.address, "dream-duel", name="Ana"), tmp_path)
        async with (
            match.session() as ana,
            Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
        ):
            await asyncio.gather(play_out(ana), play_out(ben))
        assert (await match.finish()).is_sound


async def test_a_saved_record_is_not_replaced_by_one_with_fewer_notes(match):
    saved = (await match.finish()).record.read_bytes()
    match.journal.unlink()
    audit = await match.finish()
    assert (audit.is_sound, audit.record.read_bytes()) == (True, saved)


@pytest.mark.parametrize(
    "change", [{"format": 6}, {"rules": 2}, {"game": "chess"}, {"options": {"expansion": "on"}}], ids=str
)
async def test_a_record_that_needs_a_newer_duelhall_is_not_verified(match, change):
    record = json.loads((await match.finish()).record.read_text())
    with pytest.raises(Unverifiable, match="newer Duelhall"):
        verify(parse_record(record | change))


async def test_notes_that_release_0_1_kept_accuse_only_with_proof(match):
    record = json.loads((await match.finish()).record.read_text())
    for seen in record["witness"]["seen"]:
        seen.pop("since", None)
    lost = record["witness"]["sent"].pop(0)
    with pytest.raises(Unverifiable):
        verify(parse_record(record))
    offered = next(seen["prompt"] for seen in record["witness"]["seen"] if seen["prompt"])
    record["witness"]["sent"].append(lost | {"action": offered["actions"][-1]})
    with pytest.raises(BadRecord, match="which you did not send"):
        verify(parse_record(record))


class AgreesToADrawForThePlayer(Honest):
    def request(self, message):
        is_move = message["type"] == "act"
        return [{"type": "offer", "what": "draw", "ref": message["ref"]} if is_move else message]


CHEATS = {
    ChangesALock: "which you did not send",
    ShowsAFalseView: "a false view",
    RefusesALegalAction: "which was legal",
    ResignsForThePlayer: "You did not.",
    AgreesToADrawForThePlayer: "You did not.",
}


@pytest.mark.parametrize("excuse", ["moved", "rewound", "unsaved", "a lost start", "a broken link"])
@pytest.mark.parametrize("cheat", CHEATS)
async def test_no_doubt_excuses_a_cheat_that_the_client_watched(
    server, redis, relay_to, tmp_path, cheat, excuse
):
    ana, ben = await stage(redis, server, "dream-duel")
    witness = Witness()
    if excuse in ("moved", "rewound", "unsaved"):
        witness.doubts(excuse)

    async def oppose(session):
        async for _ in session.updates():
            with suppress(DuelhallError):
                if session.state["offers"]["draw"] == [1]:
                    await session.offer("draw")
                elif session.prompt:
                    await session.act(session.prompt["actions"][0])
            if session.state["outcome"]:
                return

    async with Session(ana) as opponent, front(server, cheat()) as address:
        opposing = asyncio.create_task(oppose(opponent))
        if excuse == "a lost start":
            async with Session(ben) as earlier:
                await make_moves(earlier, 1)
        relay = await relay_to(type("Front", (), {"port": int(address.split(":")[1])}))
        async with Session(ben.changed(server=f"ws://{relay.address}/"), witness=witness) as session:
            if excuse == "a broken link":
                relay.downstream = cut_once_after_a_move(relay, session, witness, cheat)
            await play_out(session)
            await opposing
            finding = (await Auditor(session, tmp_path)()).finding
    assert finding.startswith("CHECK FAILED.")
    assert CHEATS[cheat] in finding


def cut_once_after_a_move(relay, session, witness, cheat):
    """The player learns what became of a move only from a new connection."""
    cuts = []

    async def cut(chunk):
        # A refusal that the cut swallowed would be no cheat at all, since the move is then sent again.
        is_too_soon = cheat is RefusesALegalAction and not witness.notes["refused"]
        if cuts or not session.pending or is_too_soon:
            return True
        cuts.append(chunk)
        relay.cut()
        return False

    return cut


async def rematch_of(server):
    """Both players' tickets for a finished match, and the code of the rematch that neither has entered."""
    async with (
        Session(Ticket.to_create(server.address, "dream-duel", name="Ana")) as ana,
        Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        await ana.resign()
        await ana.offer("rematch")
        await ben.offer("rematch")
    return ana.ticket, ben.ticket, ben.state["rematch"]


@pytest.mark.parametrize("is_dealt", [False, True])
async def test_a_second_ticket_for_a_rematch_leaves_the_first_in_its_seat(server, is_dealt):
    ana, ben, code = await rematch_of(server)
    async with Session(ana.to_rematch(code)) as playing:
        if is_dealt:
            async with Session(ben.to_rematch(code)):
                await until(lambda: playing.state["view"])
        with pytest.raises(DuelhallError, match="begun from another copy of this seat"):
            await Session(ana.to_rematch(code)).__aenter__()
        await playing.say("still here")
