"""Starts the machine's Chromium or Firefox, in which no name leads off this machine."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

WEB = Path(__file__).parents[2] / "client" / "web"
DENO = Path(sys.executable).with_name("deno")
LAN_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"
"""A server takes this as its own name. Unlike 127.0.0.1, it is no secure context, as on a real network."""

# It is read on import, because the tests clear every DUELHALL_* variable.
_ARE_NEEDED = bool(os.environ.get("DUELHALL_TESTS_NEED_BROWSERS"))
_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
_CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]


def find_browser(kind):
    if program := next(filter(None, map(shutil.which, _PROGRAMS[kind])), None):
        return program
    stop = pytest.fail if _ARE_NEEDED else pytest.skip
    return stop(f"The browser client is not tested without {_PROGRAMS[kind][0]} on PATH.")


async def launch(playwright, kind, ports=None):
    """In Chromium, each name in `ports` leads to that port of loopback."""
    program = find_browser(kind)
    if kind == "firefox":
        preferences = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0}
        return await playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=preferences
        )
    rules = [f"MAP {name} 127.0.0.1:{port}" for name, port in (ports or {}).items()]
    rules += [f"MAP {name} 127.0.0.1" for name in (LAN_NAME, "*.test", "localhost")]
    rules += ["MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1"]
    return await playwright.chromium.launch(
        executable_path=program,
        args=[*_CHROMIUM_FLAGS, f"--host-resolver-rules={', '.join(rules)}"],
        ignore_default_args=["--disable-back-forward-cache"],
    )


def axe_source():
    script = 'import axe from "axe-core"; console.log(axe.source);'
    return subprocess.run([DENO, "eval", script], cwd=WEB, check=True, capture_output=True, text=True).stdout


def link_to(server, room=""):
    return f"http://{LAN_NAME}:{server.port}/{room}"
