"""Opens the user's browser at their seat, with no secret in the command that starts it.

Other users can read a command's arguments. So the browser is given an address that redirects to the seat
link once, and only for this user. A private file would do the same, but a browser that is a snap cannot read
hidden folders, and one on Windows cannot read WSL's paths.
"""

import asyncio
import os
import secrets
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from duelhall_client.cli.hosting import wsl

_OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
_WINDOWS_BROWSERS = "wslview:rundll32.exe url.dll,FileProtocolHandler %s"
_POLL_SECONDS = 0.1
_SOCKET_TABLES = Path("/proc/net")
_ESTABLISHED = "01"


class OneTimeLink:
    def __init__(self, link: str) -> None:
        self.name = secrets.token_hex(12)
        self.is_used = False
        self._link = link

    def target_for(self, peer_port: int, own_port: int) -> str:
        """After the first time it leads to the page alone, which by then has stored the seat."""
        if self.is_used or _may_be_another_users(peer_port, own_port):
            return self._link.partition("#")[0]
        self.is_used = True
        return self._link


def _may_be_another_users(peer_port: int, own_port: int) -> bool:
    """Only Linux says whose a connection is. Root is let in, since WSL forwards from Windows as root."""
    rows: list[str] = []
    for table in ("tcp", "tcp6"):
        with suppress(OSError):
            rows += (_SOCKET_TABLES / table).read_text().splitlines()[1:]
    ports = f"{peer_port:04X}", f"{own_port:04X}"
    users = {
        int(user)
        for _, local, remote, state, *_, user in (row.split()[:8] for row in rows)
        if (local[-4:], remote[-4:]) == ports and state == _ESTABLISHED
    }
    if users:
        return not users <= {0, os.getuid()}
    # A table that changes while it is read can skip a row. But WSL may not list one from Windows at all.
    return bool(rows) and not wsl.networking_mode()


async def open_browser(url: str) -> bool:
    """False if there is none to open. With some browsers this returns only when they are closed."""
    # Without TERM, `webbrowser` passes over the text browsers, which cannot run the page.
    variables = {name: value for name, value in os.environ.items() if name != "TERM"}
    if not variables.get("BROWSER") and wsl.networking_mode():
        variables["BROWSER"] = _WINDOWS_BROWSERS
    # In a session of its own, so that Ctrl+C here does not close the browser. Its messages are not ours.
    opener = subprocess.Popen(
        [sys.executable, "-Pc", _OPEN, url],
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    # asyncio would kill a process of its own when the loop closes.
    while opener.poll() is None:
        await asyncio.sleep(_POLL_SECONDS)
    return opener.returncode == 0
