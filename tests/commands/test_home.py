"""The home screen through the real command: setting a match up, and coming back from it."""

import asyncio
import socket

import pytest

from duelhall_client.cli.saves.preferences import remember_server
from duelhall_client.library import Session, Ticket, peek
from duelhall_client.library.saved_seats import SeatFolder
from duelhall_protocol.invites import Address
from duelhall_server.kit import Story
from tests.support.processes import DUELHALL, until
from tests.support.ptys import ENTERS_FULL_SCREEN, Pty
from tests.support.staging import stage

pytestmark = pytest.mark.long

HOME = "What would you like to do?"
DOWN, RIGHT, END = "\x1b[B", "\x1b[C", "\x1b[F"


async def answer(terminal, *steps):
    for words, keys in steps:
        await terminal.expect(words)
        terminal.type(keys)


async def test_an_evening_begins_and_ends_at_the_home_screen(server, started, tmp_path):
    remember_server(tmp_path / "ana", Address.parse(server.address))
    ana = started(Pty(tmp_path / "ana", [*DUELHALL, "--name", "Ana"]))
    game_and_draft, clock, listing = f"{RIGHT}{DOWN}{RIGHT}", f"{DOWN}3d\r", f"{DOWN}{RIGHT}"
    await answer(ana, (HOME, "\r"), ("Sharing", f"{game_and_draft}{clock}{listing}\r"))
    await ana.expect("duelhall join")
    (ticket,) = (seat.ticket for seat in SeatFolder(tmp_path / "ana").list().seats)
    invite = f"{server.address}/{ticket.room}"
    room = await peek(invite)
    assert (room["game"], room["clock"]["days"], ticket.public) == ("seven-wonders-duel", 3, True)
    assert room["options"] != {"draft": "rulebook"}

    async with Session(Ticket.to_join(invite, name="Ben")) as ben:
        await until(lambda: ben.state["view"])
        await ben.resign()
    await answer(ana, ("Verified", "m"), ("Type a line", "never sent\x1b[27u"), ("Verified", "q"))
    await ana.expect(ENTERS_FULL_SCREEN)
    for words in ("Not sent to the chat: never sent", "by resignation", "Verified", HOME):
        await ana.expect(words)

    ana.type(f"{END}\r")
    await ana.expect("Against Ben: 1 won, 0 lost")
    won = "Won against Ben in 7 Wonders Duel"
    await answer(ana, (won, "\r"), ("Seen as Ana", "q"), (won, "\r"), ("Seen as Ana", "\x03"))
    assert await ana.exit_code() == 0


def test_plain_text_sets_up_local_matches_and_returns_to_the_menu(run, tmp_path):
    ana = run("ana", has_keyboard=True)
    ana.type("hotseat", "game", "7 Wonders Duel", "draft", "2", "second name", "Zoë McB", "")
    ana.expect("to move|your turn")
    ana.type("quit")
    ana.expect(r"(?s)The match is saved.*1\. Resume 7 Wonders Duel, Player 1 against Zoë McB")
    ana.type("solo", "back", "solo", "rival", "easy", "")
    ana.expect("Type a number")
    ana.expect("Easy rival")
    ana.type("quit")
    ana.expect("The match is saved")
    ana.expect(HOME)
    ana.type("quit")
    assert ana.process.wait() == 0
    solo, hot_seat = (seat.ticket for seat in SeatFolder(tmp_path / "ana").list().seats)
    assert (solo.rival, solo.game) == ("easy", "seven-wonders-duel")
    assert solo.options != hot_seat.options


@pytest.mark.parametrize(("moves", "menus"), [([], 1), (["quit"], 2), (["resign", "yes", *["1"] * 5], 1)])
def test_a_pipe_returns_to_the_menu_only_by_quitting(finished, moves, menus):
    assert finished("ana", lines=["solo", "dream-duel", "easy", *moves]).count(HOME) == menus


async def test_the_match_that_waits_for_the_player_comes_first(server, redis, run, finished, tmp_path):
    folder = SeatFolder(tmp_path / "ana")
    for code, caller in (("AAAA-AAAA", 0), ("BBBB-BBBB", 1)):
        ana, _ = await stage(redis, server, "dream-duel", Story({}, {"first-player": [caller]}), code=code)
        folder.add(ana.changed(seat=0)).release()
    listed = await asyncio.to_thread(finished, "ana", lines=["quit"])
    assert listed.index("AAAA-AAAA, your move") < listed.index("BBBB-BBBB, their move")

    with socket.create_server(("127.0.0.1", 0)) as silent:
        folder.add(ana.changed(server=f"ws://127.0.0.1:{silent.getsockname()[1]}/", seat=0)).release()
        at_keyboard = run("ana", has_keyboard=True)
        # The menu is there before the silent server has been given up on.
        await asyncio.to_thread(at_keyboard.expect, r"(?s)Leave\n.*Now 3\. [^\n]*AAAA-AAAA, your move")
        await asyncio.to_thread(at_keyboard.expect, r"Now 1\. .*unreachable")
    at_keyboard.type("3")
    await asyncio.to_thread(at_keyboard.expect, "room AAAA-AAAA")


@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=["screen", "plain"])
async def test_a_menu_that_cannot_ask_its_servers_says_why_and_ends(server, started, tmp_path, flags):
    ticket = Ticket.to_join(f"{server.address}/AAAA-AAAA", name="Ana")
    SeatFolder(tmp_path / "ana").add(ticket).release()
    ana = started(Pty(tmp_path / "ana", [*DUELHALL, *flags], DUELHALL_STATUS_SECONDS="soon"))
    await ana.expect("must be a number of seconds")
    assert await ana.exit_code() == 1


async def test_a_menu_that_cannot_try_a_seats_lock_says_why_and_ends(server, started, tmp_path):
    seat = SeatFolder(tmp_path / "ana").add(Ticket.to_join(f"{server.address}/AAAA-AAAA", name="Ana"))
    seat.release()
    lock = seat.path.with_suffix(".lock")
    lock.unlink(missing_ok=True)
    lock.mkdir()
    ana = started(Pty(tmp_path / "ana", DUELHALL))
    await ana.expect(lock.name)
    assert await ana.exit_code() == 1
