"""A match between two terminals that are seldom or never online together."""

import pytest

LOCAL = ("--host", "127.0.0.1", "--port", "0")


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
