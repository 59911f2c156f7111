"""The journal binds a client to what a changed host has read, and is never used in part."""

import os

import pytest

from duelhall_client.library import Halted, Refusal, Sealing, Session
from duelhall_client.library.sealed.journal import SealedJournal
from duelhall_server.referee import referee_for
from tests.support.changed_host import assert_goes_on, assert_stopped, changed_host

HAL, GIL = 0, 1


@pytest.fixture
async def host(tmp_path):
    async with changed_host(tmp_path) as host:
        yield host


@pytest.fixture
async def called(host):
    await host.admit()
    await host.move()
    return host


@pytest.fixture
def synced(monkeypatch):
    """By inode, each file's size when it was last synced."""
    sizes, fsync = {}, os.fsync

    def note(descriptor):
        fsync(descriptor)
        sizes[os.fstat(descriptor).st_ino] = os.fstat(descriptor).st_size

    monkeypatch.setattr(os, "fsync", note)
    return sizes


def note_each_post(host, synced):
    """As each of the guest's posts arrives: the saved mode, and whether the journal on disk has it."""
    seen, store = [], host.store

    def note(post):
        status, content = host.journal.stat(), SealedJournal.open(host.journal).content
        is_saved = (
            post.text == content.outstanding and content.posts == host.table.posts[: len(content.posts)]
        )
        seen.append((host.ticket.mode, is_saved, synced.get(status.st_ino) == status.st_size))
        store(post)

    host.store = note
    return seen


async def test_the_mode_and_every_post_are_on_disk_before_anything_is_sent(host, synced):
    seen = note_each_post(host, synced)
    await host.admit()
    assert set(seen) == {("sealed", True, True)}


async def test_a_journal_is_synced_after_a_restart_before_its_text_is_sent(called, synced):
    called.refusal = "illegal_action"
    await called.move(GIL)
    await called.dismiss()
    synced.clear()
    seen, called.refusal = note_each_post(called, synced), None
    await called.admit()
    assert seen == [("sealed", True, True)]


async def test_a_duty_that_is_refused_is_not_replaced_by_another(host):
    host.withholds = "fan"
    await host.admit()
    host.withholds, host.refusal = "", "illegal_action"
    heard = host.heard
    await host.post(host.table.owed_text(HAL))
    await host.cut()
    assert [text[:11] for text in host.heard[len(heard) :]] == ["pick deck-0"]
    host.withholds, host.refusal = (), None
    await host.cut()
    assert_goes_on(host.guest)
    assert host.guest.state["view"]


async def test_a_withdrawal_that_is_overtaken_by_a_choice_is_dropped(called):
    await called.attempt(called.guest.offer("draw"))
    called.refusal = "stale_prompt"
    await called.move(GIL)
    called.refusal = None
    await called.move(HAL)
    assert called.guest.state["view"]["clash"] == 2


async def test_an_abort_that_is_overtaken_is_dropped(host):
    host.withholds = "link"
    gil = await host.admit()
    host.refusal = "stale_prompt"
    await host.attempt(gil.abort())
    assert host.heard[-1] == "abort"
    host.withholds, host.refusal = (), None
    await host.tell()
    assert "abort" not in [post.text for post in host.table.posts]


async def test_an_abort_is_signed_only_while_no_server_may_refuse_it(host):
    gil = await host.admit()
    heard = host.heard
    await host.attempt(gil.abort())
    assert (host.heard, host.requests[-1]["type"]) == (heard, "abort")


async def test_no_offer_is_signed_while_a_duty_is_owed(host, monkeypatch):
    monkeypatch.setattr("duelhall_client.library.sealed.poster._DRAW_SECONDS", 0)
    host.withholds = "link"
    gil = await host.admit()
    heard, offer = host.heard, await host.attempt(gil.offer("draw"))
    assert host.heard == heard
    with pytest.raises(Refusal, match="while a card is on its way"):
        await offer


async def test_a_client_that_has_stopped_says_why_when_it_is_asked_to_move(called):
    action = called.guest.prompt["actions"][0]
    await called.pass_on("withdraw")
    with pytest.raises(Halted, match="no offer to withdraw"):
        await called.guest.act(action)


async def test_a_deferred_copy_leaves_the_secret_to_another(host):
    await host.admit(is_deferred=True)
    assert (host.kinds, host.ticket.mode, host.journal.exists()) == (set(), None, False)


async def test_a_lost_journal_is_not_begun_again(called):
    await called.dismiss()
    called.journal.unlink()
    heard = called.heard
    called.roll_back(0)
    assert_stopped(await called.admit(), "journal is not here")
    assert called.heard == heard


async def test_a_journal_that_is_deleted_during_a_match_stops_it(called):
    called.journal.unlink()
    heard = called.heard
    await called.move(GIL)
    assert "has been deleted or moved" in str(called.guest.sealing.halted)
    assert called.heard == heard


async def test_a_journal_with_a_hole_is_not_used(called):
    called.refusal = "illegal_action"
    await called.move(GIL)
    await called.move(HAL)
    await called.dismiss()
    heard, lines = called.heard, called.journal.read_text().splitlines()
    called.journal.write_text("\n".join(line for line in lines if not line.startswith('["text",["lock')))
    assert_stopped(await called.admit(), "is damaged")
    assert called.heard == heard


async def test_a_journal_with_a_post_that_breaks_the_rules_is_not_used(called):
    await called.dismiss()
    heard, content = called.heard, SealedJournal.open(called.journal).content
    content.posts[-1] = content.posts[-1]._replace(text="resign")
    SealedJournal.create(called.journal, content)
    assert_stopped(await called.admit(), "journal has a post that breaks the rules")
    assert called.heard == heard


async def test_two_clients_cannot_use_one_journal(called):
    async with Session(called.ticket, sealing=Sealing(referee_for, called.journal)) as twin:
        assert_stopped(twin, "open in another program")


async def test_a_copy_with_no_journal_does_not_say_sealed(host):
    assert (await host.admit()).sealing.is_sealed
    await host.dismiss()
    host.journal.unlink()
    assert not (await host.admit()).sealing.is_sealed
