"""Whether a room's link would work in a browser, and if not, why. The server is asked as a browser would."""

import asyncio
import ssl
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib import request

from duelhall_client.cli.own_command import own_command
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.proxy import Proxy
from duelhall_client.library.trust import contexts_to_try
from duelhall_protocol.invites import Address

_ANSWER_SECONDS = 4
_NO_LINK = "A browser cannot join, because"


def why_none_is_installed() -> str:
    # Imported here, because a guest's client loads nothing of the server.
    from duelhall_server.gateway.page import why_missing

    return why_missing() or ""


async def why_no_page(ticket: Ticket) -> str:
    """Empty if a browser can play on this ticket's server."""
    try:
        return await asyncio.to_thread(_why_no_page, ticket)
    except (OSError, HTTPException, ValueError, DuelhallError):
        return f"{_NO_LINK} {ticket.address} did not answer a request for its page."


def _why_no_page(ticket: Ticket) -> str:
    address = ticket.address
    page = _ask("HEAD", address, ticket.ca_file)
    # Release 0.1 closes the connection at any other method than GET.
    if page is None or page.status != HTTPStatus.OK or page.headers.get_content_type() != "text/html":
        if ticket.hosting is None:
            return f"{_NO_LINK} that server does not serve the browser client. Its operator can add it."
        return why_none_is_installed() or (
            f"{_NO_LINK} your server was started by an older Duelhall. "
            f"Leave the match, and run `{own_command()} stop` and then `{own_command()} resume`."
        )
    # A server refuses its own page under a name that it was not given, or behind a proxy that hides the name.
    verdict = None if ticket.hosting else _ask("OPTIONS", address, ticket.ca_file)
    if verdict and verdict.status == HTTPStatus.FORBIDDEN:
        return (
            f"{_NO_LINK} that server turns browsers away at this address. "
            f"Its operator can add: --allow-origin {address.origin}"
        )
    return ""


def _ask(method: str, address: Address, ca_file: Path | None) -> HTTPResponse | None:
    """By the same proxy and certificates as the socket, and with no redirect. None if the server hangs up."""
    proxy, untrusted = Proxy.on_the_way_to(address), None
    for tls in contexts_to_try(ca_file) if address.secure else [None]:
        opener = request.OpenerDirector()
        opener.add_handler(request.HTTPSHandler(context=tls) if tls else request.HTTPHandler())
        opener.add_handler(request.ProxyHandler({"http": proxy.url, "https": proxy.url} if proxy else {}))
        headers = {"Origin": address.origin, "User-Agent": "duelhall"}
        asking = request.Request(f"{address.origin}{address.path}/", headers=headers, method=method)
        try:
            with opener.open(asking, timeout=_ANSWER_SECONDS) as answer:
                return answer if isinstance(answer, HTTPResponse) else None
        except ConnectionResetError:
            return None
        except OSError as error:
            if not isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                raise
            untrusted = error
    assert untrusted
    raise untrusted
