"""Real Redis and server processes, on loopback and Unix sockets."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import redis

DUELHALL = [str(Path(sys.executable).with_name("duelhall"))]
PATIENCE = 40


def wait_until(condition, what="the condition", timeout=PATIENCE):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.02)
    return result


async def until(condition, what="the condition", timeout=PATIENCE):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        await asyncio.sleep(0.01)
    return result


def free_port():
    """A port that refuses connections, and that for a minute is given to nobody who asks for any port.

    Closing a connection from the port's side leaves it in TIME_WAIT. A server that names it can still listen
    there, since servers set SO_REUSEADDR.
    """
    with socket.create_server(("127.0.0.1", 0)) as listening:
        address = listening.getsockname()
        with socket.create_connection(address):
            listening.accept()[0].close()
    return address[1]


def http_status(server, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(f"http://{server.address}{path}") as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code


# A loaded machine must not turn a server's answer into "unreachable".
PATIENT_STATUS = {"DUELHALL_STATUS_SECONDS": "20"}


def environment(home, **extra):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("DUELHALL_")}
    return kept | {"DUELHALL_HOME": str(home)} | PATIENT_STATUS | extra


def processes_of(home):
    """The background server and private Redis that were started for this home: they work inside it."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if Path(process.cwd()).is_relative_to(home):
                found.append(process)
    return found


def kill(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not any(map(is_alive, processes)), "the processes to die")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Redis:
    def __init__(self, program, folder, *flags, durable=False):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._command = [
            program,
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--dir",
            folder,
            "--save",
            "",
        ]
        self._command += ["--appendonly", "yes", "--appendfsync", "always", *flags] if durable else flags
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self._command, stdout=subprocess.DEVNULL, env=os.environ | {"LC_ALL": "C"}
        )
        wait_until(self._answers, "Redis")

    def _answers(self):
        assert self.process.poll() is None, "Redis stopped"
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()


class Server:
    def __init__(self, home, *flags, launcher=DUELHALL, **variables):
        self.home, self.port, self.launcher = home, 0, launcher
        self._flags, self._variables = flags, variables
        self._log = home.with_name(f"{home.name}-{id(self)}.log")
        self.start()

    def start(self):
        """A restart keeps the port, and runs whatever `launcher` is by then."""
        self._log.touch()
        seen = len(self.log)
        self.process = self._launch(["serve", "--port", str(self.port), *self._flags])

        def ready():
            assert self.process.poll() is None, self.log
            return re.search(r"Serving on port (\d+)", self.log[seen:])

        try:
            self.port = int(wait_until(ready, "the server")[1])
        except BaseException:
            self.kill()
            raise

    def _launch(self, arguments):
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [*self.launcher, *arguments],
                env=environment(self.home, **self._variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log.read_text()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()
