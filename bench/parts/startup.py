"""How soon `duelhall --help` and `duelhall join` show something, and whether they load the server."""

import json
import os
import secrets
import select
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

from bench.contenders import Contender
from bench.deployment import deploy
from bench.processes import HOST, Program, pseudo_terminal
from bench.setting import Setting

_PATIENCE_SECONDS = 30
_HOST_NAME = "Hostess"
_SERVER_PACKAGES = ("duelhall_server", "redis")
# A checked client runs these itself.
_RULES = ("duelhall_server.games", "duelhall_server.referee", "duelhall_server.faults")
_IMPORT_LOG = Path(__file__).parents[1] / "import_log.py"


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    with deploy(contender, setting.workspace) as deployment:
        address = f"{HOST}:{deployment.ports[0]}"
        with connect(f"ws://{address}/", proxy=None) as host:
            create = {"type": "create", "game": contender.game, "name": _HOST_NAME, "sealed": "prefer"}
            host.send(json.dumps({**create, "token": secrets.token_urlsafe(32)}))
            while (reply := json.loads(host.recv(_PATIENCE_SECONDS)))["type"] != "seated":
                pass
            return {
                **_run("help", ["--help"], "Usage", deployment.folder),
                **_run("join", ["join", f"{address}/{reply['room']}"], _HOST_NAME, deployment.folder),
            }


def _run(name: str, arguments: list[str], awaited: str, folder: Path) -> dict[str, float]:
    """Run a command in a terminal until it shows the awaited text."""
    notes = folder / f"{name}.imports"
    with ExitStack() as cleanup:
        screen, terminal = cleanup.enter_context(pseudo_terminal())
        started = time.monotonic()
        program = Program(
            name,
            [sys.executable, "-P", _IMPORT_LOG, notes, *arguments],
            folder,
            environment={"TERM": "xterm-256color"},
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
        )
        cleanup.enter_context(program)
        shown = b""
        while awaited.encode() not in shown:
            left = started + _PATIENCE_SECONDS - time.monotonic()
            if left <= 0 or not select.select([screen], [], [], left)[0]:
                raise program.failure(f'never showed "{awaited}", but ended with {shown[-300:]!r}')
            shown += os.read(screen, 1 << 16)
        seconds = time.monotonic() - started
    loaded = {module for module in notes.read_text().split() if module.split(".")[0] in _SERVER_PACKAGES}
    if name == "join":
        loaded = {module for module in loaded - {"duelhall_server"} if not module.startswith(_RULES)}
    return {f"{name}.ms": seconds * 1000, f"{name}.server_modules": len(loaded)}
