"""The server that `duelhall host` leaves running, so that closing the host's screen cuts nobody off.

Run as a module, this is that server.
"""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path

from duelhall_client.cli.hosting.daemon import NOTICE, Daemon, DaemonInfo
from duelhall_client.cli.hosting.results import any_result_awaits_guest

TUNNEL = "tunnel"
"""The name of the daemon that `--share` starts."""
_IDLE_SECONDS = 10


class ServerInfo(DaemonInfo):
    host: str
    port: int


class BackgroundServer(Daemon[ServerInfo]):
    def __init__(self, home: Path) -> None:
        super().__init__(home, "server", ServerInfo)

    def start(self, host: str, port: int, *, tell: Callable[[str], None]) -> ServerInfo:
        return self.launch(__name__, host, str(port), tell=tell)

    def clean_up(self) -> None:
        self.stop_redis()

    def stop_redis(self) -> bool:
        """Stop a private Redis that nothing uses. Return whether there was one."""
        from duelhall_server.private_redis.process import PrivateRedis

        return PrivateRedis(self._home / "redis").release()

    def serve(self, host: str, port: int) -> None:
        from duelhall_server import service
        from duelhall_server.private_redis import untold
        from duelhall_server.settings import Settings

        # On a full disk, each line that cannot be logged would add a traceback to those that are waiting.
        logging.raiseExceptions = False
        relay = logging.StreamHandler(sys.stdout)
        relay.setLevel(logging.WARNING)
        relay.addFilter(untold.is_not_kept)
        relay.setFormatter(logging.Formatter(f"{NOTICE} %(message)s"))
        logging.getLogger("duelhall_server").addHandler(relay)

        def ready(bound_port: int) -> None:
            logging.getLogger("duelhall_server").removeHandler(relay)
            self.announce(ServerInfo(pid=os.getpid(), host=host, port=bound_port))

        with self.holding_lock():
            settings = Settings.from_flags(host=host, port=port)
            has_tunnel = Daemon(self._home, TUNNEL, DaemonInfo).has_announced
            service.run(
                settings,
                home=self._home,
                on_ready=ready,
                idle_seconds=_IDLE_SECONDS,
                has_tunnel=has_tunnel,
                is_needed=lambda: any_result_awaits_guest(self._home),
            )


if __name__ == "__main__":
    BackgroundServer(Path(sys.argv[1])).serve(sys.argv[2], int(sys.argv[3]))
