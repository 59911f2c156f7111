"""`duelhall serve`, forked from a process that has imported it. A long run starts thousands of servers."""

import multiprocessing
import os
import sys

from duelhall_client.cli.main import main
from tests.support.processes import Server, environment

_GAMES = ("dream_duel", "seven_wonders_duel", "splendor_duel")
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [__name__, "duelhall_server.service", "uvloop", *(f"duelhall_server.games.{game}" for game in _GAMES)]
)


def _serve(arguments, variables, log):
    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = ["duelhall", *arguments]
    main()


class Fork(_forks.Process):
    """With the part of Popen's interface that a `Server` uses."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class ForkedServer(Server):
    def _launch(self, arguments):
        fork = Fork(target=_serve, args=(arguments, environment(self.home), self._log))
        fork.start()
        return fork
