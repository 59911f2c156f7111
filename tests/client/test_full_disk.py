"""A player whose disk is full. A limit on the size of files, or /dev/full, stands in for one."""

import asyncio
import errno
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.saves.audit import Auditor
from duelhall_client.cli.saves.seats import seat_in_rematch
from duelhall_client.library import DuelhallError, Session, Ticket, Witness
from duelhall_client.library.files import cannot_write
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.modes import Online
from duelhall_client.screens.match.screen import MatchScreen
from tests.privacy.test_dishonest_server import play_out
from tests.privacy.test_honest_server import make_moves
from tests.support.processes import DUELHALL, until
from tests.support.screens import showing
from tests.support.staging import stage

TOLD = "You can play on, but this match cannot be verified."


@contextmanager
def no_space():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
async def seat(server, redis, tmp_path):
    """Ana's saved seat in a dealt match, whose opponent always answers."""
    ana, ben = await stage(redis, server, "dream-duel")
    saved = SeatFolder(tmp_path / "ana").add(ana)
    saved.release()
    async with session_at(saved):
        pass
    async with Session(ben) as opponent:
        answering = asyncio.create_task(play_out(opponent))
        yield saved
        answering.cancel()
        await asyncio.wait([answering])


def session_at(seat):
    return Session(seat.ticket, save=seat.save, witness=Witness(seat.journal))


@pytest.mark.long
async def test_a_player_resumes_moves_and_resigns_in_plain_and_is_told_once(seat, finished):
    launcher = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *DUELHALL]
    lines = ["1", "1", "1", "resign", "yes"]
    output = await asyncio.to_thread(finished, "ana", "resume", lines=lines, launcher=launcher)
    assert output.count(TOLD) == 1
    assert "Ana resigns" in output
    assert "Not verified. Your notes of this match could not all be saved" in output
    assert "The record is not saved" in output


async def test_the_full_screen_says_so_and_plays_on(seat):
    # The journal is read first, because /dev/full has no end.
    unopened = session_at(seat)
    seat.journal.unlink()
    seat.journal.symlink_to("/dev/full")
    async with (
        unopened as session,
        showing(lambda: MatchScreen(Online(session), MatchContext()), session=session) as screen,
    ):
        await screen.sees("You can play on")
        await screen.press("ctrl+r", "y")
        await until(lambda: session.state["outcome"])


@pytest.mark.parametrize("has_space_before_leaving", [False, True])
async def test_the_match_stays_unverifiable_in_the_next_run(seat, tmp_path, has_space_before_leaving):
    async with session_at(seat) as session:
        with no_space():
            await make_moves(session, 2)
        if has_space_before_leaving:
            await make_moves(session, 1)
    async with session_at(seat) as session:
        await play_out(session)
        finding = (await Auditor(session, tmp_path)()).finding
    assert finding.startswith("Not verified.")
    assert ("could not all be saved" in finding) == has_space_before_leaving


async def test_a_record_that_cannot_be_saved_is_still_checked(seat, tmp_path):
    async with session_at(seat) as session:
        await play_out(session)
        with no_space():
            audit = await Auditor(session, tmp_path)()
    assert (audit.is_sound, audit.record, list(tmp_path.glob("records/*"))) == (True, None, [])
    assert f"`duelhall resume {seat.ticket.room}`" in audit.finding


async def test_nothing_is_revealed_until_the_pledges_are_saved(server):
    def save(ticket):
        if ticket.pledges_are_final:
            raise cannot_write(Path("seat"), OSError(errno.ENOSPC, "No space left on device"))

    async with (
        Session(Ticket.to_create(server.address, "dream-duel", name="Ana"), save=save) as ana,
        Session(Ticket.to_join(f"{server.address}/{ana.ticket.room}", name="Ben")) as ben,
    ):
        with pytest.raises(DuelhallError, match=r"Free some space.*\nThe deal waits"):
            await play_out(ana)
        assert ben.state["unrevealed"] == [0]


async def test_a_rematch_whose_seat_cannot_be_saved_waits_and_leaves_no_files(seat, tmp_path):
    before = sorted(seat.path.parent.iterdir())
    with no_space(), pytest.raises(DuelhallError, match=f"Then: duelhall resume {seat.ticket.room}"):
        seat_in_rematch(CliContext(home=tmp_path / "ana", name=None, asked_for_plain=True), seat, "AAAA-BBBB")
    assert sorted(seat.path.parent.iterdir()) == before
