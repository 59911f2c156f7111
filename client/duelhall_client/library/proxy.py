"""The proxy that the environment or the system's settings name, and why it failed."""

import os
import socket
import ssl
from dataclasses import dataclass, field
from typing import Self

from websockets.exceptions import InvalidProxy, InvalidProxyStatus, ProxyError
from websockets.proxy import get_proxy, parse_proxy
from websockets.uri import parse_uri

from duelhall_client.library.causes import system_reason
from duelhall_client.library.unreachable import Cause, Unreachable
from duelhall_protocol.invites import Address
from duelhall_protocol.text import excerpt


@dataclass(frozen=True)
class Proxy:
    url: str = field(repr=False)
    """It may hold a password, so it is never shown."""
    name: str

    @classmethod
    def on_the_way_to(cls, address: Address) -> Self | None:
        if address.is_nearby or not (setting := get_proxy(parse_uri(address.url))):
            return None
        variables = (name for name, value in os.environ.items() if value == setting)
        source = next((name for name in variables if name.lower().endswith("_proxy")), "your settings")
        # curl and pip take a proxy with no scheme, so people write it so.
        url = setting.strip() if "://" in setting else f"http://{setting.strip()}"
        try:
            parts = parse_proxy(url)
            # For a name such as `a..b`, the look-up would raise this `UnicodeError` and not an `OSError`.
            parts.host.encode("idna")
        except (InvalidProxy, ValueError):
            raise Unreachable(
                address,
                f"the proxy in {source} cannot be read",
                f"Write it as http://HOST:PORT. {_bypass(address)}",
            ) from None
        return cls(url, f"the proxy {excerpt(parts.host)}:{parts.port} in {source}")

    def cause_of(self, error: Exception, address: Address) -> Cause:
        """For a failure before the proxy has opened the way to the server."""
        advice = f"Check that setting. {_bypass(address)}"
        match error:
            case ImportError():
                return Cause(
                    f"{self.name} is a SOCKS proxy", f"Install the python-socks package. {_bypass(address)}"
                )
            case InvalidProxyStatus() if error.response.status_code == 407:
                return Cause(f"{self.name} wants a password", "Write it as http://USER:PASSWORD@HOST:PORT.")
            case InvalidProxyStatus() if (status := error.response.status_code) >= 500:
                advice = f"Check the address, and that the host's server is running. {_bypass(address)}"
                return Cause(f"{self.name} cannot reach it: HTTP {status}", advice)
            case InvalidProxyStatus():
                advice = f"Many proxies allow only wss:// on port 443. {_bypass(address)}"
                return Cause(f"{self.name} refuses it: HTTP {error.response.status_code}", advice)
            case TimeoutError():
                return Cause(f"no answer through {self.name}", advice)
            case socket.gaierror():
                return Cause(f"{self.name} has a name that cannot be found", advice)
            case OSError() if not isinstance(error, ssl.SSLError):
                return Cause(f"{self.name} failed: {system_reason(error)}", advice)
            case ProxyError() if self.url.startswith("socks"):
                return Cause(f"{self.name} did not open the connection", advice)
        return Cause(f"{self.name} does not answer as a proxy", advice)


def _bypass(address: Address) -> str:
    return f"To go without the proxy, set no_proxy={address.host}"
