"""`host`, `join`, `resume`, `status` and `stop`, as real processes."""

import json
import re
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.processes import free_port, kill, processes_of, wait_until

LOCAL = ("--host", "127.0.0.1", "--port", "0")
MOVES = ["1"] * 40


@pytest.fixture
def started_match(run):
    """Ana hosts and Ben joins, each in their own home. Both are then asked to lock."""
    ana = run("ana", "host", "dream-duel", "--name", "Ana", *LOCAL)
    invite = ana.invite()
    ben = run("ben", "join", invite, "--name", "Ben")
    caller = ben.expect(r"(Ana|Ben) calls first")[1]
    {"Ana": ana, "Ben": ben}[caller].type("Call  AGE")
    for terminal in (ana, ben):
        terminal.expect(r"1\. Lock")
    return ana, ben, invite


@pytest.mark.long
def test_two_terminals_of_one_user_play_each_other_and_the_server_then_ends(run, finished, tmp_path):
    host = run("one", "host", *LOCAL)
    host.expect("Which game")
    host.type("dream-duel")
    guest = run("one", "join", host.invite())
    for terminal in (host, guest):
        terminal.type(*MOVES)
    assert (host.end(), guest.end()) == (0, 0)
    assert len({re.search(r"Claims: .*\(1\) \d; .*\(2\) \d", each.output)[0] for each in (host, guest)}) == 1
    assert "runs in the background" in host.output
    assert guest.output.count("Sealed, with match code") == 1
    wait_until(lambda: not processes_of(tmp_path), "the server to end by itself")
    assert "not hosting" in finished("one", "status")


def test_closing_the_hosts_screen_does_not_cut_off_the_guest(started_match, finished, run, tmp_path):
    ana, ben, invite = started_match
    ana.type("quit")
    ana.expect("still running in the background")
    assert ana.end() == 0
    ben.expect("Ana is not connected")
    ben.type("1")
    lock = ben.expect(r"Ben locks (.*)\.")[1]
    status = finished("ana", "status")
    assert all(words in status for words in ("is hosting on port", "Dream Duel as Ana against Ben", invite))
    assert f"Link: http://{invite}" in status

    assert "has stopped" in finished("ana", "stop")
    assert not processes_of(tmp_path)
    ben.expect("The host is unreachable. The match is saved")
    ben.kill()
    assert "Cannot reach" in finished("ben", "resume", code=1)

    run("ana", "resume").expect("Your move")
    again = finished("ben", "join", f" '{invite.lower()}' ")
    assert all(words in again for words in ("calls Age", f"Ben has locked {lock}", "You are Ben"))
    assert "Sealed, with match code" in again


@pytest.mark.long
def test_an_open_invite_keeps_the_server_running(run, finished, tmp_path):
    finished("idle", "host", "dream-duel", *LOCAL, lines=["resign", "YES"])
    invite = re.search(r"duelhall join (\S+)", finished("ana", "host", "dream-duel", *LOCAL))[1]
    finished("later", "host", "dream-duel", *LOCAL, lines=["resign", "yes"])
    wait_until(lambda: not processes_of(tmp_path / "idle") and not processes_of(tmp_path / "later"))
    ben = run("ben", "join", invite)
    ben.expect("to reconnect.\nIn a sealed match, no card is dealt without both")
    finished("ana", "resume")
    ben.expect("The cards are dealt")


@pytest.mark.long
def test_the_hosts_client_starts_a_killed_server_again(started_match, tmp_path):
    ana, ben, _ = started_match
    kill(*processes_of(tmp_path / "ana"))
    for terminal in (ana, ben):
        terminal.expect("Reconnected")
        terminal.type(*MOVES)
    for terminal in (ana, ben):
        terminal.expect("Match over")


@pytest.mark.long
def test_a_new_address_gets_the_seat_only_after_a_confirmation(started_match, finished):
    _, ben, invite = started_match
    ben.kill()
    with socket.create_server(("127.0.0.1", 0)) as impostor:
        elsewhere = f"127.0.0.1:{impostor.getsockname()[1]}"
        declined = finished("ben", "join", f"{elsewhere}/{invite[-9:]}", lines=["no"], code=1)
        impostor.setblocking(False)
        with pytest.raises(BlockingIOError):
            impostor.accept()
    assert f"Saved: {invite[:-10]}" in declined
    assert f"New:   {elsewhere}" in declined

    finished("ben", "join", f"{elsewhere}/{invite[-9:]}", lines=["yes"], code=1)
    assert f"on {invite[:-10]}" in finished("ben", "status")
    assert "Ben locks" in finished(
        "ben", "join", invite.replace("127.0.0.1", "localhost"), lines=["Yes", "1"]
    )
    assert "on localhost:" in finished("ben", "status")


@pytest.mark.long
def test_a_token_is_in_its_seat_file_and_nowhere_else(started_match, tmp_path):
    ana, ben, _ = started_match
    seats = list(tmp_path.glob("*/seats/*.json"))
    tokens = [json.loads(seat.read_text())["token"] for seat in seats]
    processes = [*processes_of(tmp_path), *(psutil.Process(each.process.pid) for each in (ana, ben))]
    places = [ana.output, ben.output, *(str([each.cmdline(), each.environ()]) for each in processes)]
    places += [str(path.read_bytes()) for path in tmp_path.rglob("*") if path.is_file() and path not in seats]
    assert (len(tokens), len(processes)) == (2, 4)
    assert not [token for token in tokens for place in places if token in place]


@pytest.mark.long
def test_mistakes_at_the_prompt_cost_nothing(started_match):
    ana, _, _ = started_match
    ana.type("99", "lock gate spark", "x" * 9000, "", "help", "rules", "resign", "no", "\ufeff 1. \r")
    for words in (
        "no action 99",
        "has no power",
        "Not played",
        "history ",
        "Five claims win",
        "Resign",
        "Ana locks",
    ):
        ana.expect(words)


@pytest.mark.long
def test_seats_that_are_taken(started_match, finished, tmp_path):
    _, _, invite = started_match
    assert "already has two players" in finished("cat", "join", invite, code=1)
    assert "no room ZZZZ-ZZZZ" in finished("cat", "join", f"{invite[:-9]}ZZZZ-ZZZZ", code=1)
    assert not list(tmp_path.glob("cat/seats/*.json"))
    assert "open in another terminal" in finished("ben", "join", invite, code=1)
    assert "open in another terminal" in finished("ben", "resume", code=1)
    assert "already hosting on port" in finished("ana", "host", "dream-duel", "--port", free_port(), code=1)


@pytest.mark.long
def test_a_room_on_another_server_with_several_saves(server, redis, finished, tmp_path):
    outputs = [finished("ana", "host", "Dream Duel", "--server", server.address) for _ in range(2)]
    first, second = (re.search(rf"duelhall join {server.address}/(\S+)", output)[1] for output in outputs)
    assert not (tmp_path / "ana" / "redis").exists()
    assert f"Dream Duel, room {first}" in finished("ana", "resume", lines=["2"])
    assert f"Dream Duel, room {first}" in finished("ana", "--plain", lines=["1"])

    redis.client.delete(f"duelhall:{{{second}}}:room")
    assert "no longer on its server" in finished("ana", "resume", second.lower(), lines=["yes"], code=1)
    assert second not in finished("ana", "status")


@pytest.mark.long
def test_a_public_url_goes_into_the_invite(finished):
    output = finished("ana", "host", "dream-duel", *LOCAL, "--public-url", "https://duel.example.org/")
    assert re.search(r"duelhall join (\S+)", output)[1].startswith("wss://duel.example.org/")


@pytest.mark.long
def test_a_port_in_use(finished, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for command in (["host", "dream-duel"], ["serve"]):
            assert f"Port {port} is already in use" in finished("ana", *command, "--port", port, code=1)
    assert not processes_of(tmp_path)


@pytest.mark.long
def test_an_unreachable_redis_is_named_without_its_password(finished):
    place = f"127.0.0.1:{free_port()}"
    output = finished("ana", "serve", "--port", "0", "--redis-url", f"redis://:hunter2@{place}", code=1)
    assert f"Cannot use the Redis at {place}" in output
    assert "hunter2" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["join", "K7QF-2M9X"], "both an address and a room code"),
        (["host", "chess"], 'no game "chess"'),
        (["host", "dream-duel", "--option", "draft"], "NAME=VALUE"),
        (["host", "dream-duel", "--name", "a\x1b[2J"], "control characters"),
        (["resume"], "no match to resume"),
        (["serve", "--port", "70000"], "port"),
        (["serve", "--port", "0", "--redis-url", "nonsense"], "URL cannot be read"),
    ],
)
def test_a_mistake_is_named(finished, tmp_path, arguments, cause):
    output = finished("ana", *arguments, code=1)
    assert cause in output
    assert "\x1b" not in output
    assert not processes_of(tmp_path)


def test_a_damaged_seat_file_is_named(finished, tmp_path):
    path = tmp_path / "ana" / "seats" / "broken.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"token": ')
    assert f"{path} cannot be read" in finished("ana", "resume", code=1)


def test_joining_does_not_load_the_server(finished):
    output = finished(
        "ben", "join", f"127.0.0.1:{free_port()}/K7QF-2M9X", code=1, PYTHONPROFILEIMPORTTIME="1"
    )
    assert "connection refused" in output
    assert "duelhall_client.library" in output
    assert not re.search(r"duelhall_server|\bredis\b|textual", output)


# The files by which release 0.1's daemons are known, whatever module they were started from.
DAEMON_OF_RELEASE_0_1 = """
import json, os, signal, sys
from filelock import FileLock

name, info = sys.argv[1], json.loads(sys.argv[2])
with FileLock(f"{name}.lock"):
    with open(f"{name}.json", "w") as file:
        json.dump({"pid": os.getpid(), **info}, file)
    print(flush=True)
    signal.pause()
"""


@pytest.mark.long
def test_a_server_and_a_tunnel_left_by_release_0_1_are_found_and_stopped(started, finished, tmp_path):
    folder, daemons = tmp_path / "ana" / "host", []
    folder.mkdir(parents=True)
    for name, info in {
        "server": {"host": "127.0.0.1", "port": 4321},
        "tunnel": {"url": "wss://a-b.trycloudflare.com/", "origin": "http://127.0.0.1:4321"},
    }.items():
        command = [sys.executable, "-c", DAEMON_OF_RELEASE_0_1, name, json.dumps(info)]
        daemons.append(started(subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)))
        with daemons[-1].stdout as ready:
            ready.readline()
    status = finished("ana", "status")
    assert f"hosting on port 4321 of 127.0.0.1 (process {daemons[0].pid})" in status
    assert "shared through wss://a-b.trycloudflare.com" in status
    assert "The server has stopped" in finished("ana", "stop")
    assert [daemon.poll() for daemon in daemons] == [-signal.SIGTERM] * 2
