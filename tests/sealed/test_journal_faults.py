"""A sealed seat's journal cannot be written, is deleted, or is damaged."""

import errno
import os
import resource
from contextlib import contextmanager
from random import Random

import pytest

from duelhall_client.library import Halted, Ticket
from duelhall_client.library.journal import Journal
from duelhall_client.library.sealed.journal import DamagedJournal, NewerJournal, SealedJournal
from tests.support.processes import until
from tests.support.sealed import checked, play_out, sealed_pair, settled, step
from tests.support.sealed_rig import Rig
from tests.support.sealed_styles import STYLES

pytestmark = pytest.mark.timeout(60)
UNWRITABLE = r"Cannot write .*ana\.sealed .*resume the match.*you can still resign"


@contextmanager
def files_up_to(size):
    """It stands in for a disk that fills up, even in the middle of a write."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
async def locking(server, tmp_path):
    """Both seats are about to lock. Only Ana's journal is a file."""
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ana", sealed="require")
    async with checked(ticket, tmp_path / "ana.sealed") as ana:
        ticket = Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben", sealed="require")
        async with checked(ticket) as ben:
            await settled(ana, ben)
            await step(ana, ben)
            yield ana, ben, tmp_path / "ana.sealed"


def posts(session):
    return session.sealing.match.transcript.posts


@pytest.mark.long
@pytest.mark.parametrize("room", [0, 40, 130], ids=["nothing fits", "half fits", "only the sum is cut"])
async def test_a_text_that_cannot_be_written_is_not_sent_and_the_seat_resumes_whole(locking, room):
    ana, ben, path = locking
    before = len(posts(ben))
    with files_up_to(path.stat().st_size + room), pytest.raises(Halted, match=UNWRITABLE):
        await ana.act(ana.prompt["actions"][0])
    # There is space again while the halted seat looks on.
    await ben.act(ben.prompt["actions"][0])
    await until(lambda: posts(ana) == posts(ben), "Ben's lock")
    assert (len(posts(ben)), ana.prompt, ana.pending) == (before + 1, None, None)
    await ana.close()
    assert [update["type"] async for update in ana.updates()].count("halted") == 1
    async with checked(ana.ticket, path) as again:
        assert again.history[: len(ana.history)] == ana.history
        await play_out(Random(1), again, ben)


async def test_a_post_that_cannot_be_noted_halts_the_seat_which_sees_the_match_end(locking):
    ana, ben, path = locking
    with files_up_to(path.stat().st_size + 40):
        await ben.act(ben.prompt["actions"][0])
        with pytest.raises(Halted, match=UNWRITABLE):
            await play_out(Random(1), ana)
        await ben.resign()
        await until(lambda: ana.state["outcome"], "the resignation")
    assert ana.state["seal"]["is_over"]
    await ana.close()
    async with checked(ana.ticket, path) as again:
        assert (again.sealing.halted, again.history) == (None, ana.history)


async def test_a_text_that_cannot_be_synced_is_not_sent_until_the_next_run(locking, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ana, ben, path = locking
    action = ana.prompt["actions"][-1]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        with pytest.raises(Halted, match="Free some space"):
            await ana.act(action)
    await ben.act(ben.prompt["actions"][0])
    assert ben.state["seal"]["locks"] == [0, 1]
    await ana.close()
    async with checked(ana.ticket, path) as again:
        await settled(again, ben)
        assert any(post.seat == 0 and post.text.endswith(action) for post in posts(ben))


@pytest.mark.parametrize("is_noticed_first", [True, False])
async def test_a_seat_resigns_on_a_full_disk(locking, is_noticed_first):
    ana, ben, _ = locking
    with files_up_to(0):
        if is_noticed_first:
            with pytest.raises(Halted):
                await ana.act(ana.prompt["actions"][0])
        await ana.resign()
    await until(lambda: ben.state["outcome"], "the resignation")
    assert ana.state["outcome"]["winner"] == ben.state["outcome"]["winner"] == ben.seat


async def test_a_seat_that_cannot_begin_its_journal_posts_nothing_and_begins_later(server, tmp_path):
    ticket = Ticket.to_create(server.address, "dream-duel", name="Ben", sealed="require")
    async with checked(ticket) as ben:
        ticket = Ticket.to_join(f"{server.address}/{ben.ticket.room}", name="Ana", sealed="require")
        with files_up_to(40):
            async with checked(ticket, tmp_path / "ana.sealed") as ana:
                assert "Cannot write" in str(ana.sealing.halted)
        async with checked(ana.ticket, tmp_path / "ana.sealed") as again:
            await settled(again, ben)
            await step(again, ben)


async def test_a_journal_that_is_deleted_during_play_halts_the_seat(locking):
    ana, ben, path = locking
    path.unlink()
    with pytest.raises(Halted, match=r"ana\.sealed, has been deleted or moved.*you can still resign"):
        await ana.act(ana.prompt["actions"][0])
    await ana.resign()
    await until(lambda: ben.state["outcome"], "the resignation")
    assert (ben.state["seal"]["locks"], path.exists()) == ([0, 0], False)


async def test_a_damaged_journal_halts_the_seat_and_is_left_as_it_is(locking):
    ana, ben, path = locking
    await ana.close()
    path.write_bytes(damaged := path.read_bytes().replace(b"link", b"lank", 1))
    async with checked(ana.ticket, path) as again:
        with pytest.raises(Halted, match=r"ana\.sealed, is damaged.*you can still resign"):
            await anext(again.turns())
        await again.resign()
    await until(lambda: ben.state["outcome"], "the resignation")
    assert path.read_bytes() == damaged


async def test_a_journal_that_has_lost_its_end_halts_the_seat(server, tmp_path):
    path = tmp_path / "ana.sealed"
    async with sealed_pair(server.address, folder=tmp_path) as (ana, ben):
        older = path.read_bytes()
        for _ in range(3):
            await step(ana, ben)
        await ana.close()
        path.write_bytes(older)
        async with checked(ana.ticket, path) as again:
            assert "a post that its journal here does not have" in str(again.sealing.halted)


@pytest.mark.parametrize("byte", [b"7", b"\n", b"\0"])
def test_no_changed_byte_frees_a_seat_from_its_outstanding_text(disk, byte):
    rig = Rig(STYLES["dream-duel"], disk, seed=1)
    client, request = next(each for each in rig.requests() if each[1]["text"].startswith("link "))
    whole, content = client.path.read_bytes(), client.match.transcript.journal.content
    assert content.outstanding == request["text"]
    for place in range(len(whole)):
        client.path.write_bytes(whole[:place] + byte + whole[place + 1 :])
        try:
            read = SealedJournal.open(client.path).content
        except DamagedJournal:
            continue
        assert read == content, place


def test_a_newer_releases_journal_is_not_called_damaged(tmp_path):
    Journal(tmp_path / "ana.sealed").append("content", {"format": 2}, sync=False)
    with pytest.raises(NewerJournal, match="so upgrade this one"):
        SealedJournal.open(tmp_path / "ana.sealed")
