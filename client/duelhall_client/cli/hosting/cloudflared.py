"""How Cloudflare's `cloudflared` is run for a quick tunnel, and what its log says of that tunnel."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from duelhall_protocol.errors import DuelhallError

# cloudflared's error messages name api.trycloudflare.com, which is not a tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = re.compile(r"\bregistered tunnel connection|connection \S+ registered", re.IGNORECASE)
_DISCONNECTED = re.compile(r"Retrying connection|Unregistered tunnel connection")
_REFUSED = re.compile(r"Register tunnel error.*Unauthorized")
# Cloudflare refuses a new tunnel until all its machines know of it, so one refusal proves nothing.
_MOST_REFUSALS = 5
# These say how to reach Cloudflare. The other TUNNEL_* variables could change what is published or logged.
_KEPT_VARIABLES = ("TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION", "TUNNEL_EDGE_BIND_ADDRESS")


def has_cloudflared() -> bool:
    return shutil.which("cloudflared") is not None


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return str(Path(program).absolute())
    raise DuelhallError(
        "--share needs Cloudflare's `cloudflared` program, which is not on your PATH. It needs no account.\n"
        "Install it with `brew install cloudflared`, or from https://github.com/cloudflare/cloudflared/releases\n"
        "A VPN, or `ssh -R` with --public-url, works without it."
    )


def arguments(origin: str) -> list[str]:
    # The ingress rules of the user's own config file would win over --url, and publish another service.
    # Many versions use only QUIC unless told `auto`, and many networks block it.
    protocol = os.environ.get("TUNNEL_TRANSPORT_PROTOCOL") or "auto"
    return ["tunnel", "--config", "", "--no-autoupdate", "--protocol", protocol, "--url", origin]


def environment() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT_VARIABLES or not name.startswith("TUNNEL_")
    }


class TunnelLog:
    """cloudflared never gives up, so its being alive says nothing of the tunnel. Its log does."""

    def __init__(self, path: Path) -> None:
        self.address: str | None = None
        self.is_connected = False
        self.is_lost = False
        """Cloudflare has dropped the tunnel's name, as it does after a long sleep. It does not come back."""
        self.last_line = ""
        self._path = path
        self._position = 0
        self._has_connected = False
        self._refusals = 0

    def read_on(self) -> None:
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._position)
            for line in file:
                self.last_line = line.decode(errors="replace").strip() or self.last_line
                if line.endswith(b"\n"):
                    self._position += len(line)
                    self._take(line.decode(errors="replace"))

    def _take(self, line: str) -> None:
        if self.address is None:
            self.address = (found := _ADDRESS.search(line)) and found[0]
        elif _REFUSED.search(line):
            self._refusals += 1
            self.is_connected = False
            is_gone = self._has_connected and "not found" in line.lower()
            self.is_lost = is_gone or self._refusals >= _MOST_REFUSALS
        elif _DISCONNECTED.search(line):
            self.is_connected = False
        elif _CONNECTED.search(line):
            self.is_connected = self._has_connected = True
            self.is_lost, self._refusals = False, 0
