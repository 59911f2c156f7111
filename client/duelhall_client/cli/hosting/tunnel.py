"""`host --share`: a Cloudflare quick tunnel to this machine's server, for as long as that server runs.

Run as a module, this is the process that looks after `cloudflared`.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from duelhall_client.cli.hosting.background import BackgroundServer
from duelhall_client.cli.hosting.daemon import NOTICE, Daemon, DaemonInfo
from duelhall_client.library.files import owner_only
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import Address
from duelhall_protocol.text import excerpt

# cloudflared's error messages name api.trycloudflare.com, which is not a tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = re.compile(r"registered tunnel connection|connection \S+ registered", re.IGNORECASE)
_ADDRESS_SECONDS = 30
_CONNECTING_SECONDS = 10
# The host's client restarts a killed server. The tunnel waits for that, so that the invite keeps working.
_SERVER_RESTART_SECONDS = 15
_POLL_SECONDS = 0.1


class TunnelInfo(DaemonInfo):
    url: str
    origin: str


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return str(Path(program).absolute())
    raise DuelhallError(
        "--share needs Cloudflare's `cloudflared` program, which is not on your PATH. It needs no account.\n"
        "Install it with `brew install cloudflared`, or from https://github.com/cloudflare/cloudflared/releases\n"
        "A VPN, or `ssh -R` with --public-url, works without it."
    )


class Tunnel(Daemon[TunnelInfo]):
    def __init__(self, home: Path) -> None:
        super().__init__(home, "tunnel", TunnelInfo)
        self._output = home / "host" / "cloudflared.log"

    def open(self, server: Address, *, tell: Callable[[str], None]) -> Address:
        origin = f"http{server.url.removeprefix('ws').rstrip('/')}"
        if (running := self.running()) and running.origin == origin:
            return Address.parse(running.url)
        self.stop()
        program = find_cloudflared()
        tell("Opening a tunnel through Cloudflare…")
        return Address.parse(self.launch(__name__, program, origin, tell=tell).url)

    def supervise(self, program: str, origin: str) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with self.holding_lock(), suppress(SystemExit), open(self._output, "wb", opener=owner_only) as output:
            command = [program, "tunnel", "--no-autoupdate", "--url", origin]
            cloudflared = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
            try:
                self.announce(
                    TunnelInfo(pid=os.getpid(), url=self._await_address(cloudflared), origin=origin)
                )
                self._wait_while_server_runs(cloudflared)
            finally:
                # After SIGTERM, cloudflared would wait 30 seconds for its connections to finish.
                cloudflared.kill()
                cloudflared.wait()

    def _await_address(self, cloudflared: subprocess.Popen[bytes]) -> str:
        address = self._await(_ADDRESS, cloudflared, _ADDRESS_SECONDS)
        is_connected = address and self._await(_CONNECTED, cloudflared, _CONNECTING_SECONDS)
        if address is None or cloudflared.poll() is not None:
            last_line = self._output.read_text(errors="replace").strip().rpartition("\n")[2]
            raise DuelhallError(
                f"cloudflared did not open a tunnel: {excerpt(last_line, 300) or 'it said nothing.'}\n"
                f"Its log is {self._output}"
            )
        if not is_connected:
            print(NOTICE, f"The tunnel has not connected yet, so its invite may not work. See {self._output}")
        return address

    def _await(
        self, words: re.Pattern[str], cloudflared: subprocess.Popen[bytes], seconds: float
    ) -> str | None:
        deadline = time.monotonic() + seconds
        while not (found := words.search(self._output.read_text(errors="replace"))):
            if cloudflared.poll() is not None or time.monotonic() > deadline:
                return None
            time.sleep(_POLL_SECONDS)
        return found[0]

    def _wait_while_server_runs(self, cloudflared: subprocess.Popen[bytes]) -> None:
        server, last_seen = BackgroundServer(self._home), time.monotonic()
        while cloudflared.poll() is None:
            if server.is_alive():
                last_seen = time.monotonic()
            elif time.monotonic() > last_seen + _SERVER_RESTART_SECONDS:
                return
            time.sleep(1)


if __name__ == "__main__":
    Tunnel(Path(sys.argv[1])).supervise(sys.argv[2], sys.argv[3])
