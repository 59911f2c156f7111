"""The link that `duelhall host` shows opens in a browser, whatever stands between it and the server."""

import pytest

from tests.support.proxies import Caddy
from tests.support.tunnels import https_before, path_with_cloudflared

pytestmark = pytest.mark.long


async def join_and_move(tab, host):
    await tab.sees("Ana invites you")
    await tab.sit_down("Bea")
    host.type(*["1"] * 3)
    await tab.play((await tab.state("state.prompt"))["prompt"]["actions"][0])


async def test_through_a_tunnel(browse, run, tmp_path):
    flags = ("--name", "Ana", "--host", "127.0.0.1", "--port", "0", "--share")
    host = run("ana", "host", "dream-duel", *flags, PATH=path_with_cloudflared(tmp_path))
    link = host.expect(r"https://(stand-in-\w+\.trycloudflare\.com)/\S+")
    async with https_before((tmp_path / "ana/host/edge").read_text(), tmp_path / "tls") as port:
        tab = await browse(link[0], ports={link[1]: port}, ignore_https_errors=True)
        await join_and_move(tab, host)
        await tab.page.close()


async def test_behind_caddy_at_a_sub_path(browse, run, serve, redis, started, tmp_path):
    server = serve("--redis-url", redis.url, "--trusted-proxy", "127.0.0.1")
    caddy = started(Caddy(tmp_path / "caddy", server, path="/duel"))
    host = run("ana", "host", "dream-duel", "--name", "Ana", "--server", caddy.url, "--ca-file", caddy.ca)
    tab = await browse(host.expect(rf"{caddy.link}/\S+")[0], ignore_https_errors=True)
    await join_and_move(tab, host)
    assert all(url.replace("wss", "https", 1).startswith(f"{caddy.link}/") for url in tab.requests)
