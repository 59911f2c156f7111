"""A friend behind another router: `--share` against a stand-in, and `ssh -R` through a real sshd."""

import getpass
import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from websockets.sync.client import connect

from duelhall_client.cli.hosting.tunnel import Tunnel
from duelhall_protocol.invites import Address
from duelhall_server.gateway.rates import BURST_PERIODS
from tests.support.processes import PATIENCE, free_port, kill, processes_of, wait_until
from tests.support.tunnels import path_with_cloudflared

HOST = ("host", "dream-duel", "--host", "127.0.0.1")
SHARED = r"duelhall join (wss://stand-in-\w+\.trycloudflare\.com/\S+)"
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def stand_in(tmp_path):
    return lambda: path_with_cloudflared(tmp_path)


def edge_of(folder):
    return SimpleNamespace(address=(folder / "ana/host/edge").read_text())


def says_hello_through_the_tunnel(folder):
    visitor = {"Stand-In-Visitor": "192.0.2.1"}
    with connect(f"ws://{edge_of(folder).address}/", additional_headers=visitor, proxy=None) as visit:
        return "hello" in visit.recv(PATIENCE)


@pytest.mark.long
def test_a_tunnel_lasts_with_the_server_and_its_new_address_is_shown(finished, stand_in, tmp_path):
    port = free_port()
    invite = re.search(SHARED, finished("ana", *HOST, "--port", port, "--share", PATH=stand_in()))[1]
    assert says_hello_through_the_tunnel(tmp_path)
    finished("ben", "join", f"127.0.0.1:{port}/{invite[-9:]}")
    again = finished("ana", "resume", PATH=stand_in())
    assert (re.search(SHARED, again)[1], "has changed" in again) == (invite, False)
    assert invite in finished("ana", "status")

    finished("ana", "stop")
    assert not processes_of(tmp_path)
    again = finished("ana", "resume", PATH=stand_in())
    renewed = re.search(SHARED, again)[1]
    assert (renewed != invite, renewed[-9:], "has changed" in again) == (True, invite[-9:], True)

    kill(*processes_of(tmp_path))
    assert "goes on without a tunnel" in finished("ana", "resume", PATH=stand_in(), STAND_IN_FAILS="1")


@pytest.mark.long
def test_a_tunnel_that_cannot_be_had_is_explained(finished, stand_in, tmp_path):
    output = finished("ana", *HOST, "--share", PATH=str(tmp_path), code=1)
    assert "needs Cloudflare's `cloudflared`" in output
    assert not processes_of(tmp_path)
    output = finished("ana", *HOST, "--port", "0", "--share", PATH=stand_in(), STAND_IN_FAILS="1", code=1)
    assert "did not open a tunnel: failed to request quick Tunnel" in output
    assert "No match is in progress" in finished("ana", "status")


@pytest.mark.long
def test_the_users_own_cloudflared_settings_and_a_network_without_udp_do_not_matter(
    finished, stand_in, tmp_path
):
    (tmp_path / ".cloudflared").mkdir()
    rules = f"ingress:\n  - service: http://127.0.0.1:{free_port()}\n"
    (tmp_path / ".cloudflared/config.yml").write_text(rules)
    variables = {"HOME": str(tmp_path), "TUNNEL_NAME": "mine", "TUNNEL_LOGLEVEL": "error"}
    output = finished(
        "ana", *HOST, "--port", "0", "--share", PATH=stand_in(), STAND_IN_NO_UDP="1", **variables
    )
    assert "may not work" not in output
    assert "protocol=http2" in (tmp_path / "ana/host/cloudflared.log").read_text()
    assert says_hello_through_the_tunnel(tmp_path)


@pytest.mark.long
def test_a_tunnel_that_is_down_is_reported_and_one_that_lost_its_name_is_replaced(
    finished, stand_in, tmp_path
):
    invite = re.search(SHARED, finished("ana", *HOST, "--port", "0", "--share", PATH=stand_in()))[1]
    folder = tmp_path / "ana/host"
    (folder / "offline").touch()
    wait_until(lambda: "Retrying" in (folder / "cloudflared.log").read_text())
    again = finished("ana", "resume", PATH=stand_in())
    assert (invite in again, "The tunnel is not connected" in again) == (True, True)

    (folder / "offline").rename(folder / "forgotten")
    wait_until(lambda: "Unauthorized" in (folder / "cloudflared.log").read_text())
    status = finished("ana", "status")
    assert ("trycloudflare" in status, "Its tunnel has ended" in status) == (False, True)
    again = finished("ana", "resume", PATH=stand_in())
    assert (re.search(SHARED, again)[1] != invite, "has changed" in again) == (True, True)


@pytest.mark.long
def test_wait_starts_no_server_that_the_guest_cannot_reach(run, finished, stand_in):
    finished("ana", *HOST, "--port", "0", "--share", "--clock", "3d", PATH=stand_in())
    finished("ana", "stop")
    run("ana", "wait").expect(r"(?s)tunnel of room \S+ has ended.*Your server has been stopped")
    assert "This machine is not hosting" in finished("ana", "status")


def test_stop_ends_a_cloudflared_whose_parent_was_killed(stand_in, started, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", stand_in())
    Tunnel(tmp_path / "ana").open(Address("127.0.0.1", free_port()), tell=print)
    kill(psutil.Process(json.loads((tmp_path / "ana/host/tunnel.json").read_text())["pid"]))
    Tunnel(tmp_path / "ana").stop()
    wait_until(lambda: not processes_of(tmp_path), "cloudflared to end")


@pytest.mark.long
async def test_each_visitor_of_a_tunnel_has_their_own_address_and_cannot_choose_one(
    finished, stand_in, tmp_path, dial
):
    async def assert_cannot_choose(way, headers):
        codes = []
        for number in range(BURST_PERIODS + 1):
            forged = {"X-Forwarded-For": f"198.51.100.{number}"}
            guesser = await dial(way, additional_headers=headers | forged)
            codes.append((await guesser.ask("watch", room="ZZZZ-ZZZZ"))["code"])
        assert codes == ["no_such_room"] * BURST_PERIODS + ["rate_limited"]

    port = free_port()
    finished("ana", *HOST, "--port", port, DUELHALL_WRONG_CODES_PER_MINUTE="1")
    # With no tunnel, loopback is not believed, since `ssh -R` brings visitors in from there.
    await assert_cannot_choose(SimpleNamespace(address=f"127.0.0.1:{port}"), {})
    invite = re.search(SHARED, finished("ana", *HOST, "--share", PATH=stand_in()))[1]
    edge = edge_of(tmp_path)
    await assert_cannot_choose(edge, {"Stand-In-Visitor": "192.0.2.1"})
    origin = invite[:-10].replace("wss:", "https:")
    friend = await dial(edge, additional_headers={"Stand-In-Visitor": "192.0.2.2"}, origin=origin)
    await friend.sit("join", room=invite[-9:])


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.long
@pytest.mark.skipif(not (SSHD and shutil.which("ssh")), reason="OpenSSH's server is not installed")
def test_a_match_through_a_port_that_ssh_forwards(run, started, tmp_path):
    ssh_port, public_port, own_port = free_port(), free_port(), free_port()
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    settings = {
        "ListenAddress": f"127.0.0.1:{ssh_port}",
        "HostKey": tmp_path / "host",
        "AuthorizedKeysFile": tmp_path / "user.pub",
        "PidFile": "none",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
        "GatewayPorts": "clientspecified",
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    log = tmp_path / "sshd.log"
    started(subprocess.Popen([SSHD, "-D", "-E", log, "-f", os.devnull, *options]))
    wait_until(lambda: is_listening(ssh_port), "sshd")
    (tmp_path / "known").write_text(f"[127.0.0.1]:{ssh_port} {(tmp_path / 'host.pub').read_text()}")
    login = [
        "-F",
        "none",
        "-i",
        tmp_path / "user",
        "-p",
        str(ssh_port),
        f"-oUserKnownHostsFile={tmp_path}/known",
    ]
    forward = ["-N", "-R", f"127.0.0.1:{public_port}:127.0.0.1:{own_port}", "-oBatchMode=yes"]
    started(subprocess.Popen(["ssh", *login, *forward, f"{getpass.getuser()}@127.0.0.1"]))
    wait_until(lambda: is_listening(public_port) or "is locked" in log.read_text(), "the forwarded port")
    if "is locked" in log.read_text():
        pytest.skip("sshd lets nobody in to this account, which is locked")

    ana = run("ana", *HOST, "--port", own_port, "--public-url", f"127.0.0.1:{public_port}")
    invite = ana.invite()
    assert invite.startswith(f"127.0.0.1:{public_port}/")
    for player in (ana, ben := run("ben", "join", invite)):
        player.type(*["1"] * 40)
    assert (ana.end(), ben.end(), "Verified" in ben.output) == (0, 0, True)
