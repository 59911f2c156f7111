"""The shipped files, run by the real programs."""

import asyncio
import http.client
import sys
from functools import partial

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.in_process import serving
from tests.support.metrics import metric
from tests.support.moving import play_through
from tests.support.pages import fetch_page, serve_page_from
from tests.support.proxies import Caddy, Nginx
from tests.support.wire import Wire, level, move


def through(proxy, **options):
    return connect(f"{proxy.url}/", ssl=proxy.trust, proxy=None, **options)


@pytest.mark.long
@pytest.mark.parametrize(("kind", "prefix"), [(Nginx, "/duel"), (Caddy, "")])
async def test_a_match_over_tls_outlasts_a_server_that_drains(
    redis, server, serve, started, tmp_path, monkeypatch, kind, prefix
):
    draining = serve("--redis-url", redis.url, "--trusted-proxy", "127.0.0.1", "--metrics-port", "0")
    proxy = started(kind(tmp_path / "proxy", draining, server))
    monkeypatch.setenv("SSL_CERT_FILE", str(proxy.ca))

    async def deploy():
        assert metric(draining, "connections") == 1
        assert await asyncio.to_thread(draining.stop) == 0

    await play_through(proxy.url, deploy)
    probe = http.client.HTTPSConnection("127.0.0.1", proxy.port, context=proxy.trust)
    probe.request("GET", f"{prefix}/readyz")
    assert probe.getresponse().read() == b"ready\n"
    probe.close()


@pytest.mark.long
@pytest.mark.parametrize("kind", [Nginx, Caddy, partial(Caddy, path="/duel")], ids=["nginx", "caddy", "path"])
async def test_the_page_loads_and_may_connect_from_servers_with_different_files(
    redis, started, tmp_path, monkeypatch, kind
):
    async with serving(tmp_path, redis_url=redis.url, trusted_proxy="127.0.0.1") as trusting:
        files = {"index.html": b'<script src="assets/other.js">', "assets/other.js": b""}
        serve_page_from(tmp_path, monkeypatch, files)
        async with serving(tmp_path, redis_url=redis.url) as untrusting:
            proxy = started(await asyncio.to_thread(kind, tmp_path / "proxy", trusting, untrusting))
            for ending in ("", "/", "/k7qf-2m9x?from=chat", "/K7QF-2M9X/"):
                await asyncio.to_thread(fetch_page, proxy.link + ending, proxy.trust)
            # The proxy takes the servers in turn, so this tries both.
            for _ in range(2):
                async with through(proxy, origin=f"https://127.0.0.1:{proxy.port}") as socket:
                    assert "hello" in await socket.recv()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize("kind", [Nginx, Caddy])
async def test_the_server_learns_the_real_address_and_not_a_forged_one(
    redis, started, tmp_path, caplog, kind
):
    caplog.set_level("INFO", "duelhall_server")
    # Even the client is trusted here, so a forged address would count if the proxy passed it on.
    async with serving(tmp_path, redis_url=redis.url, trusted_proxy="127.0.0.1 127.0.0.9") as server:
        proxy = started(await asyncio.to_thread(kind, tmp_path / "proxy", server))
        forged = {"X-Forwarded-For": "192.0.2.1"}
        with pytest.raises(InvalidStatus, match="403"):
            await through(
                proxy, local_addr=("127.0.0.9", 0), additional_headers=forged, origin="https://a.test"
            )
    assert "127.0.0.9 ran into --allow-origin" in caplog.text


@pytest.mark.long
async def test_a_player_may_think_for_longer_than_the_proxy_waits(redis, started, tmp_path):
    async with (
        serving(tmp_path, redis_url=redis.url, ping_seconds=0.3) as pinging,
        serving(tmp_path, redis_url=redis.url, ping_seconds=600) as silent,
    ):
        near, far = (
            started(Nginx(tmp_path / name, server, idle_seconds=2))
            for name, server in (("near", pinging), ("far", silent))
        )
        # No client pings, as in a browser.
        async with through(near, ping_interval=None) as first, through(near, ping_interval=None) as second:
            ana = await Wire(first).sit("create", game="dream-duel")
            ben = await Wire(second).sit("join", room=ana.room)
            await level(ana, ben)
            for _ in range(2):
                async with asyncio.timeout(10), through(far, ping_interval=None) as unpinged:
                    await unpinged.wait_closed()
            await move(ana, ben)
