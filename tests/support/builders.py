"""The browser client's move builders, run by deno with no browser."""

import json
import subprocess

from tests.support.browsers import DENO, WEB


class Builders:
    def __init__(self):
        self._process = subprocess.Popen(
            [DENO, "run", "--frozen", "tests/explore_builder.ts"],
            cwd=WEB,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self._seated = None

    def paths(self, seated, state):
        """Each action that the builder can propose in this state, with the choices that lead to it."""
        question = {"state": state} | ({} if seated == self._seated else {"seated": seated})
        self._seated = seated
        print(json.dumps(question), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, "The builder failed, and deno's error is in the captured output."
        return json.loads(answer)

    def kill(self):
        self._process.kill()
        self._process.communicate()
