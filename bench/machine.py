"""The hardware and the versions behind a set of results."""

import json
import os
import platform
import re
import statistics
import subprocess
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import psutil

from bench import toolbox
from bench.contenders import BASELINE
from bench.results import Against

_NODE_PACKAGES = ("boardgame.io", "@colyseus/core", "@colyseus/schema", "@redis/client")
_PYTHON_PACKAGES = ("websockets", "uvloop", "redis")


def describe(workspace: Path, against: Against) -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    redis = re.search(r"(\w+) server v=(\S+)", _output(toolbox.redis_server(), "--version"))
    commit = _output("git", "-C", toolbox.JS, "describe", "--always", "--dirty")
    python = [
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in _PYTHON_PACKAGES),
    ]
    others = {}
    if against == "peers":
        others[f"Release {BASELINE.name}"] = f"{BASELINE.commit[:7]}, on the same stack"
        others["Peers"] = _peers()
    return {
        "Date": time.strftime("%Y-%m-%d"),
        "Processor": f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores",
        "Memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
        "Disk": f"{_fsync_ms(workspace):.2f} ms to append and sync",
        "System": f"{platform.system()} {platform.release().partition('-')[0]}",
        "Busy before the run": f"{psutil.cpu_percent(interval=0.5):.0f}% of all cores",
        "Duelhall": f"{version('duelhall')} {commit}".strip(),
        "Its stack": ", ".join([*python, f"{redis[1]} server {redis[2]}" if redis else "an unknown Redis"]),
        **others,
    }


def _peers() -> str:
    pinned = json.loads((toolbox.JS / "package.json").read_text())["dependencies"]
    packages = (f"{each} {pinned[each]}" for each in _NODE_PACKAGES)
    return ", ".join([f"Node {_output(toolbox.node(), '--version')}", *packages])


def _output(*command: str | Path) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()
    except FileNotFoundError:
        return ""


def _fsync_ms(folder: Path) -> float:
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(50):
            started = time.perf_counter()
            file.write(bytes(1024))
            os.fdatasync(file.fileno())
            times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)
