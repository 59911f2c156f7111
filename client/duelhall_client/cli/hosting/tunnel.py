"""`host --share`: a Cloudflare quick tunnel to this machine's server, for as long as that server runs.

Run as a module, this is the process that looks after `cloudflared`.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from duelhall_client.cli.hosting import cloudflared
from duelhall_client.cli.hosting.background import TUNNEL, BackgroundServer
from duelhall_client.cli.hosting.cloudflared import TunnelLog, find_cloudflared
from duelhall_client.cli.hosting.daemon import Daemon, DaemonInfo
from duelhall_client.library.files import owner_only
from duelhall_client.library.ticket import Hosting
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import Address
from duelhall_protocol.text import excerpt

_ADDRESS_SECONDS = 30
# Where QUIC is blocked, cloudflared must first find that out, and only then tries HTTP/2.
_CONNECTING_SECONDS = 20
# The host's client restarts a killed server. The tunnel waits for that, so that the invite keeps working.
_SERVER_RESTART_SECONDS = 15
_POLL_SECONDS = 0.1


class TunnelInfo(DaemonInfo):
    url: str
    origin: str


class Tunnel(Daemon[TunnelInfo]):
    def __init__(self, home: Path) -> None:
        super().__init__(home, TUNNEL, TunnelInfo)
        self._output = home / "host" / "cloudflared.log"

    def open(self, server: Address, *, tell: Callable[[str], None]) -> Address:
        origin = f"http{server.url.removeprefix('ws').rstrip('/')}"
        if not ((info := self.working()) and info.origin == origin):
            self.stop()
            program = find_cloudflared()
            tell("Opening a tunnel through Cloudflare…")
            info = self.launch(__name__, program, origin, tell=tell)
        if not self._read_log().is_connected:
            tell(
                "The tunnel is not connected just now, so its invite may not work. It needs a way out "
                f"to the internet on port 7844, and keeps trying. Its log is {self._output}"
            )
        return Address.parse(info.url)

    def working(self) -> TunnelInfo | None:
        """The running tunnel, unless its address is lost. Release 0.1's process runs on after that."""
        return info if (info := self.running()) and not self._read_log().is_lost else None

    def has_ended_for(self, hosting: Hosting) -> bool:
        """Whether a shared room's saved invite names a tunnel that is no more."""
        if not hosting.is_shared:
            return False
        return not ((info := self.working()) and Address.parse(info.url).url == hosting.public_url)

    def _read_log(self) -> TunnelLog:
        log = TunnelLog(self._output)
        log.read_on()
        return log

    def clean_up(self) -> None:
        """A cloudflared that is left behind would go on publishing the port, whatever takes it next."""
        import psutil

        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                command = process.cmdline()
                if "--no-autoupdate" in command and self._output.parent.samefile(process.cwd()):
                    process.kill()

    def supervise(self, program: str, origin: str) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with self.holding_lock(), suppress(SystemExit), open(self._output, "wb", opener=owner_only) as output:
            process = subprocess.Popen(
                [program, *cloudflared.arguments(origin)],
                env=cloudflared.environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            try:
                log = TunnelLog(self._output)
                url = self._await_address(process, log)
                self.announce(TunnelInfo(pid=os.getpid(), url=url, origin=origin))
                self._wait_while_needed(process, log)
            finally:
                # After SIGTERM, cloudflared would wait 30 seconds for its connections to finish.
                process.kill()
                process.wait()

    def _await_address(self, process: subprocess.Popen[bytes], log: TunnelLog) -> str:
        _await(lambda: log.address is not None, process, log, _ADDRESS_SECONDS)
        if log.address:
            _await(lambda: log.is_connected or log.is_lost, process, log, _CONNECTING_SECONDS)
        if log.address is None or log.is_lost or process.poll() is not None:
            log.read_on()
            raise DuelhallError(
                f"cloudflared did not open a tunnel: {excerpt(log.last_line, 300) or 'it said nothing.'}\n"
                f"Its log is {self._output}"
            )
        return log.address

    def _wait_while_needed(self, process: subprocess.Popen[bytes], log: TunnelLog) -> None:
        server, last_seen = BackgroundServer(self._home), time.monotonic()
        while process.poll() is None and not log.is_lost:
            if server.is_alive():
                last_seen = time.monotonic()
            elif time.monotonic() > last_seen + _SERVER_RESTART_SECONDS:
                return
            time.sleep(1)
            log.read_on()


def _await(
    is_done: Callable[[], bool], process: subprocess.Popen[bytes], log: TunnelLog, seconds: float
) -> None:
    deadline = time.monotonic() + seconds
    while not is_done() and process.poll() is None and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        log.read_on()


if __name__ == "__main__":
    Tunnel(Path(sys.argv[1])).supervise(sys.argv[2], sys.argv[3])
