"""Real nginx and Caddy with the files of deploy/, kept to loopback and to a folder of their own."""

import os
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.support.certificates import Certificates
from tests.support.processes import free_port, wait_until

DEPLOY = Path(__file__).parents[2] / "deploy"


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


def edited(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text, f"deploy/{name} no longer has {old}"
        text = text.replace(old, new)
    return text


class _Proxy:
    def _start(self, command, folder, **variables):
        log = folder / "proxy.log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

        def speaks_tls():
            assert self.process.poll() is None, log.read_text()
            try:
                with socket.create_connection(("127.0.0.1", self.port), timeout=5) as plain:
                    self.trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
            except OSError:
                return False
            return True

        try:
            wait_until(speaks_tls, "the proxy")
        except BaseException:
            self.kill()
            raise

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.ca)

    @property
    def link(self):
        """The front page, without its last slash."""
        return self.url.replace("ws", "http", 1)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Nginx(_Proxy):
    def __init__(self, folder, *servers, idle_seconds=60):
        nginx, certificates = program("nginx"), Certificates(folder)
        self.port, self.ca = free_port(), certificates.ca
        self.url = f"wss://127.0.0.1:{self.port}/duel"
        upstream = "server 127.0.0.1:8765 max_fails=0;"
        site = {
            upstream: "\n".join(upstream.replace("127.0.0.1:8765", server.address) for server in servers),
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:443 ssl;": "",
            "/etc/letsencrypt/live/example.org/fullchain.pem": str(certificates.cert),
            "/etc/letsencrypt/live/example.org/privkey.pem": str(certificates.key),
            "proxy_read_timeout 60s": f"proxy_read_timeout {idle_seconds}s",
        }
        (folder / "site.conf").write_text(edited("nginx.conf", site))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "main.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {spools} include site.conf; }}\n"
        )
        self._start([nginx, "-e", "stderr", "-p", folder, "-c", folder / "main.conf"], folder)


# Certificates from its own authority, which it installs nowhere, and no listener but the site's.
_CADDY_OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    servers {
        protocols h1 h2
    }
}
"""


class Caddy(_Proxy):
    def __init__(self, folder, *servers, path=""):
        caddy = program("caddy")
        self.port, self.ca = free_port(), folder / "caddy/pki/authorities/local/root.crt"
        self.url = f"wss://127.0.0.1:{self.port}{path}"
        folder.mkdir()
        (folder / "Caddyfile").write_text(f'{_CADDY_OPTIONS}import "{DEPLOY / "Caddyfile"}"\n')
        self._start(
            [caddy, "run", "--config", "Caddyfile"],
            folder,
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            DUELHALL_DOMAIN=f"https://127.0.0.1:{self.port}",
            DUELHALL_PATH=path,
            DUELHALL_SERVERS=" ".join(server.address for server in servers),
        )
