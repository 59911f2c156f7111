"""Whether an `Origin` header names this server itself.

It is not enough that `Origin` matches `Host`. Whoever owns a name can serve a page under it, and then point
the name at a server on the visitor's own network (DNS rebinding). Both headers then carry that name. So the
name must also be one that a stranger cannot point here: an IP address, one of this machine's own names, a
name that the server was given, or one that the browser has checked against a certificate.
"""

import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from duelhall_protocol.text import excerpt

_GIVEN_NAMES = "public-names"
_USUAL_PORTS = {"http": 80, "https": 443}


class _Origin(NamedTuple):
    scheme: str
    host: str
    port: int


def give_name(home: Path, host: str) -> None:
    """Let pages at this host connect to the server of this data folder, even if it is running already."""
    with suppress(UnicodeError):
        # As a browser spells it.
        name = host.lower().encode("idna").decode()
        if not _is_ip_address(name) and name not in _given_names(home):
            with (home / _GIVEN_NAMES).open("a", encoding="utf-8") as names:
                names.write(f"{name}\n")


def _given_names(home: Path) -> list[str]:
    try:
        return (home / _GIVEN_NAMES).read_text(encoding="utf-8", errors="replace").split()
    except OSError:
        return []


class Origins:
    def __init__(self, listed: list[str], *, listening_on: str, home: Path) -> None:
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._listed = listed
        self._names = {"localhost", listening_on, machine, short, f"{short}.local"}
        self._home = home

    def refusal(self, origin: str, headers: Headers, *, has_tls: bool, is_proxied: bool) -> str | None:
        """Why a page of this origin may not connect, and what would let it. None if it may.

        `is_proxied` means that the request came from a trusted proxy, whose headers then count.
        """
        if origin in self._listed:
            return None
        refused = f"Pages at {excerpt(origin, 100)} may not connect"
        if (claimed := _parse(origin)) is None:
            return f"{refused}, because that is neither a web address nor listed in --allow-origin."
        host = _first(headers, "Host")
        # A page cannot add headers to a WebSocket, so a browser on the proxy's machine does not pass for it.
        if is_proxied and "X-Forwarded-For" in headers:
            has_tls = _first(headers, "X-Forwarded-Proto") in ("https", "wss")
            host = _first(headers, "X-Forwarded-Host") or host
        # A browser lets an https page open only wss:// sockets, so it had TLS, if only as far as a proxy.
        is_secure = has_tls or claimed.scheme == "https"
        asked = f"{'https' if is_secure else 'http'}://{host}"
        if claimed != _parse(asked):
            return (
                f"{refused}, because this server was reached as {excerpt(asked, 100)}. "
                "Have its proxy pass on the Host header, or list the page's origin in --allow-origin."
            )
        if is_secure or self._is_own_name(claimed.host):
            return None
        return (
            f"{refused}, because this server was not given that name. Use its IP address or https, or give "
            "the address to `duelhall host --public-url` or to `duelhall serve --allow-origin`."
        )

    def _is_own_name(self, host: str) -> bool:
        return host in self._names or _is_ip_address(host) or host in _given_names(self._home)


def _first(headers: Headers, name: str) -> str:
    """In a chain of proxies, the first value is what the client asked for."""
    return ",".join(headers.get_all(name)).partition(",")[0].strip().lower()


def _parse(origin: str) -> _Origin | None:
    try:
        parts = urlsplit(origin)
        port = parts.port or _USUAL_PORTS[parts.scheme]
    except (ValueError, KeyError):
        return None
    if not parts.hostname or "@" in origin or origin.lower() != f"{parts.scheme}://{parts.netloc.lower()}":
        return None
    return _Origin(parts.scheme, parts.hostname, port)


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
