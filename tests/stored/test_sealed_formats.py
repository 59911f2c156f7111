"""Room format 4, a sealed seat's files, and record format 3. The samples are never made again.

Each folder has a room, what a spectator and one player who owed nothing were shown, and the seats' files.
"""

import asyncio
import secrets
import shutil
from contextlib import AsyncExitStack
from random import Random

import pytest

from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.library import Ticket, Witness
from duelhall_client.library.files import read_json
from duelhall_client.library.saved_seats import SeatFolder, read_ticket
from duelhall_protocol.records import parse_record
from duelhall_protocol.seats import SEATS, other
from duelhall_server.records import replay, verify
from tests.support.processes import until
from tests.support.samples import STORED, cut_to, restore
from tests.support.sealed import checked, settled, step
from tests.support.stores import field_of

SEALED = ["waiting-for-a-hello", "mid-deal", "mid-lock", "waiting-for-a-link", "mid-splendor-duel"]
FINISHED = ["sealed-finished", "sealed-ended-by-the-server", "ordinary-finished"]


class Match:
    def __init__(self, folder, sample, server, sessions):
        self.folder, self.sample, self.server, self._sessions = folder, sample, server, sessions

    async def enter(self, ticket, journal=None, **options):
        ticket = ticket.changed(server=self.server.address)
        return await self._sessions.enter_async_context(checked(ticket, journal, **options))

    async def resume(self, seat):
        path = self.folder / f"seat-{seat}.json"
        witness = Witness(path.with_suffix(".journal"))
        return await self.enter(read_ticket(path), path.with_suffix(".sealed"), witness=witness)

    def assert_shown_the_same(self, session):
        then = self.sample["player"]
        more = {"seat": session.seat, "match_code": session.sealing.code, "events": session.history}
        assert cut_to(then, session.state | more) == then

    async def resume_both(self):
        first = await self.resume(self.sample["player"]["seat"])
        self.assert_shown_the_same(first)
        return sorted([first, await self.resume(other(first.seat))], key=lambda session: session.seat)

    async def assert_verifies(self, session):
        await until(lambda: session.state["outcome"], "the end")
        audit = await Auditor(session, self.folder)()
        assert audit.is_sound, audit.finding
        return audit


@pytest.fixture
async def stored(redis, serve_here, tmp_path, dial):
    prefix = secrets.token_hex(4)
    server = await serve_here(redis.url, key_prefix=prefix)

    async def open_sample(name, under="room-format-4"):
        folder = shutil.copytree(STORED / under / name, tmp_path / "sample")
        sample = restore(redis, folder / "room.json", prefix)
        assert field_of(redis, sample["code"], "room", prefix)["format"] == 4
        watcher = await (await dial(server)).sit("watch", room=sample["code"])
        assert cut_to(sample["spectator"], watcher.state) == sample["spectator"]
        match = Match(folder, sample, server, sessions)
        match.watcher = watcher
        return match

    async with AsyncExitStack() as sessions:
        yield open_sample


async def play_on(match, ana, ben):
    await settled(ana, ben)
    rng = Random(0)
    for _ in range(6):
        await step(ana, ben, choose=rng.choice)
    await ben.resign()
    assert "the outcome follows" in (await match.assert_verifies(ana)).finding
    assert not ana.state["seal"]["yours"]


@pytest.mark.parametrize("stage", SEALED)
async def test_a_sealed_match_plays_on_from_any_stage(stored, stage):
    match = await stored(f"sealed-{stage}")
    assert [read_ticket(match.folder / f"seat-{seat}.json").format for seat in SEATS] == [2, 2]
    await play_on(match, *await match.resume_both())


async def test_a_lock_that_was_outstanding_is_sent(stored):
    match = await stored("sealed-mid-lock")
    ana, ben = await match.resume_both()
    await settled(ana, ben)
    assert ana.state["view"]["last_clash"]["number"] == match.sample["player"]["view"]["clash"]


async def test_an_invite_that_nobody_had_accepted_gives_a_sealed_match(stored):
    match = await stored("sealed-unjoined")
    ana = await match.resume(0)
    ben = await match.enter(Ticket.to_join(f"127.0.0.1/{ana.ticket.room}", name="Ben", sealed="require"))
    await play_on(match, ana, ben)


async def test_a_fallback_plays_on_and_keeps_its_mark(stored):
    async def play_out(session):
        async for prompt in session.turns():
            await session.act(prompt["actions"][0])

    match = await stored("ordinary-fallback")
    ana, ben = await match.resume_both()
    await asyncio.gather(play_out(ana), play_out(ben))
    assert "not sealed" in (await match.assert_verifies(ana)).finding


@pytest.mark.parametrize("name", FINISHED)
async def test_a_finished_room_gives_the_same_record_a_replay_and_a_rematch(stored, name):
    match = await stored(name)
    then, record = match.sample["record"], (await match.watcher.ask("record", format=3))["record"]
    assert cut_to(then, record | {"remarks": then.get("remarks")}) == then
    assert (await match.watcher.ask("replay"))["length"] == len(replay(parse_record(record)).steps)
    ana, ben = await match.resume_both()
    await match.assert_verifies(ana)
    await ana.offer("rematch")
    await ben.offer("rematch")
    assert ben.state["rematch"]


async def test_an_exported_sealed_seat_verifies_imports_and_plays_on(stored, finished, tmp_path):
    match = await stored("exported-sealed-seat", under="")
    path = match.folder / "exported-seat.json"
    assert "Verified so far." in await asyncio.to_thread(finished, "ben", "verify", path)
    await asyncio.to_thread(finished, "ben", "seat", "import", path)
    (seat,) = SeatFolder(tmp_path / "ben").list().seats
    ben = await match.enter(seat.ticket, seat.sealed_journal)
    match.assert_shown_the_same(ben)
    assert ben.state["view"]["lock"]
    await play_on(match, await match.resume(0), ben)


@pytest.mark.parametrize("name", ["dream-duel", "seven-wonders-duel", "splendor-duel", "claimed"])
def test_a_saved_sealed_record_verifies_and_replays(name):
    record = parse_record(read_json(STORED / "record-format-3" / f"{name}.json"))
    assert "those that your journal had" in verify(record)[-1]
    played = replay(record)
    last = len(played.steps) - 1
    assert played.state(last, None)["outcome"] == record.outcome
    assert [played.shown_as(last, seat) for seat in SEATS] == ([None, None] if record.is_claimed else [0, 1])
