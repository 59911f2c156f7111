"""Saved matches stay within reach, and the player is told what happened to them."""

import os
import re
import shutil
import socket
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.startup import restart_if_killed
from duelhall_client.library.ticket import Hosting
from duelhall_server.private_redis.process import PrivateRedis
from tests.support.processes import is_alive, kill, processes_of, wait_until
from tests.support.saved_matches import SmallDisk, append, last_file, save_a_solo_match

HOST = ("host", "dream-duel", "--host", "127.0.0.1", "--port", "0")
REPAIRED = r"were repaired: 4,096 bytes .* is (\S+)"


@pytest.mark.long
@pytest.mark.parametrize("command", [["resume"], ["hotseat", "dream-duel"], HOST], ids=lambda each: each[0])
def test_a_torn_tail_is_repaired_and_the_player_told_once(finished, tmp_path, command):
    save_a_solo_match(tmp_path / "ana")
    append(file := last_file(tmp_path / "ana"), bytes(4096))
    torn = file.read_bytes()
    (copy,) = re.findall(REPAIRED, finished("ana", *command))
    assert Path(copy).read_bytes() == torn
    log = tmp_path / "ana" / ("host/server.log" if command == HOST else "local.log")
    assert re.search(REPAIRED, log.read_text())


@pytest.mark.long
def test_a_host_and_a_guest_are_told_of_a_full_disk_and_play_on_once_it_has_room(run, tmp_path):
    disk = SmallDisk(tmp_path / "ana" / "redis")
    ana = run("ana", *HOST, launcher=disk.launcher)
    ben = run("ben", "join", ana.invite())
    ana.expect("Your move|Waiting for (?!your)")
    disk.fill(ana)
    # The file's last block has room for a few lines.
    ben.type(*["say " + "long " * 90] * 10)
    for terminal in (ben, ana):
        terminal.expect(f"The host's {disk.is_full}")
    log = tmp_path / "ana/host/server.log"
    assert re.search(disk.is_full, log.read_text())
    assert processes_of(disk.folder) == []
    disk.free(ana)
    for terminal in (ana, ben):
        terminal.type(*["1"] * 40)
    for terminal in (ana, ben):
        terminal.expect("Match over")
    assert log.read_text().count("running again") == 1


@pytest.mark.long
@pytest.mark.parametrize("command", [["solo", "--rival", "easy"], ["hotseat"]], ids=lambda each: each[0])
def test_a_player_at_one_terminal_is_told_of_a_full_disk(run, tmp_path, command):
    disk = SmallDisk(tmp_path / "ana" / "redis")
    ana = run("ana", *command, "seven-wonders-duel", launcher=disk.launcher)
    ana.expect("Type a number")
    disk.fill(ana)
    ana.type(*["1"] * 50)
    ana.expect(f"Your {disk.is_full}")
    assert re.search(disk.is_full, (tmp_path / "ana/local.log").read_text())
    disk.free(ana)
    ana.expect("Reconnected")


@pytest.mark.long
@pytest.mark.parametrize("command", [["hotseat", "dream-duel"], HOST, ["doctor"]], ids=lambda each: each[0])
def test_a_disk_that_is_full_from_the_start_is_named(finished, tmp_path, command):
    disk = SmallDisk(tmp_path / "ana" / "redis")
    output = finished("ana", *command, launcher=disk.full_launcher, code=1, DUELHALL_PORT="0")
    assert re.search(disk.is_full, output)


@pytest.mark.long
def test_a_match_whose_port_is_taken_moves_by_the_command_that_resume_advises(finished, tmp_path):
    old = re.search(r"join 127.0.0.1:(\d+)/(\S+)", finished("ana", *HOST))
    BackgroundServer(tmp_path / "ana").stop()
    with socket.create_server(("127.0.0.1", int(old[1]))):
        advice = re.search(r"duelhall (resume .*)", finished("ana", "resume", code=1))[1]
        output = finished("ana", *advice.split())
    new = re.search(r"join 127.0.0.1:(\d+)/(\S+)", output)
    assert (new[1] != old[1], new[2]) == (True, old[2])
    assert "the old invite no longer works" in output


def test_stop_ends_a_redis_whose_socket_folder_is_gone(finished, tmp_path):
    home = "x" * 120
    # As a client that is killed does, this drops its use of Redis and stops nothing.
    PrivateRedis(tmp_path / home / "redis").acquire()
    (redis,) = processes_of(tmp_path)
    shutil.rmtree(Path(next(link.laddr for link in redis.net_connections("unix") if link.laddr)).parent)
    output = finished(home, "stop")
    assert not is_alive(redis)
    assert "left running has stopped" in output


@pytest.mark.long
def test_stop_ends_a_suspended_server_whose_address_file_is_gone(finished, tmp_path):
    psutil.Process(BackgroundServer(tmp_path / "ana").start("127.0.0.1", 0, tell=print).pid).suspend()
    (tmp_path / "ana/host/server.json").unlink()
    assert "The server has stopped" in finished("ana", "stop")
    assert processes_of(tmp_path) == []


@pytest.mark.long
def test_a_killed_server_that_cannot_start_at_once_is_tried_again(started, tmp_path, monkeypatch):
    server = BackgroundServer(tmp_path / "ana")
    running = server.start("127.0.0.1", 0, tell=print)
    hosting = Hosting(host=running.host, port=running.port)
    kill(psutil.Process(running.pid))

    def take_the_port():
        # A killed process keeps its port until the last of its threads has ended.
        with suppress(OSError):
            return socket.create_server((hosting.host, hosting.port))

    with wait_until(take_the_port):
        wait_until(server.was_killed)
        restart_if_killed(tmp_path / "ana", hosting)
    assert server.running() is None
    monkeypatch.setattr("duelhall_client.cli.hosting.daemon._RETRY_SECONDS", 0, raising=False)
    restart_if_killed(tmp_path / "ana", hosting)
    assert server.running().port == hosting.port


@pytest.mark.long
def test_a_home_with_a_latin_1_byte_hosts_and_reports_its_faults(finished, tmp_path):
    home = os.fsdecode(b"caf\xe9")
    assert "duelhall join" in finished(home, *HOST)
    BackgroundServer(tmp_path / home).stop()
    append(last_file(tmp_path / home), b"not from a power cut")
    assert "doctor --repair" in finished(home, "resume", code=1, PYTHONIOENCODING="utf-8:strict")
