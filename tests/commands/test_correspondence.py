"""A match between two terminals that are seldom or never online together."""

import json
import os
import sys

import pytest

from duelhall_client.cli.hosting.results import note_result
from duelhall_client.library import Ticket
from duelhall_client.library.saved_seats import SeatFolder
from tests.support.processes import kill, processes_of, wait_until

pytestmark = pytest.mark.long

LOCAL = ("--host", "127.0.0.1", "--port", "0")
ABOUT_A_SECOND = "0.000012 days"
IDLE_SERVER = """
import pathlib, sys
from duelhall_client.cli.hosting.results import any_result_awaits_guest
from duelhall_server import service
from duelhall_server.settings import Settings

home = pathlib.Path(sys.argv[2])
def is_needed():
    print("needed:", answer := any_result_awaits_guest(home))
    return answer
settings = Settings(host="127.0.0.1", port=0, redis_url=sys.argv[1])
service.run(settings, home=home, on_ready=print, idle_seconds=0.05, is_needed=is_needed)
"""


def test_two_who_are_never_online_together_play_from_the_invite_to_the_record(run, finished, tmp_path):
    def moves_now(home):
        [row] = json.loads(finished(home, "status", "--json"))
        assert row == {"room": room, "game": "splendor-duel", "is_my_move": row["is_my_move"]}
        return row["is_my_move"]

    def visit(home):
        """Play the turn if there is one, and leave."""
        terminal = run(home, "resume", has_keyboard=True)
        while terminal.expect(r"Type a number|Waiting for (Ana|Ben)\.")[1] is None:
            terminal.type("1")
        terminal.type("quit")
        assert terminal.end() == 0

    host = run("ana", "host", "splendor-duel", "--name", "Ana", "--clock", ABOUT_A_SECOND, *LOCAL)
    invite = host.invite()
    room = invite[-9:]
    assert host.end() == 0
    assert "Once your friend has joined, come back for the deal" in host.output

    assert "The deal waits for Ana to come back" in finished("ben", "join", invite, "--name", "Ben")
    assert "as Ana against Ben: your move: the deal waits for you" in finished("ana", "wait")
    visit("ana")
    visit("ben")

    # Ana's machine loses its power. Ben can still look, and nothing is played while he does.
    kill(*processes_of(tmp_path / "ana"))
    assert moves_now("ben") is None
    assert "your server is down, their move when you left" in finished("ana", "status")
    looking = run("ben", "resume", has_keyboard=True)
    looking.expect(r"(?s)Cannot reach.*Ben takes.*last position that you saw, .* It was Ana's move")
    looking.type("1", "quit")
    looking.expect("Not played. The host is unreachable")
    assert looking.end() == 0

    assert f"resume {room}" in finished("ana", "wait")
    visit("ana")
    wait_until(lambda: "past the deadline: you can claim" in finished("ana", "status"), "Ben's deadline")
    assert moves_now("ben") is True
    claiming = run("ana", "resume", has_keyboard=True)
    claiming.expect("Waiting for Ben")
    claiming.type("claim", "yes")
    claiming.expect(r'(?s)Match over.*Verified.*Type "rematch"')
    assert claiming.end() == 0

    # The result is hosted for Ben, who was not there, even after another restart.
    assert "Your server stays up for 7 days" in claiming.output
    kill(*processes_of(tmp_path / "ana"))
    assert "Your server has been started" in finished("ana", "wait", code=1)
    assert "over: you lost on time" in finished("ben", "status")
    assert "Verified" in finished("ben", "resume")
    [record] = tmp_path.glob("ben/records/*.json")
    assert "Verified" in finished("ben", "verify", record)
    assert not list(tmp_path.glob("ben/seats/*.position"))


def test_an_idle_server_ends_only_once_no_result_awaits_a_guest(own_redis, run, tmp_path):
    seat = SeatFolder(tmp_path / "ana").add(Ticket.to_join("127.0.0.1:1/K7QF-2M9X", name="Ana"))
    note_result(seat, awaits_guest=True)
    server = run("ana", launcher=[sys.executable, "-uc", IDLE_SERVER, own_redis.url, tmp_path / "ana"])
    server.expect(r"(?s)needed: True.*needed: True")
    os.utime(seat.path.with_suffix(".result"), (0, 0))
    assert server.end() == 0
    assert "needed: False" in server.output


@pytest.mark.parametrize("sealing", ["--sealed", "--no-sealed"])
def test_a_guest_sees_the_last_position_and_plays_on_when_the_host_is_back(run, finished, tmp_path, sealing):
    ana = run("ana", "host", "dream-duel", "--name", "Ana", sealing, *LOCAL)
    invite = ana.invite()
    ben = run("ben", "join", invite, "--name", "Ben")
    {"Ana": ana, "Ben": ben}[ben.expect(r"(Ana|Ben) calls first")[1]].type("call age")
    card = ben.expect(r"1\. Lock ([\w ]+?)  \(")[1]
    assert ben.end() == 0
    ana.expect(r"1\. Lock")
    ana.type("1")
    ana.expect("Waiting for Ben")
    assert ana.end() == 0
    finished("ana", "stop")

    [position] = tmp_path.glob("ben/seats/*.position")
    assert position.stat().st_mode & 0o077 == 0
    files = {path: path.read_bytes() for path in tmp_path.glob("ben/seats/*")}
    ben = run("ben", "join", invite, has_keyboard=True)
    ben.expect(rf"(?s)calls Age.*{card}.*last position that you saw, .* It was your move")
    ben.type("resign", "yes", "say Are you there?")
    ben.expect("The host is unreachable, so this is only the last position")
    assert {path: path.read_bytes() for path in files} == files

    ana = run("ana", "resume")
    ben.expect(r"(?s)Reconnected.*Ana locks.*Type a number")
    ana.expect("Ben: Are you there")
    assert ben.output.count("calls Age") == 1
    ben.type("1")
    ana.expect(rf"(?s){card}.*(Type a number|Waiting for Ben)")
    ana.type("resign", "yes")
    ben.expect("Verified")
    assert not position.exists()
