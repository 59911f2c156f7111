"""What cannot be run without Docker or systemd is put to each tool's own checker."""

import json
import re
import sys
from pathlib import Path

import pytest

from duelhall_server.gateway.addresses import client_address
from duelhall_server.settings import Settings
from tests.support.certificates import Certificates
from tests.support.installs import output_of
from tests.support.proxies import DEPLOY, edited, program


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "duelhall.service"
    unit.write_text(edited(unit.name, {"/opt/duelhall/bin": str(Path(sys.executable).parent)}))
    # An unknown setting is only a warning, which names the unit.
    assert unit.name not in output_of(program("systemd-analyze"), "verify", unit)


def test_compose_accepts_its_file_and_the_servers_accept_their_variables(monkeypatch):
    command = [program("docker-compose"), "--file", DEPLOY / "compose.yaml", "config", "--format", "json"]
    services = json.loads(output_of(*command, DUELHALL_DOMAIN="duel.test"))["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    variables = services["server-a"]["environment"]
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert {f"DUELHALL_{name.upper()}" for name in Settings().model_fields_set} == variables.keys()


def test_under_compose_an_ipv6_player_keeps_their_own_address():
    compose = (DEPLOY / "compose.yaml").read_text()
    assert re.search(r"^  front:\n(    #.*\n)*    enable_ipv6: true$", compose, re.MULTILINE)
    proxies = Settings(trusted_proxy=re.search("DUELHALL_TRUSTED_PROXY: (.*)", compose)[1]).trusted_proxy
    # Docker gives such a network a random range within fd00::/8, from which Caddy may then connect.
    assert client_address("fd3c:9a1b:77e2::2", ["2001:db8:0:1::5"], proxies) == "2001:db8:0:1::/64"


@pytest.mark.long
@pytest.mark.parametrize("has_tls", [False, True])
def test_the_images_health_check_follows_readiness(own_redis, serve, tmp_path, has_tls):
    files = Certificates(tmp_path)
    tls = {"DUELHALL_TLS_CERT": str(files.cert), "DUELHALL_TLS_KEY": str(files.key)} if has_tls else {}
    server = serve("--redis-url", own_redis.url, **tls)
    check = [sys.executable, DEPLOY / "healthcheck.py"]
    output_of(*check, DUELHALL_PORT=str(server.port), **tls)
    own_redis.kill()
    assert "Redis" in output_of(*check, code=1, DUELHALL_PORT=str(server.port), **tls)
