"""The server's own origin may connect. A name that only points at the server may not."""

import asyncio
import socket

import pytest

from duelhall_server.gateway.origins import give_name
from tests.gateway.test_http import response_to
from tests.gateway.test_websocket import UPGRADE
from tests.support.certificates import Certificates

PROXIED = {"X-Forwarded-For": "192.0.2.1"}
MACHINE = socket.gethostname()


async def status_of(server, host, origin, headers, **options):
    lines = "".join(
        f"{name}: {value}\r\n" for name, value in {"Host": host, "Origin": origin, **headers}.items()
    )
    reader, writer = await asyncio.open_connection(*server.address.split(":"), **options)
    writer.write(UPGRADE.replace(b"Host: x\r\n", lines.encode()))
    status = int((await reader.readline()).split()[1])
    writer.transport.abort()
    return status


@pytest.mark.parametrize(
    ("host", "origin", "headers", "status"),
    [
        # As websocket-client sends them.
        ("192.168.1.20:8765", "http://192.168.1.20:8765", {}, 101),
        ("[fd00::20]:8765", "http://[fd00::20]:8765", {}, 101),
        ("localhost:8765", "http://localhost:8765", {}, 101),
        (MACHINE.upper(), f"http://{MACHINE}:80", {}, 101),
        ("duel.test", "https://duel.test", PROXIED, 101),
        ("duel.test", "https://duel.test", PROXIED | {"X-Forwarded-Proto": "https"}, 101),
        ("upstream", "https://duel.test:444", PROXIED | {"X-Forwarded-Host": "duel.test:444, inner"}, 101),
        # TLS ended at a proxy or a tunnel that the server was not told of.
        ("duel.test", "https://duel.test", {}, 101),
        ("duel.test", "https://duel.test", PROXIED | {"X-Forwarded-Proto": "http"}, 101),
        # DNS rebinding: the page's own name now points at this server, or at its proxy.
        ("rebound.test:8765", "http://rebound.test:8765", {}, 403),
        ("rebound.test", "http://rebound.test", PROXIED, 403),
        ("rebound.test:8765", "https://rebound.test", {}, 403),
        ("localhost.rebound.test", "http://localhost.rebound.test", {}, 403),
        # Another site.
        ("localhost:8765", "http://localhost:3000", {}, 403),
        ("duel.test", "https://other.test", PROXIED, 403),
        ("duel.test", "http://duel.test", PROXIED | {"X-Forwarded-Proto": "https"}, 403),
        ("192.0.2.7", "http://192.0.2.7", PROXIED | {"X-Forwarded-Proto": "https"}, 403),
        ("localhost", "null", {}, 403),
        ("localhost", "http://other.test@localhost", {}, 403),
        ("[", "http://[", {}, 403),
    ],
)
async def test_only_the_servers_own_origin_is_let_in(limited, host, origin, headers, status):
    assert await status_of(await limited(), host, origin, headers) == status


async def test_forwarded_headers_count_only_from_a_trusted_proxy(server):
    forwarded = PROXIED | {"X-Forwarded-Host": "duel.test", "X-Forwarded-Proto": "https"}
    assert await status_of(server, "upstream", "https://duel.test", forwarded) == 403


async def test_a_page_and_the_log_are_told_why_a_name_is_refused_until_it_is_given(limited, tmp_path, caplog):
    caplog.set_level("INFO", "duelhall_server")
    server, host = await limited(), "xn--dll-hoa.test:8765"
    asking = f"OPTIONS / HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n\r\n".encode()
    status, _, why = await response_to(server, asking)
    assert (status, await status_of(server, host, f"http://{host}", {})) == (403, 403)
    assert all(words in why.decode() for words in (f"http://{host}", "--public-url", "--allow-origin"))
    assert caplog.text.count(why.decode()) == 1

    give_name(tmp_path, "Düll.test")
    assert (await response_to(server, asking))[0] == 200
    assert await status_of(server, host, f"http://{host}", {}) == 101
    assert await status_of(server, "rebound.test:8765", "http://rebound.test:8765", {}) == 403


async def test_a_server_with_a_certificate_takes_its_own_name(redis, serve, tmp_path):
    files = Certificates(tmp_path)
    server = serve("--redis-url", redis.url, "--tls-cert", files.cert, "--tls-key", files.key)
    assert await status_of(server, "duel.test", "https://duel.test", {}, ssl=files.trust) == 101
    assert await status_of(server, "duel.test", "https://other.test", {}, ssl=files.trust) == 403
