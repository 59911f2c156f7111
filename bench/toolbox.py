"""The programs that a run needs, fetched once."""

import hashlib
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from bench.processes import BenchError
from bench.releases import Release, install
from duelhall_server.private_redis.program import find_program

JS = Path(__file__).parent / "js"
DUELHALL = Path(sys.executable).with_name("duelhall")


@cache
def duelhall(release: Release | None) -> Path:
    """An earlier release's command, or else this checkout's."""
    return install(release).duelhall if release else DUELHALL


@cache
def redis_server() -> Path:
    # The tests keep theirs in the same place.
    folder = Path(sys.prefix, "redis")
    folder.mkdir(exist_ok=True)
    return find_program(folder)


@cache
def node() -> str:
    """Node, with the pinned packages installed."""
    program, npm = shutil.which("node"), shutil.which("npm")
    if not program or not npm:
        raise BenchError("The load generator and the peers need Node 20 or later, and npm, on PATH.")
    stamp = JS / "node_modules" / ".installed"
    wanted = hashlib.sha256((JS / "package-lock.json").read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing the peers from npm. This happens once.", file=sys.stderr)
        if subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"], cwd=JS).returncode:
            raise BenchError("`npm ci` failed in bench/js.")
        stamp.write_text(wanted)
    return program
